"""A report says where a figure comes from, and puts each effect under its cause."""

import pytest
from support.briefings import flowed
from support.map_positions import played

from pbem.orders.sheet import read_sheet
from pbem.report.render import render_report
from pbem.rules.adjudicate import check

TOWN = {"map": {"town": "0507"}, "red": ["HVY1 HVY 0505", "MSL1 MSL 0504"]}
WATER = {"map": {"water": "0507"}, "red": ["HWZ1 HWZ 0505"]}


@pytest.mark.parametrize(
    ("position", "enemy", "order", "attack", "defense"),
    [
        (TOWN, "INF1 INF 0507 squads=3", "fire HVY1, MSL1 at INF1", "4+3", "3 squads, tripled in town"),
        (TOWN, "GEV1 GEV 0507", "fire HVY1 at GEV1", "", "2, doubled in town"),
        (TOWN, "CP1 CP 0507", "fire HVY1 at CP1", "", "0, but at least 1 in town"),
        (TOWN, "O1 MARK-III 0507", "fire HVY1 at O1 main", "", "4, doubled in town"),
        (TOWN, "O1 MARK-III 0507", "fire HVY1 at O1 treads", "", "only a 6 hits in town"),
        (WATER, "O1 MARK-III 0507", "fire HWZ1 at O1 secondary", "6, halved under water", ""),
        (TOWN, "INF1 INF 0506 squads=3", "fire HVY1 at INF1", "", ""),
    ],
)
def test_a_check_and_a_report_explain_the_odds_alike(position, enemy, order, attack, defense):
    position = position | {"blue": [enemy]}
    (forecast,) = check(played(position).view("red"), "red", read_sheet(order)).forecasts
    assert (forecast.attack_from, forecast.defense_from) == (attack, defense)
    (told,) = (item for item in items(played(position, order, dice="1")) if "Die #1" in item)
    assert [words for words in (attack, defense) if f"({words})" in told] == [
        *filter(None, (attack, defense))
    ]
    assert ("(" in told) == bool(attack or defense)


def items(table, side="red"):
    """Return the items that tell what happened."""
    told = render_report(table.briefing(side)).partition("== Turn 1")[2].partition("\n\n==")[0]
    return [flowed(item) for item in told.split("\n- ")[1:]]


def under(table, cause, effect):
    return [cause in item for item in items(table) if effect in item] == [True]


@pytest.mark.parametrize("target", ["LT1", "terrain 0506"])
def test_an_overruns_damage_is_not_put_under_a_later_miss(target):
    position = {
        "options": ["terrain-damage"],
        "map": {"town": "0506"},
        "red": ["HVY1 HVY 0505", "MSL1 MSL 0504"],
        "blue": ["TRUCK1 TRUCK 0506", "LT1 LT 0804"],
    }
    sheet = f"overrun 0506 with HVY1\nfire MSL1 at {target}"
    table = played(position, sheet, dice="6 1 1 1 1")
    assert under(table, "Overrun in 0506", "the town in 0506 is damaged")


def test_an_award_stands_under_what_earned_it():
    awards = [
        {"side": "red", "feat": "destroyed", "points": 5},
        {"side": "red", "feat": "escape", "points": 7},
    ]
    position = {
        "more": {"awards": awards},
        "red_side": {"escape": ["north"]},
        "red": ["HVY1 HVY 0505", "MSL1 MSL 0504", "GEV1 GEV 0101"],
        "blue": ["LT1 LT 0507", "LT2 LT 0804"],
    }
    table = played(position, "move GEV1 off north\nfire HVY1 at LT1\nfire MSL1 at LT2", dice="6 1")
    assert under(table, "HVY1 fires at LT1", "+5") and under(table, "GEV1 escapes", "+7")


def test_a_counter_is_revealed_under_the_act_that_turned_it_up():
    position = {"red": ["HVY1 HVY 0505", "MSL1 MSL 0504"], "blue_side": {"setup": {"armor": 2, "dummies": 1}}}
    setup = "place LT at 0804 0507\nplace dummy at 0507"
    table = played(position, setup, "fire MSL1 at 0804\nfire HVY1 at X1", dice="1 1 1 1 1 1 1 1 1 1 1 1")
    assert under(table, "MSL1 fires at", "at 0804 is revealed")
    assert under(table, "HVY1 fires at", "is revealed: Dummy")
