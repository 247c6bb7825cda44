"""The answer to a check."""

from support.briefings import after, flowed

from pbem.orders.sheet import read_sheet
from pbem.report.briefing import OnHold
from pbem.report.json_view import summary
from pbem.report.render import render_check
from pbem.rules.adjudicate import check
from pbem.rules.engine.ruling import Check


def checked(text):
    view, sheet = after().view, read_sheet(text)
    result = check(view, "red", sheet)
    return render_check(view, "red", sheet, result), summary(view, result)


def test_a_refusal_shows_each_line_with_its_kind_and_rule():
    text, json = checked("mvoe GEV1 0102\nfire O1 main at O2\nfire INF8 at HVY1")
    assert "3 problems.\nNothing was played" in text
    assert "Line 1 is unreadable:\n  | mvoe GEV1 0102\n" in text
    assert "Line 2 is ambiguous (rule 7.13):\n  | fire O1 main at O2\n" in text
    assert "Line 3 is illegal (rule 7.02):\n  | fire INF8 at HVY1\n" in text
    assert all(problem["message"] in flowed(text) for problem in json["problems"])
    assert [problem["kind"] for problem in json["problems"]] == ["unreadable", "ambiguous", "illegal"]
    assert not json["accepted"] and max(map(len, text.splitlines())) <= 72


def test_a_fault_of_the_whole_sheet_has_no_line():
    assert "The sheet is unreadable: No orders" in flowed(checked("")[0])


def test_a_refusal_sends_no_escape_to_the_terminal():
    assert "\x1b" not in checked("move GEV1 \x1b[2J")[0]


def test_an_accepted_sheet_shows_odds_chances_and_notes():
    text, json = checked(
        "move GEV1 to 0103\nfire O1 main at HVY1\nfire O1 secondary at HVY1 else O2 treads\n"
        "fire O1 6 ap at INF1"
    )
    for line in (
        "2. fire O1 main at HVY1 Strength 4 against 3, odds 1-1: 33% to kill, 33% to disable.",
        "Else O1 secondary at O2 treads: Strength 3 on treads, odds 1-1: 33% to hit. *",
        "odds 2-1: 50% to kill, 33% to take a squad.",
        "1. move GEV1 to 0103 GEV1 goes by 0102 0103",
    ):
        assert line in flowed(text.replace("#", ""))
    assert [attack["odds"] for attack in json["attacks"]] == ["1-1", "1-1", "1-1", "2-1"]


def test_a_sheet_sent_at_the_wrong_time_is_not_called_faulty():
    view, sheet = after().view, read_sheet("pass")
    early = render_check(view, "blue", sheet, check(view, "blue", sheet))
    held = render_check(view, "red", sheet, Check((OnHold(None, "The game is paused.", "illegal"),)))
    assert "waiting for red" in early and "The game is paused." in held
    assert "Put that right" not in early + held and "illegal" not in early + held
    assert "Put that right" in checked("")[0]


def test_alike_attacks_idle_units_and_dangers_share_a_line():
    text = flowed(checked("fire O1 4 secondary at O2 treads")[0].replace("#", ""))
    assert text.count("33% to hit") == 1 and "O1 secondary, 4 attacks at O2 treads" in text
    assert "O1 (main, 2 missile) at HVY1, INF1, MSL1 or O2." in text
    assert "GEV1 and INF8, by O2." in text


def test_the_numbered_lines_can_be_pasted_back_as_a_sheet():
    orders = "move GEV1 to 0103\nfire O1 main at HVY1\nfire O1 secondary at HVY1 else O2 treads"
    listing = checked(orders)[0].split("Your orders:\n\n")[1].split("\n\n")[0]
    assert "#" in listing and read_sheet(listing).text == orders and not read_sheet(listing).problems
