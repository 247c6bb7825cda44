"""Two games that differ only in one of blue's secrets look the same to red, until the secret comes out."""

import os
from random import Random

import pytest
from support.random_games import STANDING, random_group_lines, random_lines
from support.random_positions import BOARD, BUILDINGS, TYPES, figures, random_case
from support.rule_cases import position

from pbem.game.events import MineExploded
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.maps import svg_map, text_map
from pbem.report.render import render_check, render_report
from pbem.rules.engine.dice import SHUFFLE, RandomDice

GAMES = int(os.environ.get("PBEM_EXAMPLES", 5))
TURNS = 3
UNITS = [type for type in TYPES["gev"] if type not in BUILDINGS]
# The events that show a standing order at work. From the first of them, the games may differ.
HEEDED = {"groups": "Attacked", "riders": "OverrunBegan", "overrun": "OverrunBegan", "track": "Rammed"}


class Dice(RandomDice):
    """The secret stream is apart from the public one, and shows one face however many are drawn."""

    def __init__(self, seed):
        super().__init__(Random(seed))
        self.face = seed % 6 + 1

    def secret(self, sides=6):
        return 1 if sides == SHUFFLE else self.face


def with_counter(rng, case, hex, id, type):
    return case | {
        "blue": [*case["blue"], " ".join([id, type, hex, *figures(rng, type), "camouflaged=true"])]
    }


def hidden_unit(types, others, rows=6):
    """The type, figures and id of a counter in a hex of its own, so that no stack is too full."""

    def pair(rng, case):
        taken = " ".join([*case["red"], *case["blue"], case["map"]["crater"], case["map"]["water"]])
        hex = rng.choice([hex for hex in BOARD.spots if hex not in taken])
        if rows > 6:  # a building is known to any enemy within 3 hexes
            case, hex = case | {"map": case["map"] | {"rows": rows}}, f"03{rows}"
        twins = (("H1", rng.choice(types)), ("Z9", rng.choice(others)))
        cases = [
            with_counter(rng, case | {"options": [*case["options"], "dummies"]}, hex, *twin) for twin in twins
        ]
        return cases, ("", ""), lambda table: not any(map(still_hidden, table.state.units.values()))

    def still_hidden(unit):
        return unit.id in ("H1", "Z9") and unit.hidden

    return pair


def mine(rng, case):
    hexes = rng.sample([hex for hex in BOARD.spots if hex not in case["map"]["crater"]], 2)
    cases = [case | {"blue_side": case["blue_side"] | {"mines": hex}} for hex in hexes]
    return cases, ("", ""), lambda table: any(isinstance(event, MineExploded) for event in table.events)


def standing_order(rng, case):
    order = rng.choice(STANDING)
    sign = HEEDED.get(order.split()[0], "Intercepted")
    sheets = (f"standing {order}", f"standing {order.split()[0]} default")
    if order.startswith("overrun"):
        sheets = (sheets[0], f"standing {order.split()[1]} default")
    return [case, case], sheets, lambda table: any(heeds(event, sign) for event in table.events)


def heeds(event, sign):
    too_weak = sign == "Attacked" and getattr(getattr(event, "inner", event), "rule", "") in ("7.10", "7.051")
    return type(event).__name__ == sign or too_weak


SECRETS = {
    "a unit's type": hidden_unit(UNITS, UNITS),
    "dummy or real": hidden_unit(["DUMMY"], UNITS),
    "a building's type": hidden_unit(BUILDINGS, BUILDINGS, rows=11),
    "a mine": mine,
    "a standing order": standing_order,
}


def what_red_gets(table, last=False):
    briefing = table.briefing("red")
    seen = [briefing.chapters, briefing.view.units, table.public_dice, render_report(briefing, "json")]
    pages = [render_report(briefing, "text"), render_report(briefing, "html")] if last else []
    return seen + pages + ([svg_map(briefing), text_map(briefing)] if last else [])


def red_lines(rng, table):
    lines = [*random_lines(rng, view := table.view("red")), *random_group_lines(rng, view)]
    return [line for line in lines if not line.startswith("standing")]


def play_red(tables, lines):
    """The sheet as written, and again without its refused lines. False if it can never be played."""
    while True:
        first, second = (table.play(read_sheet("\n".join(lines or ["pass"])), "red") for table in tables)
        assert first.check == second.check
        assert render_check(first.view, "red", *first[2:]) == render_check(second.view, "red", *second[2:])
        refused = {problem.line for problem in first.check.problems}
        if not refused or None in refused:
            return not refused
        lines = [line for number, line in enumerate(lines, 1) if number not in refused]


def turns_alike(seed, secret):
    rng = Random(seed)
    cases, sheets, known = secret(rng, random_case(rng, "gev", secrets=True))
    # Whether a side can still move is public (it is captured if not), so nothing is captured here.
    tables = [Table(position(case | {"more": {"capture": False}}), Dice(seed)) for case in cases]
    for table, text in zip(tables, sheets, strict=True):
        assert not text or table.state.result or table.play(read_sheet(text), "blue").check.accepted
    for turn in range(TURNS + 1):
        if any(known(table) or table.state.result for table in tables):
            return max(turn - 1, 0)
        first, second = (what_red_gets(table, last=turn in (1, TURNS)) for table in tables)
        assert first == second, f"game {seed}, turn {turn}"
        if turn == TURNS or not (play_red(tables, red_lines(rng, tables[0])) and blue_passes(tables)):
            break
    return turn


def blue_passes(tables):
    attempts = [table.play(read_sheet("pass"), "blue") for table in tables if not table.state.result]
    return all(attempt.check.accepted for attempt in attempts)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_nothing_that_the_enemy_gets(secret):
    turns = [turns_alike(seed, SECRETS[secret]) for seed in range(GAMES)]
    assert sum(turns) >= GAMES / 3, "too few turns were played with the secret kept"
