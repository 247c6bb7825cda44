"""Measures the length of text reports in seeded games: `python -m bench.reports`."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec.structs import replace

from bench.timing import require
from pbem import Judge, load_scenario, read_sheet, render_report
from pbem.bot import plain
from pbem.bot.strong import player as strong
from pbem.judge.games.briefings import brief
from pbem.judge.play.submit import remarks_on
from pbem.store.outbox import Remarks

LIMITS = {"basic": 60, "ceasefire-collapse": 110}
PLAYERS = {"plain": plain.write_sheet, "strong": strong.write_sheet}
WAYS = ("mail, against a person", "mail, against the computer", "pbem report --side")
_LAST_TURN = 40
_SENT_AT = 1_800_000_000


def reports(scenario: str, player: str, seed: int) -> Iterator[tuple[str, str, str]]:
    """Play a game with this computer player on both sides, and yield each report that asks for orders.

    Each comes as (side, way, text), once for each of the `WAYS`. Against a person, a side's own turn has been
    mailed already. Against the computer, one mail tells both turns.
    """
    dice, rng = Random(f"dice {seed}"), Random(f"orders {seed}")
    seeded = patch("secrets.token_hex", lambda size: dice.randbytes(size).hex())
    with TemporaryDirectory() as home, seeded, Judge(Path(home)) as judge:
        rules = load_scenario(scenario)
        people = {side: f"Player {side} <{side}@example.org>" for side in rules.side_names}
        game = judge.new_game("ridge-run", rules, people, "3d")
        last = dict.fromkeys(people, (range(0), Remarks()))  # each side's newest sheet, and its remarks
        while (side := game.state.to_move) and game.state.turn <= _LAST_TURN:
            (own, remarks), end = last[side], len(game.entries)
            mailed = (
                brief(game, side, range(min(own.stop, end - 1), end), sent_at=_SENT_AT),
                brief(game, side, range(own.start, end), remarks, sent_at=_SENT_AT),
            )
            briefings = [*(replace(one, code="k7m2q9x4tb") for one in mailed), judge.briefing(game, side)]
            yield from ((side, way, render_report(one)) for way, one in zip(WAYS, briefings, strict=True))
            orders = PLAYERS[player](game.view(side), side, rng, game.name)
            receipt = judge.submit(game, side, read_sheet(orders))
            require(receipt.accepted, f"refused: {orders}")
            last[side] = range(end, len(game.entries)), remarks_on(receipt.verdict)


def medians(scenario: str, player: str, seeds: Iterable[int]) -> dict[tuple[str, str], float]:
    """Return the median number of lines in a report, blank ones included, by side and way."""
    lengths = defaultdict(list)
    for seed in seeds:
        for side, way, text in reports(scenario, player, seed):
            lengths[side, way].append(len(text.splitlines()))
    return {key: median(found) for key, found in lengths.items()}


def main(games: int) -> None:
    print(f"| scenario | players | side | {' | '.join(WAYS)} | limit |")
    for scenario, limit in LIMITS.items():
        for player in PLAYERS:
            found = medians(scenario, player, range(games))
            for side in sorted({side for side, _ in found}):
                figures = " | ".join(f"{found[side, way]:g}" for way in WAYS)
                print(f"| {scenario} | {player} | {side} | {figures} | {limit} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
