"""What a newcomer is told of winning, and of a force that has yet to enter."""

import re

from support.briefings import after, flowed

from pbem import GivenDice, Table
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.orders.sheet import read_sheet
from pbem.report.render import render_help, render_report

RAID = """
rules = "gev"
map = { columns = 12, rows = 12 }
awards = [{ side = "guard", feat = "river bridge", points = -12 }]
victory = [
  { level = "Combine victory", winner = "raider", when = [{ side = "raider", %s }] },
  { level = "guard victory", winner = "guard" },
]
[[sides]]
name = "raider"
enter = ["south"]
units = [{ id = "GEV1", type = "GEV", count = 3 }]
[[sides]]
name = "guard"
units = [{ id = "CP1", type = "CP", at = "0101", defense = 3 }]
"""


def first_report(test="lead = 10"):
    return flowed(render_report(after(scenario=read_scenario(RAID % test), side="raider")))


def test_a_level_names_its_winner_once():
    text = first_report()
    assert "Combine victory (raider wins): raider is ahead" in text
    assert "Guard victory: any other" in text
    assert "Guard loses 12 for each river bridge" in text


def test_points_are_shown_only_where_they_decide():
    assert "Points: raider 0, guard 0. If it ended now: guard victory." in first_report()
    assert "points" not in first_report('any = "escaped"').lower()


def test_a_force_off_the_map_is_listed_once_and_taught_its_second_move():
    text = first_report()
    assert "GEV1, GEV2, GEV3 waiting to enter" in text
    assert "- second move GEV1 to " in text


def test_a_hardened_post_is_given_one_defense():
    assert "Command Post: CP1 at 0101 (defense 3)" in first_report()


def test_a_note_does_not_repeat_why_an_order_was_cut_short():
    sheet = "fire O1 main at HVY1\nfire O1 secondary at HVY1"
    skipped = next(event for event in after(sheet, dice=[6]).chapters[0].events if hasattr(event, "reason"))
    text = flowed(render_report(after(sheet, dice=[6], notes=(f"Line 2: {skipped.reason}", "Line 1: Hm."))))
    assert text.count(skipped.reason) == 1 and "Line 1: Hm." in text


def test_the_short_forms_that_are_taught_can_be_read():
    basic = load_scenario("basic")
    start = after(scenario=basic, side="defense")
    assert "`use the sample setup`" in render_report(start)
    assert Table(basic, GivenDice([])).play(read_sheet("use the sample setup")).check.accepted
    set_up = "place CP at 0801\nplace GEV at 0810 0910\nplace HVY at 0811"
    taught = [
        order
        for news in (after(set_up, "move O1 0822", scenario=basic, side="defense"), after(side="blue"))
        for order in re.findall(r"^- (.*)", render_help(news).partition("== Writing orders ==")[2], re.M)
    ]
    assert {"move all GEV toward O1", "fire rest at O1 treads", "second move GEV1 back"} <= {*taught}
    assert [order for order in taught if read_sheet(order).problems] == []
