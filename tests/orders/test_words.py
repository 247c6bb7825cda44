"""An Ogre's parts go by the same words in every order."""

import pytest
from support.rule_cases import position

from pbem import GivenDice, adjudicate, check, opening, read_sheet
from pbem.orders.parser import keywords
from pbem.orders.words import part_named

STATE = opening(position({"rules": "gev", "red": ["HVY1 HVY 0505"], "blue": ["O1 MARK-III 0507"]})).state
SPELLINGS = [
    *sorted(word for word in keywords() if part_named(word)),
    *("2b", "2bs", "main battery", "secondary batteries", "ap guns", "tread units"),
]


def standing(text):
    sheet = read_sheet(text)
    assert check(STATE, "red", sheet).problems == ()
    (choice,) = adjudicate(STATE, "red", sheet, GivenDice([])).state.standing.values()
    return choice


def test_the_spellings_are_the_grammars():
    assert {"sb", "antipersonnel", "anti-personnel", "flamethrower", "legs", "mbs"} <= set(SPELLINGS)
    assert [part_named(word) for word in ("rear", "disable", "gun", "main else ap", "HVY1", "")] == [None] * 6


@pytest.mark.parametrize("words", SPELLINGS)
def test_a_standing_order_takes_every_spelling_that_fire_does(words):
    (fire,) = read_sheet(f"fire HVY1 at O1 {words}").orders
    part = fire.targets[0].part
    assert standing(f"standing overrun targets O1 {words}, INF") == (f"O1 {part}", "INF")
    assert standing(f"standing overrun targets {words}") == (part,)


def test_two_parts_in_a_row_are_two_choices():
    assert standing("standing overrun targets sb, mb, legs") == ("secondary", "main", "treads")
