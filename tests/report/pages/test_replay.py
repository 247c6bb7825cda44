"""Watching a replay in a browser: how it begins and ends, and the ways to move through it."""

import json
import re

import pytest
from support import ambush
from support.browsing import Phone
from support.hosting import PLAYERS, WHOLE_GAME, Terminal, play, start
from support.paths import TESTS

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.judge import Judge
from pbem.judge.replay_page import replay_page

STORED = sorted((TESTS / "fixtures").glob("*/*.jsonl"))


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with Judge(tmp_path_factory.mktemp("home")) as judge:
        game = start(judge)
        for side, text in WHOLE_GAME:
            play(judge, game, side, text)
        return replay_page(judge.export(game), {"red": "Ann", "blue": "<b>Bob</b>"})


def place(phone):
    return int(phone.text("place").partition("/")[0])


def test_it_opens_on_the_scenario_the_players_and_the_aim(phone, judge):
    scenario = load_scenario("basic")
    game = judge.new_game("duel", scenario, {"ogre": "Ann <ann@example.org>", "defense": "bob@example.org"})
    phone.open(replay_page(judge.export(game), {"ogre": "Ann", "defense": ""}))
    assert scenario.title in phone.text("heading") and "Ann (ogre) v defense" in phone.text("heading")
    assert all(side.objective in phone.text() for side in scenario.sides)
    phone.press("Next")
    assert "The game goes on" in phone.text() and "defense to place units" in phone.text()


def test_the_command_names_the_players_and_never_their_addresses(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    with Judge(tmp_path / "home") as judge:
        start(judge, red="Ann Smith <ann@example.org>")
    pbem("replay duel --output duel.html")
    page = (tmp_path / "duel.html").read_text()
    assert "Ann Smith (red) v blue" in page and "example.org" not in page


def test_it_ends_on_who_won_and_why(phone, page):
    phone.open(page)
    phone.page.keyboard.press("End")
    assert "Victory by resignation for <b>Bob</b> (blue)" in phone.text()
    assert "Blue wins, because red resigned." in phone.text()


def test_a_turn_is_picked_from_the_list_and_its_step_survives_a_reload(phone, page):
    phone.open(page)
    phone.press("Turns")
    phone.page.get_by_role("link", name="Turn 2: blue").tap()
    phone.page.wait_for_selector("#panel h2:text('Turn 2: blue')")
    phone.press("Next")
    at, text = place(phone), phone.text()
    phone.page.wait_for_url(f"**#step-{at}")
    phone.page.reload()
    assert phone.badge() and (place(phone), phone.text()) == (at, text)
    for address, step in (("#step-0", 1), ("#step-x", 1), ("#step-2", 2)):
        phone.page.evaluate("address => { location.hash = address }", address)
        phone.page.wait_for_selector(f"#place:text-matches('^{step}/')")


def test_keys_step_and_jump_and_no_button_moves(phone, page):
    phone.open(page)
    boxes = (
        "[...document.querySelectorAll('#controls *, #list, #badge')].map(one => one.getBoundingClientRect())"
    )
    first, titles = phone.page.evaluate(boxes), []
    for key in ("ArrowRight", "PageDown", "PageDown", "PageUp", "ArrowLeft", "End", "Home"):
        phone.page.keyboard.press(key)
        titles.append(phone.page.text_content("#panel h2"))
        assert phone.page.evaluate(boxes) == first
    assert titles[:5] == ["Turn 1: red", "Turn 1: blue", "Turn 2: red", "Turn 1: blue", "Turn 1: red"]
    phone.press("Turns", "Play", "Pause", "Turns")
    assert phone.page.evaluate(boxes) == first


def test_play_steps_by_itself_until_it_is_paused_or_the_game_ends(browser, page, tmp_path):
    phone = Phone(browser, tmp_path)
    phone.page.clock.install(time=0)
    phone.open(page)
    phone.badge()
    phone.page.clock.pause_at(3600)
    phone.press("Play")
    phone.page.clock.run_for(3000)
    phone.press("Pause")
    paused = place(phone)
    phone.page.clock.run_for(10_000)
    assert place(phone) == paused > 2
    phone.press("Play")
    phone.page.clock.run_for(60_000)
    assert "Blue wins" in phone.text() and phone.text("play") == "Play" and not phone.faults


def test_a_fog_game_shows_its_counters_face_down(phone, judge):
    game = judge.new_game("duel", read_scenario(ambush.position()), PLAYERS)
    for side, text in ambush.sheets():
        play(judge, game, side, text)
    phone.open(replay_page(judge.export(game)))
    assert phone.badge() == "\u2713 Signatures and dice"
    phone.page.keyboard.press("End")
    assert "LT1" in phone.counters() and "HWZ1" not in phone.counters() and len(phone.counters()) == 4


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_game_is_drawn_whole_with_no_blank_step(phone, path):
    page = replay_page(path.read_bytes())
    entries = json.loads(re.search('<script id="data"[^>]*>(.*?)</script>', page)[1])["entries"]
    assert all(step["items"] for entry in entries for step in entry.get("steps", ()))
    assert all(row["text"] for entry in entries for row in entry.get("rows", ()))  # a dice table's
    phone.open(page)
    # A browser cannot check drand's signature.
    assert phone.badge() == ("Partly checked" if path.stem == "beacon" else "\u2713 Signatures and dice")
