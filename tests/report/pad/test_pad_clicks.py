"""Orders given by tapping alone, and what the judge makes of them."""

import random
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from msgspec.structs import replace
from support import rule_cases
from support.hosting import play, start
from support.mail.post_office import RED, Office

from pbem.bot.plain import write_sheet
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report import maps
from pbem.report.pad.page import render_pad
from pbem.rules.adjudicate import check
from pbem.rules.engine.dice import RandomDice
from pbem.rules.movement.routes import reach, risky_reach

HOSTILE = "</script><img src=x onerror=alert(1)> \"'&amp; <!--<script>\u2028"
MONKEY = (Path(__file__).parent / "monkey.js").read_text()
VALLEY = """
rules = "gev"

[map]
columns = 12
rows = 12
town = "0505"
forest = "0304 0404"
swamp = "0603"
water = "0701 0702 0703"
streams = "0402-0502 0403-0503"
roads = ["0302 0303 0304 0305 0306 0307 0308"]

[[sides]]
name = "red"
escape = ["north"]
units = [
  { id = "GEV1", type = "GEV", at = "0302" },
  { id = "HVY1", type = "HVY", at = "0506" },
  { id = "LT1", type = "LT", at = "0403" },
  { id = "INF1", type = "INF", at = "0506", squads = 1 },
  { id = "MC1", type = "MC", at = "0101" },
]

[[sides]]
name = "blue"
units = [
  { id = "MSL9", type = "MSL", at = "0508" },
  { id = "INF9", type = "INF", at = "0309", squads = 1 },
  { id = "HWZ9", type = "HWZ", at = "1212" },
]
"""


def table_of(scenario):
    return Table(scenario, RandomDice(random.Random(1)))


def accepted(table, side, sheet):
    found = check(table.view(side), side, read_sheet(sheet))
    assert found.accepted, (sheet, found.problems)
    return found


def test_a_defence_is_set_up_and_a_turn_is_played(phone, judge):
    game = judge.new_game("ridge", load_scenario("basic"), {"ogre": "forum:A", "defense": "forum:B"})
    phone.open(render_pad(judge.briefing(game, "defense")))
    phone.tap("0801")
    phone.press("HWZ")
    phone.tap("0814", "0820")
    assert "HWZ cannot start in 0820" in phone.text() and "armor units: 10 left" in phone.text()
    phone.press("GEV")
    phone.tap("0816", "0101")
    phone.press("Undo", "3 INF")
    phone.tap("0802")
    assert phone.orders == [
        "place CP at 0801",
        "place HWZ at 0814",
        "place GEV at 0816",
        "place 3 INF at 0802",
    ]
    play(judge, game, "defense", phone.sheet)

    phone.open(render_pad(judge.briefing(game, "ogre")))
    phone.press("O1")
    phone.tap("0822", "0820")
    assert phone.orders == ["move O1 0822 0821 0820"]
    play(judge, game, "ogre", phone.sheet)

    phone.open(render_pad(judge.briefing(game, "defense")))
    phone.tap("0816", "0818")
    phone.press("Fire")
    phone.tap("0820", "0814", "0818")
    assert "2-1 O1 main: 8 against 4" in phone.text()
    phone.press("Add a fallback", "O1 treads", "2nd move")
    phone.tap("0818", "0816")
    assert phone.orders == [
        "move GEV1 0817 0818",
        "fire HWZ1, GEV1 at O1 main else O1 treads",
        "second move GEV1 0817 0816",
    ]
    assert play(judge, game, "defense", phone.sheet).verdict.check.forecasts[0].odds == "2-1"
    assert (game.state.turn, game.state.units["GEV1"].hex) == (2, "0816")


def test_the_hexes_offered_are_those_that_the_rules_reach(phone):
    table = table_of(read_scenario(VALLEY))
    view = table.view("red")
    phone.open(render_pad(table.briefing("red")))
    for name in ("GEV1", "HVY1", "LT1", "INF1"):
        phone.press(name)
        safe, risky = (set(found(view, view.units[name])) for found in (reach, risky_reach))
        assert phone.shaded("open") == safe - {view.units[name].hex}, name
        assert phone.shaded("risky") == risky - safe, name


def test_riding_an_overrun_a_missile_and_leaving_the_map(phone):
    table = table_of(read_scenario(VALLEY))
    phone.open(render_pad(table.briefing("red")))
    phone.press("INF1", "Mount HVY1", "HVY1")
    phone.tap("0508")
    phone.press("Overrun MSL9", "GEV1", "Leave by the north edge", "Missile", "MC1")
    phone.tap("0801", "0601", "1212")
    *moves, launch = phone.orders
    assert moves[0] == "mount INF1 on HVY1" and moves[-2:] == ["move HVY1 0507", "overrun 0508 with HVY1"]
    assert moves[1].startswith("move GEV1") and moves[1].endswith("off north")
    assert launch.startswith("launch MC1 via") and launch.endswith("at 1212")
    assert any("flies" in note and "0801" in note for note in accepted(table, "red", phone.sheet).notes)


def test_an_ogre_rams_twice_and_no_more(phone):
    position = """rules = "ogre"
    map = { columns = 9, rows = 9 }
    [[sides]]
    name = "red"
    units = [{ id = "O1", type = "MARK-III", at = "0501" }]
    [[sides]]
    name = "blue"
    units = [{ id = "GEV1", type = "GEV", at = "0502" }, { id = "GEV2", type = "GEV", at = "0503" }]"""
    table = table_of(read_scenario(position))
    phone.open(render_pad(table.briefing("red")))
    phone.tap("0501", "0502")
    phone.press("Ram GEV1 (lose 1 tread)")
    assert "0503" in phone.shaded("foe")
    phone.press("Ram GEV1 (lose 1 tread) again")
    assert phone.orders == ["move O1 0502 0502"] and not phone.shaded("foe")
    accepted(table, "red", phone.sheet)


