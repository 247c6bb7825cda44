"""Measures the size of a turn's mail in every shipped scenario: `python -m bench.mail_sizes`."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from bench.timing import require
from pbem import Judge, load_scenario, read_sheet
from pbem.bot.plain import write_sheet
from pbem.game.loading.load import scenario_ids
from pbem.mail.postroom import Postroom
from pbem.settings import Settings

_TURNS = 3  # by then the armies have met, and most units are still there


def mails(name: str) -> Iterator[bytes]:
    """Yield each mail that asks a side for its orders, in the set-up and first turns of a seeded game."""
    scenario, rng = load_scenario(name), Random(1)
    with TemporaryDirectory() as home, Judge(Path(home)) as judge:
        room = Postroom(judge, Settings(address="judge@example.org"))
        game = judge.new_game(
            "ridge-run", scenario, {side: f"{side}@example.org" for side in scenario.side_names}
        )
        while (side := game.state.to_move) and game.state.turn <= _TURNS:
            for letter in list(room.due()):
                room.sent(letter)
                if letter.recipient == f"{side}@example.org":
                    yield letter.data
            sheet = read_sheet(write_sheet(game.view(side), side, rng))
            require(judge.submit(game, side, sheet).accepted, f"refused in {name}")


def main() -> None:
    found = [(name, len(data), b"-pad.html" in data) for name in scenario_ids() for data in mails(name)]
    sizes = sorted(size for _, size, _ in found)
    print(f"{len(sizes)} mails: least {sizes[0]:,}, median {median(sizes):,.0f}, most {sizes[-1]:,} bytes")
    print("Without the pad:", [name for name, _, has_pad in found if not has_pad])


if __name__ == "__main__":
    main()
