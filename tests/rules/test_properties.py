"""What must hold for any sheet on any position. PBEM_EXAMPLES=N plays N games in place of the usual few."""

import os
import re
from collections import Counter
from random import Random
from typing import NamedTuple

import pytest
from support.random_games import LoadedDice, random_lines
from support.random_positions import random_case
from support.rule_cases import position

from pbem.game.apply import fold
from pbem.game.events import Paused, Skipped, decode_events, encode_events
from pbem.game.state import State
from pbem.game.trains import is_cargo
from pbem.game.view import view_of
from pbem.orders.model import Fire, Sheet
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import adjudicate, check, opening
from pbem.rules.engine.dice import RandomDice
from pbem.rules.engine.ruling import Check, Ruling

GAMES = int(os.environ.get("PBEM_EXAMPLES", 32))
# The rules, and whether with secrets.
KINDS = [("ogre", False), ("gev", False), ("ogre", False), ("gev", True), ("gev", False)]
SHEETS_IN_A_GAME = 5
FACES = [(1,), (3,), (6,), range(1, 7), range(1, 7)]  # all misses, all Ds, all hits, and two fair runs
ROOM = {"ogre": 3, "gev": 15}  # in squads (5.02)


class Trial(NamedTuple):
    """One sheet, checked, and then played under several runs of dice whether or not it was accepted."""

    seed: int
    history: tuple
    state: State
    sheet: Sheet
    check: Check
    rulings: list[Ruling]

    def __str__(self):
        scenario = self.state.scenario
        units = [f"{unit}" for unit in self.state.units.values() if not unit.fate]
        lines = [f"{order.line}: {order.text}" for order in self.sheet.orders]
        return "\n".join(
            [f"game {self.seed} {scenario.options} {self.state.standing}", str(scenario.map), *units, *lines]
        )


def trial(rng, seed, history, state, view, lines):
    sheet, side = read_sheet("\n".join(lines or ["pass"])), state.to_move
    assert not sheet.problems, lines
    rulings = [adjudicate(state, side, sheet, LoadedDice(rng, faces)) for faces in FACES]
    return Trial(seed, history, state, sheet, check(view, side, sheet), rulings)


def game(seed):
    """Each turn's sheet is tried as written, and again without its refused lines until it is accepted."""
    rng, trials = Random(seed), []
    start = opening(position(random_case(rng, *KINDS[seed % len(KINDS)])), RandomDice(rng))
    state, history = start.state, start.events
    for _ in range(SHEETS_IN_A_GAME):
        if state.result:
            break
        view = view_of(state.scenario, history, state.to_move)
        lines = random_lines(rng, view)
        trials.append(trial(rng, seed, history, state, view, lines))
        while refused := {problem.line for problem in trials[-1].check.problems}:
            if None in refused:  # a train that needs an order
                assert {problem.rule for problem in trials[-1].check.problems if not problem.line} == {
                    "9.024"
                }
                return trials
            lines = [line for number, line in enumerate(lines, 1) if number not in refused]
            trials.append(trial(rng, seed, history, state, view, lines))
        if lines and rng.random() < 0.15:
            trials.append(trial(rng, seed, history, state, view, [*lines, "pause"]))
        ruling = trials[-1].rulings[-1]
        state, history = ruling.state, history + ruling.events
    return trials


@pytest.fixture(scope="module")
def trials():
    return [trial for seed in range(GAMES) for trial in game(seed)]


def in_the_open(trials):
    """A check knows nothing of the enemy's mines, and so may be wrong either way where there are secrets."""
    return [trial for trial in trials if not trial.state.scenario.has_secrets]


def skipped(ruling):
    return [event for event in ruling.events if isinstance(event, Skipped)]


def refused_on_its_face(problem, order):
    """The refusals that guard against a slip of the pen, where some run of dice could play the line."""
    if problem.rule == "5.05":
        return problem.kind == "ambiguous"  # a GEV's move below its fire line
    if problem.rule in ("9.02", "10.02", "10.05"):  # a train's path that is short; a missile used twice
        return bool(re.search("short|no cruise missile", problem.message))
    if problem.rule in ("7.12", "13.01", "13.02"):  # a target that names a stack, or needs an option
        return problem.kind == "ambiguous" or "option" in problem.message
    if isinstance(order, Fire):
        overused = re.search("not yet used|already been ordered", problem.message)
        return bool(overused and order.condition is None)
    return False


