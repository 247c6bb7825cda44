"""An uncovered unit is named by its type, and no name is broken across lines."""

import re

import pytest
from msgspec.structs import replace
from support.briefings import after, flowed
from support.map_positions import played

from pbem.orders.sheet import read_sheet
from pbem.report.render import render_posts, render_report
from pbem.rules.adjudicate import check

AMBUSH = {
    "options": ["ramming"],
    "red": ["O1 MARK-III 0505"],
    "blue_side": {"setup": {"armor": 3, "dummies": 1}},
}
SHEETS = (
    "place HVY at 0507\nplace GEV at 0705\nplace MSL at 1515",
    "fire O1 main at X1\nfire O1 secondary at X2",
)


@pytest.fixture
def table():
    return played(AMBUSH, *SHEETS, dice="1 1 1 1 1 1 1 1 1 3 1")


def test_an_uncovered_unit_is_told_by_its_type_and_a_hidden_one_only_to_its_owner(table):
    enemy, own = (flowed(render_report(table.briefing(side))) for side in ("red", "blue"))
    assert "O1 main fires at HVY-X1" in enemy and "GEV-X2 at 0705" in enemy
    assert "X3 at 1515" in enemy and "MSL" not in enemy
    assert "# MSL-X3 at 1515" in own


@pytest.mark.parametrize(
    ("side", "order"),
    [
        ("blue", "move gev-x2 0706\nfire GEV-X2 at O1 treads"),
        ("blue", "if not GEV-X2 disabled then move MSL-X3 1514"),
        ("red", "fire O1 main at HVY-X1 else GEV-X2"),
        ("red", "move O1 0506 ram HVY-X1"),
        ("red", "if HVY-X1 destroyed then fire O1 main at GEV-X2"),
    ],
)
def test_the_name_works_in_the_next_sheet(table, side, order):
    if side == "red":
        table.play(read_sheet("pass"))
    by_alias = check(table.view(side), side, read_sheet(re.sub(r"(?i)\w+-x", "X", order)))
    by_name = check(table.view(side), side, read_sheet(order))
    assert by_alias.accepted and replace(by_name, sure=by_alias.sure) == by_alias  # `sure` quotes the lines


def test_a_name_cannot_be_used_to_guess_a_hidden_type(table):
    table.play(read_sheet("pass"))
    for guess in ("MSL-X3", "HVY-X3", "GEV-X1"):
        (problem,) = check(table.view("red"), "red", read_sheet(f"fire O1 missile at {guess}")).problems
        assert problem.message.startswith(f"There is no unit {guess}.")


def test_lines_break_only_at_spaces():
    words = [f"G1-{hex:04}" for hex in range(801, 1101)] + ["x" * 80]
    news = after("say " + " ".join(words[:40]), notes=("\u00a0".join(words),), unplayed=(" ".join(words),))
    assert {*render_report(news).split()} >= {*words}
    assert render_report(news, "html").count('<span style="white-space:nowrap">G1-0822</span>') == 3
    for format in ("markdown", "bbcode"):
        posts = " ".join(render_posts(news, format, 1000)).replace("\u2060", "")
        assert all(posts.count(word) >= 2 for word in words)
