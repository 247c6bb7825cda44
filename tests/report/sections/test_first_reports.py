"""What a newcomer is told of winning, and of a force that has yet to enter."""

import re

from support.briefings import after, flowed
from support.hosting import PLAYERS
from support.rule_cases import position

from pbem import GivenDice, Table
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.play.submit import remarks_on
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


def test_a_report_keeps_a_checks_lasting_notes_and_not_its_forecasts(judge):
    units = {"red": ["HVY1 HVY 0505", "HWZ1 HWZ 2020"], "blue": ["HVY9 HVY 0508"], "map": {"swamp": "0506"}}
    game = judge.new_game("duel", position({"rules": "gev"} | units), PLAYERS)
    receipt = judge.submit(game, "red", read_sheet("move HVY1 0506\nfire HVY1 at HVY9\nfire rest at HVY9"))
    forecast, lasting = receipt.verdict.check.notes
    assert "is stuck on a 1 or 2" in forecast and "No unit of this group" in lasting
    assert remarks_on(receipt.verdict).notes == (lasting,)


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