def entangled(problem, trial):
    """Whether another refused line names one of the same units, so that either may take the blame."""
    named = set(re.findall(r"\w+", f"{problem.text} {problem.message}")) & trial.state.units.keys()
    others = (other for other in trial.check.problems if other.line != problem.line)
    return any(named & set(re.findall(r"\w+", other.text)) for other in others)


def test_a_refused_line_could_not_have_been_played(trials):
    for trial in in_the_open(trials):
        orders = {order.line: order for order in trial.sheet.orders}
        for problem in trial.check.problems:
            order = orders.get(problem.line)
            if not order or refused_on_its_face(problem, order) or entangled(problem, trial):
                continue
            for ruling in trial.rulings:
                # Of two units that stop in one hex, either may be the one to step back.
                cut_short = any(
                    note.order == order.text or note.rule == problem.rule in ("5.021", "5.022")
                    for note in skipped(ruling)
                )
                assert cut_short or ruling.state.result, f"{problem}\ndice {ruling.rolls}\n{trial}"


def test_an_accepted_sheet_without_dice_or_conditions_skips_nothing(trials):
    for trial in in_the_open(trials):
        ruling = trial.rulings[0]
        if trial.check.accepted and not ruling.rolls and not any(o.condition for o in trial.sheet.orders):
            # The dice of a paused sheet can leave units stacked. They step back as the phase ends.
            resumed = isinstance(trial.history[-1], Paused)
            assert not [note for note in skipped(ruling) if note.order or not resumed], str(trial)


def test_the_events_fold_to_the_state_also_after_storage(trials):
    for trial in trials:
        ruling = trial.rulings[-1]
        events = [*trial.history, *ruling.events]
        stored = list(decode_events(encode_events(events)))
        assert stored == events, str(trial)
        assert fold(trial.state.scenario, stored) == ruling.state, str(trial)


def test_each_side_can_follow_the_events_that_reach_it(trials):
    for trial in trials:
        ruling = trial.rulings[-1]
        for side in trial.state.scenario.side_names if trial.check.accepted else ():
            view = view_of(trial.state.scenario, [*trial.history, *ruling.events], side)
            seen = {
                id: unit for id, unit in ruling.state.units.items() if unit.side == side or not unit.hidden
            }
            assert {id: view.units.get(id) for id in seen} == seen, str(trial)


def test_checking_and_playing_leave_the_given_state_alone(trials):
    for trial in trials:
        assert trial.state == fold(trial.state.scenario, trial.history), str(trial)


def test_every_unit_ends_in_a_possible_state(trials):
    for trial in trials:
        for ruling in trial.rulings if trial.check.accepted else ():
            state, bulk = ruling.state, Counter()
            for unit in state.units.values():
                assert min(unit.squads, unit.treads, *unit.weapons.values()) >= 0, f"{unit}\n{trial}"
                assert not (unit.fate and unit.hex), f"{unit}\n{trial}"
                if unit.hex:
                    assert state.terrain_at(unit.hex) != "crater", f"{unit}\n{trial}"
                    assert (1 <= unit.squads <= 3) == (state.type_of(unit).kind == "infantry"), str(trial)
                    assert not unit.riding or state.units[unit.riding].hex == unit.hex, f"{unit}\n{trial}"
                    if not (unit.sp or unit.type == "TRAIN" or is_cargo(state, unit)):
                        bulk[unit.side, unit.hex] += unit.squads or 3
            # Stacking counts when a movement phase ends, which a pause or the end of the game can forestall.
            if not state.result and state.to_move != trial.state.to_move:
                assert max(bulk.values(), default=0) <= ROOM[state.scenario.rules], f"{bulk}\n{trial}"


def test_the_games_reach_the_rules_that_they_are_meant_to(trials):
    played = [trial.rulings[-1] for trial in trials if trial.check.accepted]
    events = {type(event).__name__ for ruling in played for event in ruling.events}
    assert events >= {"Attacked", "Rammed", "Reduced", "Split", "Escaped", "Recovered", "Skipped", "Paused"}
    assert events >= {"OverrunEnded", "Mounted", "Dismounted", "TerrainRolled", "Detonated", "Intercepted"}
    assert events >= {"Shelled", "SpeedSet", "GroundAttacked", "MineExploded", "Revealed"}
    rules = {problem.rule for trial in trials for problem in trial.check.problems}
    assert rules >= {"2.012", "2.021", "5.01", "5.021", "5.03", "7.02", "7.05", "7.051", "7.10"}
