"""The finished sheet: typing in it, keeping it, and sending it."""

from urllib.parse import parse_qs, urlsplit

import pytest
from msgspec.structs import replace
from support.hosting import play, start
from support.mail.post_office import RED, Office, text
from support.pad_user import small_table

from pbem.report import maps
from pbem.report.pad.page import render_pad

HOSTILE = "</script><img src=x onerror=alert(1)> \"'&amp; <!--<script>\u2028"


@pytest.fixture
def duel(pad):
    return pad.begin(small_table(["HVY1 HVY 0503", "INF1 INF 0303 squads=3"], ["LT9 LT 0506"]))


@pytest.fixture
def office(judge, monkeypatch, pad):
    """With red's mailed pad open."""
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    office = Office(judge)
    office.start()
    (attached,) = office.newest[RED].iter_attachments()
    pad.load(attached.get_content())
    return office


def test_typed_lines_stay_where_they_were_typed_and_are_warned_of(duel):
    typed = ["split INF1 1", "# then the guns", "hvy1 shoots lt9", "standing groups 2"]
    duel.type(*typed[:2], "move HVY1 0504", *typed[2:])
    assert duel.counters["HVY1"] == "0504" and "does not show 3 typed lines" in duel.text()
    duel.tap("0303", "0304").press("Close this panel").tap("0504").press("Take back its move")
    assert duel.orders == [*typed, "move INF1 0304"]
    assert "split INF1 1 hvy1 shoots lt9 standing groups 2" in duel.warnings
    assert "cannot be sure" in duel.press("Sheet").text("sending")


def test_pause_holds_when_every_order_was_typed_and_stays_last(duel):
    duel.type("split INF1 1").press("Sheet").page.check("#pause")
    assert duel.orders == ["split INF1 1", "pause"]
    assert duel.press("Close").tap("0503", "0504").orders == ["split INF1 1", "move HVY1 0504", "pause"]


def test_pass_lasts_only_while_there_is_no_order(duel):
    assert duel.orders == ["pass"] and "this sheet passes" in duel.warnings
    assert duel.type("split INF1 1").orders == ["split INF1 1"]
    assert duel.type("pass").tap("0503", "0504").orders == ["move HVY1 0504"]


def test_what_is_typed_lands_above_the_end_and_is_one_step_to_undo(duel):
    duel.tap("0503", "0504").press("End turn")
    box = duel.page.locator("#sheet").bounding_box()
    duel.tab.touch(box["x"] + 200, box["y"] + box["height"] - 8)
    duel.page.keyboard.type("split INF1 1")
    assert duel.sheet.endswith("\nmove HVY1 0504\nsplit INF1 1\nend\n")
    assert duel.press("Close", "Undo").orders == ["move HVY1 0504"]


def test_a_draft_outlasts_a_reload_and_an_older_pad(pad, judge):
    game = start(judge)
    old = render_pad(judge.briefing(game, "red"))
    play(judge, game, "red", "pass")
    play(judge, game, "blue", "pass")
    page = render_pad(judge.briefing(game, "red"))
    pad.load(page).tap("0503", "0403")
    assert pad.load(old).orders == ["pass"]
    pad.tap("0503", "0502")
    assert pad.load(page).orders == ["move HVY1 0403"]


def test_a_reply_has_the_sheet_and_the_browser_keeps_no_code(pad, judge):
    briefing = replace(judge.briefing(start(judge), "red"), code="k7m2q9x4tb")
    pad.load(render_pad(briefing, "judge@example.org")).tap("0503", "0403").press("Sheet")
    pad.page.fill("#sheet", pad.sheet)
    pad.page.fill("#say", HOSTILE)
    pad.page.fill("#salt", "my  words")
    assert pad.orders == ["salt my words", f"say {HOSTILE.strip()}.", "move HVY1 0403"]
    assert "k7m2q9x4tb" not in pad.page.evaluate("JSON.stringify(localStorage)")
    link = urlsplit(pad.page.get_attribute("#reply", "href"))
    assert (link.scheme, link.path) == ("mailto", "judge@example.org")
    assert parse_qs(link.query)["subject"] == ["Re: duel turn 1 code k7m2q9x4tb"]


def test_a_long_message_does_not_swallow_the_order_below_it(duel):
    duel.tap("0503", "0504").press("Sheet")
    duel.page.fill("#say", "You will never get past the river with all of those little tanks of yours and")
    assert duel.accepted().state.units["HVY1"].hex == "0504"


def test_copy_takes_the_whole_sheet(duel):
    duel.tab.run("() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }")
    assert duel.tap("0503", "0504").press("End turn", "Copy").has("Copied")
    assert duel.tab.run("() => window.copied") == duel.sheet


def test_the_pad_in_a_mail_asks_for_a_check_and_then_writes_a_reply_that_is_played(pad, office):
    pad.tap("0503", "0403").press("Sheet").page.check("#check")
    office.reply(RED, pad.sheet)
    assert office.sheets() == [] and "1. move HVY1 0403" in " ".join(text(office.newest[RED]).split())
    pad.page.uncheck("#check")
    office.reply(RED, pad.sheet)
    assert office.sheets() == [("red", "move HVY1 0403")]


@pytest.mark.parametrize("packed", [False, True])
def test_hostile_names_stay_text(pad, packed):
    briefing = small_table(["HVY1 HVY 0101"], ["MSL9 MSL 0508"]).briefing("red")
    briefing.view.put(replace(briefing.view.units["MSL9"], title=HOSTILE))
    pad.load(render_pad(replace(briefing, game=HOSTILE), packed=packed)).tap("0508")
    assert HOSTILE.strip().lower() in pad.text().lower() and HOSTILE.strip() in pad.page.inner_text("h1")
    assert pad.page.locator("img").count() == 0
