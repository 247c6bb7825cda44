"""Hints at the table: a request only notes the wish, and the second process thinks."""

import time

import pytest
from support.hosting import start, start_solo
from support.stand_in import HINT, StandIn

from pbem.judge.upkeep.timekeeper import Timekeeper
from pbem.settings import Settings
from pbem.store.tokens import tokens_of
from pbem.web.app import make_app

LINES = HINT.splitlines()


class RedSeat:
    def __init__(self, judge):
        self._judge, self._client = (
            judge,
            make_app(judge.home.folder, lambda: None, pytest.fail).test_client(),
        )
        with judge.home.transaction() as db:
            self._headers = {"Authorization": f"Bearer {tokens_of(db, 'duel')['red']}"}

    def post(self, route, **body):
        body = {"head": self._judge.open("duel").head} | body
        return self._client.post(f"/api/games/duel/{route}", json=body, headers=self._headers)

    def think(self):
        assert not Timekeeper(self._judge, Settings(), time.time).give_hints()


@pytest.fixture
def computer(judge, monkeypatch):
    yield (computer := StandIn(monkeypatch, judge.home.folder))
    assert not computer.found_it_locked


@pytest.fixture
def red(judge):
    start_solo(judge)
    return RedSeat(judge)


def test_no_request_thinks_and_a_hint_is_thought_out_once(red, computer):
    assert [red.post("hint").status_code for _ in range(2)] == [202, 202] and not computer.calls
    red.think()
    assert red.post("hint").json == red.post("hint").json == {"hint": LINES}
    red.think()
    assert red.post("submit", orders=HINT).status_code == 200 and len(computer.calls) == 1
    assert "It is the turn of blue" in red.post("hint").json["error"]


def test_it_goes_on_from_unsent_moves_and_the_newest_wish_wins(red, computer):
    computer.sheets["red"], begun = LINES[1], ["move INF1 0301"]
    computer.meanwhile = lambda: red.post("hint", lines=begun)
    red.post("hint")
    red.think()
    assert red.post("hint", lines=begun).status_code == 202
    red.think()
    assert red.post("hint", lines=begun).json == {"hint": [*begun, LINES[1]]}


def test_it_is_refused_against_a_person(judge):
    start(judge)
    reply = RedSeat(judge).post("hint")
    assert reply.status_code == 422 and "blue is played by a person" in reply.json["error"]


def test_a_failure_ends_the_wait(red, computer):
    del computer.sheets["red"]
    red.post("hint")
    red.think()
    assert "no legal orders" in red.post("hint").json["error"]


def test_the_panel_draws_the_hint_and_each_button_replaces_the_draft(red):
    answer = red.post("choices", lines=["move INF1 0301"], pick=["hint", *LINES]).json
    assert sorted(path.get("kind", "move") for path in answer["paths"]) == ["move", "shot", "shot"]
    assert answer["main"] == {"label": "Play it", "add": LINES, "drop": [0], "sends": "turn"}
    assert answer["end"] == {"label": "Drop it"}
    changes = {one["label"]: one["add"] for one in answer["blocks"][0]["choices"]}
    assert changes == {"Change moves": LINES[:1], "Change attacks": LINES}
    assert not red.post("choices", pick=["hint", "move NOBODY 0101"]).json["main"]