def test_hand_edits_outlast_taps_and_a_reload_and_go_into_the_reply(phone, judge):
    game = start(judge)
    page = render_pad(replace(judge.briefing(game, "red"), code="k7m2q9x4tb"), "judge@example.org")
    phone.open(page)
    phone.tap("0503", "0403")
    phone.press("Sheet")
    phone.page.fill("#sheet", phone.sheet.replace("\nend", "\nsplit INF1 1\nend"))
    phone.page.fill("#say", HOSTILE)
    phone.press("Fire")
    phone.tap("0505", "0501")
    phone.open(page)
    said = f"say {HOSTILE.strip()}"
    assert phone.orders == [said, "move HVY1 0403", "split INF1 1", "fire HWZ1 at O1 main"]
    assert "k7m2q9x4tb" not in phone.page.evaluate("JSON.stringify(localStorage)")
    link = urlsplit(phone.page.get_attribute("#reply", "href"))
    assert (link.scheme, link.path) == ("mailto", "judge@example.org")
    assert parse_qs(link.query) == {
        "subject": ["Re: duel turn 1 code k7m2q9x4tb"],
        "body": [phone.sheet.replace("\n", "\r\n")],
    }


def test_the_pad_in_a_mail_opens_and_writes_a_reply_that_is_played(phone, judge, monkeypatch):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    office = Office(judge)
    office.start()
    (pad,) = office.newest[RED].iter_attachments()
    phone.open(pad.get_content())
    phone.tap("0503", "0403")
    office.reply(RED, phone.sheet)
    assert office.sheets() == [("red", "move HVY1 0403")]


@pytest.mark.parametrize("packed", [False, True])
def test_hostile_names_stay_text(phone, packed):
    briefing = table_of(read_scenario(VALLEY)).briefing("red")
    briefing.view.put(replace(briefing.view.units["MSL9"], title=HOSTILE))
    phone.open(render_pad(replace(briefing, game=HOSTILE), packed=packed))
    phone.tap("0508")
    assert HOSTILE.strip() in phone.text() and HOSTILE.strip() in phone.page.inner_text("h1")
    assert phone.page.locator("img").count() == 0


def test_a_drag_pans_and_is_no_tap(phone):
    phone.open(render_pad(table_of(load_scenario("basic")).briefing("defense")))
    phone.press("Zoom in", "Zoom in")
    before = phone.page.get_attribute("#board", "viewBox")
    phone.page.mouse.move(200, 300)
    phone.page.mouse.down()
    phone.page.mouse.move(120, 240)
    phone.page.mouse.up()
    assert phone.page.get_attribute("#board", "viewBox") != before and phone.orders == []
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("name", ["advanced", "the-train"])
def test_whatever_is_pressed_is_legal_or_warned_of(phone, name):
    table, rng, orders = table_of(load_scenario(name)), random.Random(1), []
    for number in range(9):
        side = table.state.to_move
        if number in (0, 7, 8):
            phone.open(render_pad(table.briefing(side), packed=True))
            warned = " ".join(phone.page.evaluate(MONKEY, [number, 16]))
            for problem in check(table.view(side), side, read_sheet(phone.sheet)).problems:
                assert "too full" in warned and problem.rule in ("5.021", "5.022"), (phone.sheet, problem)
            orders += phone.orders
        table.play(read_sheet(write_sheet(table.view(side), side, rng)))
    assert {"place", "move"} <= {order.split()[0] for order in orders}


def small_table(red, blue, **more):
    return table_of(rule_cases.position({"rules": "gev", "red": red, "blue": blue} | more))


def test_ap_guns_are_offered_each_group_once(phone):
    table = small_table(["O1 MARK-V 0505"], ["INF1 INF 0506 squads=2", "INF2 INF 0506 squads=2"])
    phone.open(render_pad(table.briefing("red")))
    phone.press("Fire")
    phone.tap("0506")
    phone.press("O1 ap", "O1 ap", "O1 ap", "O1 ap")
    assert "9 against 3" in phone.text()
    phone.press("Next attack")
    phone.tap("0506")
    assert phone.page.get_by_role("button", name="O1 ap", exact=True).count() == 0
    phone.press("INF2", "O1 ap")
    assert "3 against 1" in phone.text()
    assert [one.odds for one in accepted(table, "red", phone.sheet).forecasts] == ["3-1", "3-1"]


def test_marines_are_offered_a_submerged_target_once_they_are_in_the_water(phone):
    water = {"options": ["peters-water"], "map": {"water": "0506 0406"}}
    table = small_table(["MAR1 MAR 0507"], ["O1 MARK-II 0506"], **water)
    phone.open(render_pad(table.briefing("red")))
    phone.press("Fire")
    assert not phone.shaded("foe")
    phone.press("Move")
    phone.tap("0507", "0406")
    phone.press("Fire")
    assert phone.shaded("foe") == {"0506"}


def test_an_ogre_is_offered_a_ram_on_a_bridge_only_by_the_road(phone):
    river = {"options": ["ramming"], "map": {"water": "0406 0506", "roads": ["0505 0506 0507"]}}
    for start_hex, offered in (("0505", {"0506"}), ("0406", set())):
        table = small_table([f"O1 MARK-III {start_hex} treads=10"], ["LT1 LT 0506"], **river)
        phone.open(render_pad(table.briefing("red")))
        phone.tap(start_hex)
        assert phone.shaded("foe") == offered
