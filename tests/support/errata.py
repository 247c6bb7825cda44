"""The games that meet each revision's mistakes. Run this module to sign one under the present revision."""

import sys
import tempfile
import tomllib

from pbem.judge.judge import Judge
from pbem.rules.adjudicate import REVISION
from support.hosting import PLAYERS, play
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
    game = judge.new_game(name, scenario, zip(scenario.side_names, PLAYERS.values(), strict=True))
    for text in erratum["sheets"]:
        side, _, orders = text.rpartition(": ")
        play(judge, game, side or game.state.to_move, orders)
    if not game.state.result:  # which opens any secrets
        play(judge, game, game.state.to_move, f"resign {name}")
    (folder_of(REVISION) / f"{name}.jsonl").write_bytes(judge.export(game))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Judge(home) as judge:
        sign(judge, sys.argv[1])
