"""The games that meet each revision's mistakes. Run this module to sign one under the present revision."""

import sys
import tempfile
import tomllib

from pbem.judge.judge import Judge
from pbem.rules.adjudicate import REVISION
from support.hosting import play
from support.paths import TESTS
from support.rule_cases import position


def folder_of(revision):
    return TESTS / "fixtures" / f"revision-{revision}"


def errata_of(revision):
    return tomllib.loads((folder_of(revision) / "errata.toml").read_text(encoding="utf-8"))


def sign(judge, name):
    """Play the game of this name in the present revision's errata.toml, and save its transcript."""
    erratum = errata_of(REVISION)[name]
    scenario = position({"rules": "gev"} | erratum)
    game = judge.new_game(name, scenario, {side: f"{side}@example.org" for side in scenario.side_names})
    for text in erratum["sheets"]:
        side, _, orders = text.rpartition(": ")
        play(judge, game, side or game.state.to_move, orders)
    if not game.state.result:  # which opens any secrets
        play(judge, game, game.state.to_move, f"resign {name}")
    (folder_of(REVISION) / f"{name}.jsonl").write_bytes(judge.export(game))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Give the name of one game in errata.toml.")
    name, listing = sys.argv[1], folder_of(REVISION) / "errata.toml"
    if not listing.exists() or name not in errata_of(REVISION):
        sys.exit(f"{listing} has no table [{name}]. A game must be signed before REVISION is raised.")
    if (saved := listing.with_name(f"{name}.jsonl")).exists():
        sys.exit(f"{saved} is signed already, and must never change. Give a new game a new name.")
    with tempfile.TemporaryDirectory() as home, Judge(home) as judge:
        sign(judge, name)
    print(f"Wrote {saved}.")
