"""How a report tells what happened."""

import pytest
from support.briefings import after, flowed

from pbem.game import events as ev
from pbem.game.events import Event
from pbem.report.narrative.story import TELLERS
from pbem.report.render import render_report

CASES = [
    ("move GEV1 0102 0103\nmove GEV1 0104", [], "- GEV1 moves 0101 > 0102 > 0103 > 0104 =="),
    ("move GEV1 0102\nsecond move GEV1 0103", [], "0101 > 0102 - GEV1 makes its second move 0102 > 0103"),
    ("move GEV1 off north", [], "GEV1 escapes by the north edge, from 0101."),
    ("move GEV1 off west lost", [], "by the west edge, and is lost (rule 5.12). GEV1 is destroyed."),
    (
        "move O1 0506 0507",
        [2],
        "- O1 moves 0505 > 0506 > 0507 - O1 rams HVY1 in 0507. Die #1 rolls 2. HVY1 is disabled until turn 2."
        " O1 loses 2 treads (29 left) and slows to move 2.",
    ),
    ("move O1 0405", [3, 4], "O1 rams O2 in 0405. Dice #1-2 roll 3 + 4 = 7. O2 loses 7 treads (49 left)."),
    (
        "move O1 0504 0504 0503",
        [],
        "- O1 moves 0505 > 0504 > 0503 - O1 drives over INF1 in 0504. INF1 loses 1 squad (2 left).",
    ),
    (
        "fire O1 main, 2 secondary at HVY1",
        [3],
        "O1 (main, 2 secondary) fires at HVY1: 10 (4+6) vs 3 is 3-1. Die #1 rolls 3: destroyed.",
    ),
    ("fire O1 main, 4 secondary at HVY1", [], "16 (4+12) vs 3 is 5-1. No die needed: destroyed."),
    (
        "move GEV1 to 0304\nfire GEV1, O1 secondary at O2 main",
        [3],
        "GEV1 and O1 secondary fire at O2 main: 5 (2+3) vs 4 is 1-1. Die #1 rolls 3: no effect.",
    ),
    (
        "fire O1 2 secondary at O2 treads",
        [1, 6],
        "- Fire at O2 treads, each at 1-1: O1 secondary misses (#1=1), O1 secondary hits for 3 (#2=6)."
        " O2 loses 3 treads (53 left).",
    ),
    ("fire O1 main at O2 rack", [6], "Die #1 rolls 6: hit, 2 left. O2 loses 1 stored missile (14 left)."),
    (
        "fire O1 main at HVY1\nfire O1 secondary at HVY1\nfire O1 missile at HVY1",
        [6],
        "Skipped or cut short (rule 7.08): HVY1 is already destroyed."
        " | fire O1 secondary at HVY1; fire O1 missile at HVY1",
    ),
    ("move GEV1 0102 0103\nmove INF8 1002", [], "- Moves: GEV1 0101>0102>0103; INF8 1001>1002 =="),
    (
        "split INF8 1 as INF9\njoin INF8, INF9",
        [],
        "1 squad as INF9. - INF9 joins INF8, which now has 3 squads.",
    ),
    ("pass", [], "== Turn 1: red == - Nothing moves or fires."),
    ("say Good luck", [], "== From red == - Message from red: | Good luck"),
    ("move GEV1 0102\npause", [], "Paused: red keeps the turn."),
    ("resign ridge-run", [], "red gives up the game. - The game ends: victory by resignation."),
]


@pytest.mark.parametrize(("sheet", "dice", "told"), CASES, ids=[case[0] for case in CASES])
def test_a_sheet_is_told(sheet, dice, told):
    assert told in flowed(render_report(after(sheet, dice=dice), "text"))


def test_recovery_belongs_to_the_turn_that_it_begins():
    report = render_report(after("fire O1 main at HVY1", "pass", "pass", dice=[3]), "text")
    assert "- Start of turn 2: blue. HVY1 recovers.\n" in report


def test_every_type_of_event_has_its_words():
    bookkeeping = {ev.SetupBegan, ev.Played, ev.Scored, ev.MarkerSet, ev.Secret, ev.Unsealed}
    assert set(Event.__subclasses__()) == TELLERS.keys() | bookkeeping
