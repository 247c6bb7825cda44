"""What must hold for any group order on any position. PBEM_EXAMPLES=N plays N games in place of a few."""

import os
from random import Random

import pytest
from support.random_games import LoadedDice, random_group_lines
from support.random_positions import random_case
from support.rule_cases import position

from pbem.game.events import Moved, Skipped
from pbem.game.view import view_of
from pbem.judge.play.resolve import as_stored
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import adjudicate, check, opening
from pbem.rules.engine.dice import RandomDice

GAMES = int(os.environ.get("PBEM_EXAMPLES", 60))
KINDS = [("ogre", False), ("gev", False), ("gev", True)]


def turns(seed):
    """Yield each accepted sheet of a game, with the position, the sender's view and the check."""
    rng = Random(seed)
    start = opening(position(random_case(rng, *KINDS[seed % len(KINDS)])), RandomDice(rng))
    state, history = start.state, start.events
    for _ in range(4):
        if state.result:
            return
        view, side = view_of(state.scenario, history, state.to_move), state.to_move
        lines = random_group_lines(rng, view)
        while not (checked := check(view, side, sheet := read_sheet("\n".join(lines or ["pass"])))).accepted:
            if None in (refused := {problem.line for problem in checked.problems}):
                return
            lines = [line for number, line in enumerate(lines, 1) if number not in refused]
        yield state, view, sheet, checked
        ruling = adjudicate(state, side, sheet, RandomDice(rng))
        state, history = ruling.state, history + ruling.events


@pytest.fixture(scope="module")
def accepted():
    return [turn for seed in range(GAMES) for turn in turns(seed)]


def played(state, sheet, faces):
    return adjudicate(state, state.to_move, sheet, LoadedDice(Random(0), faces))


def test_the_stored_sheet_is_accepted_too_and_plays_the_same(accepted):
    for state, view, sheet, _ in accepted:
        stored = as_stored(sheet)
        assert check(view, state.to_move, stored).accepted, sheet.text
        for faces in ((1,), (6,), range(1, 7)):
            assert played(state, stored, faces) == played(state, sheet, faces), sheet.text


def test_units_go_where_the_check_said_unless_a_die_or_a_secret_comes_between(accepted):
    paths = 0
    for state, _, sheet, checked in accepted:
        ruling = played(state, sheet, (1,))
        if state.scenario.has_secrets or ruling.rolls or any(order.condition for order in sheet.orders):
            continue
        said = [text.split(" (")[0].split() for _, text in checked.came_to if " goes by " in text]
        moves = [event for event in ruling.events if isinstance(event, Moved) and event.unit[0] != "T"]
        assert [(one.unit, one.hex) for one in moves] == [(w[0], hex) for w in said for hex in w[3:]], (
            sheet.text
        )
        assert not [event for event in ruling.events if isinstance(event, Skipped)], sheet.text
        paths += len(said)
    assert paths > GAMES


def test_a_direction_takes_no_risk_and_starts_no_fight(accepted):
    for state, _, sheet, _ in accepted:
        if not any(unit.type == "TRAIN" for unit in state.units.values()):
            events = played(state, sheet, (1,)).events
            assert not [event for event in events if isinstance(event, Moved) and event.hazard], sheet.text
            assert not {"Rammed", "OverrunBegan"} & {type(event).__name__ for event in events}, sheet.text
