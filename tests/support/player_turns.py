"""Plays the turns in tests/orders/player_turns. Run this module to see how many are read rightly."""

import tomllib
from collections import Counter
from random import Random

from pbem.game.loading.load import load_scenario
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.rules.engine.dice import RandomDice
from pbem.rules.setup.sample_setup import draft_setup
from support.paths import TESTS
from support.rule_cases import position

FOLDER = TESTS / "orders" / "player_turns"
SEEDS = range(4)


def turns_in(name):
    """Return a file's turns, each with its position in place of that position's name."""
    data = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    return [turn | {"position": data["positions"].get(turn.get("position"))} for turn in data["turn"]]


def played(turn, text, seed):
    """Return the sheet's problems, and the position and number of dice that it leads to."""
    if "scenario" in turn:
        scenario = load_scenario(turn["scenario"])
    else:
        given = turn["position"]
        scenario = position(given | {"sentries": False, "red_side": {"escape": given.get("escape", [])}})
    table = Table(scenario, RandomDice(Random(seed)))
    if text == "sample":
        text = "\n".join(draft_setup(table.view("defense"), "defense"))
    problems = table.play(read_sheet(text)).check.problems
    units = {
        id: (one.hex, one.status, one.squads, one.treads, one.weapons, one.riding)
        for id, one in table.state.units.items()
    }
    return problems, (
        units,
        table.state.terrain,
        sum(chapter.dice for chapter in table.briefing(None).chapters),
    )


def verdict(turn):
    """Return "right", "refused" or "wrong". To refuse a turn that has two meanings is right."""
    if played(turn, turn["typed"], 0)[0]:
        return "refused" if "means" in turn else "right"
    alike = "means" in turn and all(
        played(turn, turn["typed"], seed) == played(turn, turn["means"], seed) for seed in SEEDS
    )
    return "right" if alike else "wrong"


if __name__ == "__main__":
    for name in sorted(path.stem for path in FOLDER.glob("*.toml")):
        verdicts = Counter(
            (verdict(turn), "one meaning" if "means" in turn else "two") for turn in turns_in(name)
        )
        print(name, dict(sorted(verdicts.items())))
