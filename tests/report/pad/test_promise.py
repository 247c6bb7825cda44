"""The pad's promise: what it writes without a warning, the judge accepts and plays as shown.

`PBEM_SHEETS` sets how many sheets are tapped out, and `PBEM_FIRST_SHEET` the seed of the first.
"""

import os
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from support import rule_cases
from support.pad_user import PadUser, table_of
from support.random_positions import random_case

from pbem.bot.plain import write_sheet
from pbem.errors import InputError
from pbem.game.events import Skipped
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.scenario.option_catalogue import catalogue
from pbem.game.view import unveil
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import adjudicate, check
from pbem.rules.engine.dice import RandomDice
from pbem.rules.options import check_options

MONKEY = (Path(__file__).parent / "monkey.js").read_text()
FIRST = int(os.environ.get("PBEM_FIRST_SHEET", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("PBEM_SHEETS", "12")))
# Each with the most sheets to play first. After two, Raid and Breakthrough are in turn 1.
SHIPPED = [("basic", 14), ("raid", 0), ("the-train", 10), ("advanced", 14), ("breakthrough", 0)]
SHIPPED += [("ceasefire-collapse", 8), ("moriya-duel", 12), ("casey-joneski", 8), ("the-train-armed", 8)]
SHIPPED += [("raid-ogre", 8), ("nuts", 6), ("last-train-out", 6), ("the-day-before-overrun", 6)]
END_OF_MOVES = ("5.021", "5.022", "5.03", "9.02", "9.024")  # full hexes, and a train with no order
FAN_RULES = ("getgen", "moriya", "peters")
HARMLESS = ("In range and not firing", "With no orders", "You still have", "This sheet is long")


@pytest.fixture(scope="module")
def user(browser, tmp_path_factory):
    """The page's policy would not let the tapper import the board."""
    return PadUser(browser, tmp_path_factory.mktemp("pad"), bypass_csp=True)


def position(seed):
    """Return a crowded random position, a shipped scenario in mid-game, or one at its set-up."""
    rng, kind = random.Random(seed), seed % 6
    if kind < 3:
        case = random_case(rng, "gev" if kind else "ogre", secrets=kind == 2 and rng.random() < 0.4)
        scenario = rule_cases.position(case)
        with suppress(InputError):  # the option may not go with these rules
            extra = rng.sample(sorted(catalogue()), rng.random() < 0.3)
            check_options(mixed := rule_cases.position(case | {"options": case.get("options", []) + extra}))
            scenario = mixed
        table = table_of(scenario, seed)
        if rng.random() < 0.2:  # a turn that is taken up after a pause
            lines = write_sheet(table.view("red"), "red", rng).splitlines()
            table.play(read_sheet("\n".join([*lines[: rng.randint(1, len(lines))], "pause"])))
        return table
    name, most = SHIPPED[(seed // 6 * 2 + kind) % len(SHIPPED)]
    table = table_of(load_scenario(rng.choice(scenario_ids()) if kind == 5 else name), seed)
    setting_up = kind == 5 and rng.random() < 0.7
    left = rng.randint(0, 1) if setting_up else rng.randint(most // 2, most)
    while (side := table.state.to_move) and (left or not (setting_up or table.state.turn)):
        left -= bool(setting_up or table.state.turn)
        table.play(read_sheet(write_sheet(table.view(side), side, rng)))
    return table


def ids_in(lines):
    return set(re.findall(r"[\w-]+", " ".join(lines)))


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_is_pressed_is_played_as_shown_or_warned_of(pad, seed, record_property):
    table = next(table for n in range(9) if not (table := position(seed + 6000 * n)).state.result)
    pad.begin(table, packed=bool(seed % 2))
    shown, view = pad.tab.run(MONKEY, [seed, 40]), table.view(pad.side)
    lines, doubts = pad.orders, shown["doubts"]
    sheet, story = read_sheet("\n".join(lines)), "\n".join([*lines, str(shown)])
    found = check(view, pad.side, sheet)
    doubtful = {order.text for order in sheet.orders if lines[order.line - 1] in doubts}
    assert not shown["unread"] and not shown["vain"], story
    if shown["unknown"]:
        assert (
            all(option.startswith(FAN_RULES) for option in shown["unknown"])
            and view.scenario.id == "position"
        )
        return
    faults = [warning for warning in shown["warnings"] if not warning.startswith(HARMLESS)]
    record_property("sheet", (len(lines), len(doubts), len(faults), found.accepted))
    for problem in found.problems:
        foreseen = faults and (problem.rule in END_OF_MOVES or not view.turn)
        assert foreseen or problem.text in doubtful, (story, problem)
    assert found.problems or not faults or doubts or "overrun" in story, story  # no false alarm
    if faults or not found.accepted or found.state.result:
        return
    if not view.turn:
        placed = [unit.hex for unit in found.state.units.values() if unit.hex]
        assert sorted(hex for _, hex in shown["counters"]) == sorted(placed), story
        return
    attacks = [n for n, line in enumerate(lines, 1) if line.startswith(("fire", "launch"))]
    for number, odds in zip(attacks, shown["odds"], strict=True):
        first = [one for one in found.forecasts if one.line == number and not one.fallback]
        judged = ", ".join({one.target: one.odds for one in first}.values())
        assert odds == judged or lines[number - 1] in doubts, (number, judged, story)
    played = adjudicate(table.state, pad.side, sheet, RandomDice(random.Random(seed)))
    compare_places(view, pad.side, shown, lines, played.state)
    if not view.scenario.has_secrets:
        skipped = {event.order for event in unveil(played.events) if isinstance(event, Skipped)}
        assert skipped <= doubtful, (story, skipped)


def compare_places(view, side, shown, lines, played):
    """The pad may still draw a unit that fighting will destroy, but none is anywhere else than it shows."""
    if shown["phase"] == "Move":  # a train with no order has yet to run
        moves = [line for line in lines if not re.match("fire|launch|pass", line)]
        moves = [line for line in moves if not (line.startswith("speed") and view.units[line.split()[1]].hex)]
        lines = [*moves, "pause"] if moves else []
    state = check(view, side, read_sheet("\n".join(lines))).state if lines else view
    unsure, drawn = ids_in(shown["doubts"]), dict(shown["counters"])
    for unit in state.units.values():
        before, story = view.units[unit.id], (unit.id, unit.hex, lines, shown)
        if {one.split()[0] for one in (unit.id, unit.riding, before.riding) if one} & unsure:
            continue
        if unit.id not in drawn:  # a check is in doubt about some sure kills
            assert unit.fate or not unit.hex or played.units[unit.id].fate, story
        elif unit.fate != "destroyed":
            assert drawn[unit.id] == (None if unit.fate else unit.hex), story
