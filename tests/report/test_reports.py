"""Whole reports: what they lead with, what they teach, and that players' text stays text."""

import json
import re
from html.parser import HTMLParser

import msgspec
import pytest
from msgspec.structs import replace
from support.briefings import SKIRMISH, after, briefing, flowed
from support.self_played import shipped_game

from pbem.game.events import Said
from pbem.game.loading.load import load_scenario
from pbem.orders.sheet import read_sheet
from pbem.report.briefing import Chapter
from pbem.report.render import blank_sheet, render_report
from pbem.rules.adjudicate import check, opening

BASIC = load_scenario("basic")
SET_UP = "place CP at 0801\nplace GEV at 0810"
HOSTILE = "<script>x</script>\x1b[2J\u202e\x9b\r\n- O1 is destroyed.\u2028== Score ==\ud800"


def test_a_report_leads_with_what_the_enemy_did_and_then_what_to_do():
    news = after(
        "fire O1 main at HVY1", dice=[6], side="blue", code="k7m2q9x4tb", deadline="Friday, 18:00 UTC"
    )
    assert flowed(render_report(news, "text")).startswith(
        "ridge-run Turn 1: your move as blue. - Red made 1 attack. - Your losses: HVY1 destroyed."
        " Reply with your orders. Deadline: Friday, 18:00 UTC =="
    )


@pytest.mark.parametrize("format", ["text", "html"])
def test_a_report_holds_the_whole_position_and_the_proof(format):
    extras = {"notes": ("A note.",), "unplayed": ("fire GEV1 at MSL1",), "ignored": ("Dear judge",)}
    news = after(
        "salt Two, words\nfire O1 main at HVY1\npause",
        dice=[3],
        fingerprint="ab12 cd34",
        head="f" * 64,
        stamp=(1, "e" * 128),
        dice_source="referee",
        **extras,
    )
    report = render_report(news, format)
    assert "Two, words" in report
    for part in (
        "Your turn goes on from its fire phase.",
        "move 3, falling to 2 at 30",
        "HVY1 at 0507 (disabled until turn 2)",
        "INF1 at 0504 (3 squads)",
        "(dice of entry 1)",
        "orders ridge-run turn 1",
        "ab12 cd34",
        "f" * 64,
        *(lines[0] for lines in extras.values()),
    ):
        assert part in flowed(report)


@pytest.mark.parametrize(
    ("side", "words"), [("blue", "You win!"), ("red", "winner is blue"), (None, "winner is blue")]
)
def test_the_last_report_names_the_winner_and_has_no_blank_sheet(side, words):
    report = render_report(after("resign ridge-run", side=side), "text")
    assert words in report and "orders ridge-run" not in report


def test_the_first_report_teaches_the_set_up():
    report = flowed(render_report(after(scenario=BASIC, side="defense"), "text"))
    for lesson in (
        "Keep the command post standing",
        "Complete defense victory: the surviving defense units total 30 or more attack strength.",
        "12 armor units and 20 squads",
        "HWZ, Howitzer: costs 2 armor units",
        "Central: rows 8 to 16, with at most 20 attack strength",
    ):
        assert lesson in report


@pytest.mark.parametrize(("side", "sheets", "verb"), [("defense", [], "place"), ("ogre", [SET_UP], "move")])
def test_the_examples_in_a_first_report_are_legal(side, sheets, verb):
    news = after(*sheets, scenario=BASIC, side=side)
    example = re.findall(rf"^  ({verb} .*)", render_report(news, "text"), re.M)
    assert example and check(news.view, side, read_sheet("\n".join(example))).accepted


def test_a_stored_scenario_gives_the_same_report():
    stored = msgspec.json.decode(msgspec.json.encode(BASIC, order="sorted"), type=type(BASIC))
    fresh, reopened = (after(SET_UP, scenario=scenario, side="ogre") for scenario in (BASIC, stored))
    assert render_report(fresh, "text") == render_report(reopened, "text")


def test_a_side_that_has_played_is_not_taught_again():
    report = render_report(after(SET_UP, "move O1 0822", "pass", scenario=BASIC, side="ogre"), "text")
    assert not re.search("Objectives|Writing orders|salt", report)


