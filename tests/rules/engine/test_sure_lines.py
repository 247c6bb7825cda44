"""Play may go on from where a check stood. The ruling must be the one that it would give alone."""

from random import Random

import pytest
from support.random_games import random_lines
from support.random_positions import random_case
from support.rule_cases import all_cases, position

from pbem.game.apply import apply
from pbem.game.events import MineLaid
from pbem.game.view import view_of
from pbem.orders.sheet import read_sheet
from pbem.orders.stored import read_stored
from pbem.rules.adjudicate import adjudicate, check, check_briefly, opening
from pbem.rules.engine.dice import GivenDice, RandomDice
from pbem.rules.public_scenario import public_scenario

TANKS = {"red": ["HVY1 HVY 0505", "HVY2 HVY 0605"], "blue": ["HVY3 HVY 0509"]}


def start(case):
    """Return the true state, and the view of the side to move."""
    first = opening(scenario := position(case), RandomDice(Random(0)))
    return first.state, view_of(public_scenario(scenario), first.events, first.state.to_move)


def same_with_and_without(state, sheet, checked):
    stored = read_stored(sheet.text)
    alone, helped = (
        adjudicate(state, state.to_move, stored, RandomDice(Random(1)), one) for one in (None, checked)
    )
    assert helped == alone, sheet.text
    assert list(helped.state.units) == list(alone.state.units)


def test_random_sheets_are_ruled_on_alike():
    shared = 0
    for seed in range(150):
        rng = Random(seed)
        state, view = start(random_case(rng, "ogre" if seed % 2 else "gev", secrets=seed % 6 == 0))
        lines = random_lines(rng, view)
        refused = {one.line for one in check(view, view.to_move, read_sheet("\n".join(lines))).problems}
        sheet = read_sheet("\n".join(line for at, line in enumerate(lines, 1) if at not in refused))
        if (checked := check(view, view.to_move, sheet)).accepted:
            shared += checked.sure is not None
            same_with_and_without(state, sheet, checked)
    assert shared >= 10


def test_the_rule_cases_with_options_are_ruled_on_alike_and_a_brief_check_finds_the_same_problems():
    for case in [case for case in all_cases() if case.get("options") and "scenario" not in case][::3]:
        state, view = start(case)
        checked = check(view, view.to_move, sheet := read_sheet(case["sheets"][0]))
        assert check_briefly(view, view.to_move, sheet).problems == checked.problems
        if checked.accepted:
            same_with_and_without(state, sheet, checked)


def test_a_mine_that_the_check_could_not_see_still_goes_off():
    state, view = start(TANKS | {"options": ["mines"]})
    apply(state, MineLaid("blue", "0506", False))
    checked = check(view, "red", sheet := read_sheet("move HVY1 0506"))
    assert checked.sure
    assert adjudicate(state, "red", sheet, GivenDice([6]), checked).state.units["HVY1"].fate == "destroyed"


@pytest.mark.parametrize("other", ["move HVY1 0504", "move HVY2 0606\nmove HVY1 0506"])
def test_the_check_of_another_sheet_is_not_used(other):
    state, view = start(TANKS)
    same_with_and_without(state, read_sheet("move HVY1 0506"), check(view, "red", read_sheet(other)))


def test_a_brief_check_still_holds_an_attack_to_its_announced_odds():
    _, view = start(TANKS | {"blue": ["HVY3 HVY 0507"]})
    (problem,) = check_briefly(view, "red", read_sheet("fire HVY1 at HVY3 at 3-1")).problems
    assert problem.rule == "7.08"
