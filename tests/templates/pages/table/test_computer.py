"""Hints, and the computer's turn as it comes. The test does the second process's work, a step at a time."""

import socket
import time

import pytest
from support.hosting import start_solo
from support.mail.post_office import Office, at_table
from support.stand_in import HINT, StandIn
from support.table.serving import until

from pbem.judge.upkeep.timekeeper import Timekeeper
from pbem.settings import Settings
from pbem.store.tokens import tokens_of
from pbem.web.app import make_app
from pbem.web.server import serve_in_background


@pytest.fixture
def red(judge, sit, monkeypatch):
    StandIn(monkeypatch, judge.home.folder)
    start_solo(judge)
    listener = socket.create_server(("127.0.0.1", 0))
    serve_in_background(make_app(judge.home.folder, lambda: None, print), listener)
    with judge.home.transaction() as db:
        return sit(f"http://127.0.0.1:{listener.getsockname()[1]}/play/duel#{tokens_of(db, 'duel')['red']}")


def ask_for_hint(judge, person):
    person.press("#hint")
    until(lambda: Timekeeper(judge, Settings(), time.time).give_hints() or person.has("Play it"))
    return person.settle()


def test_a_hint_is_dropped_changed_and_played_and_then_the_computers_rolls_come_one_by_one(judge, red):
    red.tap("0302", "0301")
    assert ask_for_hint(judge, red).counters["INF1"] == "0303" and "In place of your" in red.text()
    assert red.press("Drop it").counters["INF1"] == "0301"
    assert ask_for_hint(judge, red).press("Change moves").counters["INF1"] == "0303"
    red.press("#undo", "Play it").go_on()
    office = Office(judge)
    assert office.sheets()[0][1].endswith(HINT) and not red.has("#hint")

    at_table(office, "blue", "fire O1 missile at INF1\npause")
    until(lambda: red.has("#skip"))
    assert "is thinking" in red.press("#step-on").text("playback")
    at_table(office, "blue", "fire O1 2 secondary at HVY1\npause")
    until(lambda: "Step 2" in red.text("playback"))
    red.press("#skip")
    at_table(office, "blue", "fire O1 missile at HWZ1")
    until(lambda: red.has("#hint"))
    assert not red.settle().has("#skip") and red.has("Watch")