@pytest.mark.parametrize(
    ("sheets", "side", "turn", "salt"),
    [
        ([], "defense", 0, True),
        ([], "ogre", 1, True),
        ([SET_UP], "defense", 1, False),
        ([SET_UP, "move O1 0822"], "ogre", 2, False),
    ],
)
def test_a_blank_sheet_has_a_header_and_no_order(sheets, side, turn, salt):
    text = blank_sheet(after(*sheets, scenario=BASIC, side=side, code="k7m2q9x4tb"))
    sheet = read_sheet(text)
    assert (sheet.orders, sheet.ignored) == ((), ())
    assert not any(problem.line for problem in sheet.problems)
    assert (sheet.header.game, sheet.header.turn, sheet.header.code) == ("ridge-run", turn, "k7m2q9x4tb")
    assert ("salt" in text) == salt and text.endswith("\nend\n")


def test_a_blank_sheet_lists_the_units_left_and_takes_orders():
    text = blank_sheet(after("fire O1 main at HVY1", dice=[6], side="blue"))
    assert re.findall(r"^# (\w+) at", text, re.M) == ["MSL1", "INF1", "O2"]
    assert read_sheet(text.replace("\nend", "move MSL1 0708\nend")).text == "move MSL1 0708"


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))


@pytest.mark.parametrize("format", ["text", "html"])
def test_what_players_write_stays_text(format):
    forged = "x" * 60 + " - O1 is destroyed. " * 9
    news = replace(
        after("pass", players={"red": HOSTILE}, notes=(HOSTILE,), ignored=(HOSTILE,), unplayed=(HOSTILE,)),
        chapters=(Chapter((Said("red", HOSTILE), Said("red", forged)), "red", salt=HOSTILE),),
    )
    report = render_report(news, format)
    assert report.encode() and not re.search("[\x1b\u202e\x9b\r\u2028]", report)
    assert "U+202E" in report  # the salt is shown whole
    assert not re.search(r"^ *- O1 is destroyed", report, re.M)
    assert format == "text" or "script" not in dict(Tags(report).tags)


def test_html_shows_the_map_and_fetches_nothing_else():
    tags = Tags(render_report(after("pass"), "html", map_src='cid:"map"')).tags
    assert [attrs["src"] for _, attrs in tags if "src" in attrs] == ['cid:"map"']
    assert not {"style", "link", "script"} & dict(tags).keys()
    assert "<img" not in render_report(after("pass"), "html")


def test_every_report_of_a_large_game_fits_in_a_mail():
    game = shipped_game("advanced", 0)
    scenario = game.state.scenario
    chapters = [Chapter(opening(scenario).events), *(Chapter(s.events, s.side) for s in game.sheets)]
    for known in range(1, len(chapters) + 1):
        side = ("ogre", "defense", None)[known % 3]
        news = briefing(scenario, chapters[:known], side, shown=2, code="k7m2q9x4tb", head="f" * 64)
        assert max(map(len, render_report(news, "text").splitlines())) <= 72
        assert max(map(len, blank_sheet(news).split("\n"))) < 70
        assert len(render_report(news, "html").encode()) < 50_000


def test_the_json_report():
    news = after("fire O1 main at HVY1\nfire O1 secondary at HVY1", dice=[6])
    report = json.loads(render_report(news, "json"))
    expected = {
        "accepted": True,
        "problems": [],
        "dice_used": 1,
        "turn": 1,
        "to_move": "blue",
        "result": None,
    }
    assert report | expected == report
    assert (report["points"], report["terrain"], report["phase"]) == ({"red": 6, "blue": 0}, {}, "movement")
    assert [skip["rule"] for skip in report["skipped"]] == ["7.08"]
    assert report["units"].keys() == {unit.id for side in SKIRMISH.sides for unit in side.units}
    assert report["units"]["HVY1"] == {"side": "blue", "type": "HVY", "hex": None, "status": "destroyed"}
    assert report["units"]["INF1"]["squads"] == 3
    assert report["units"]["O1"] == {
        **{"side": "red", "type": "MARK-III", "hex": "0505", "status": "ok", "move": 3, "treads": 31},
        **{"main": 1, "secondary": 4, "ap": 8, "missile": 2, "rack": 0, "internal": 0},
    }
