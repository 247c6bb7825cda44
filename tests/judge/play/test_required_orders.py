"""No turn is stranded because a bare `pass` would be refused."""

import pytest
from support.hosting import PLAYERS, refusal
from support.mail.post_office import DAY, Office

from pbem.bot.strong import player
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.policy.terms import read_terms
from pbem.judge.verify.transcript import verify
from pbem.report import maps

LINE = """
rules = "gev"
[map]
columns = 10
rows = 10
rails = [{rails}]
[[sides]]
name = "red"
units = [{{ id = "TRAIN1", type = "TRAIN", at = "0503", rear = "0502", speed = "4/5" }}]
[[sides]]
name = "blue"
units = [{{ id = "HVY1", type = "HVY", at = "0101" }}]
"""
DEAD_END = '"0501 0502 0503 0504 0505"'
BRANCH = f'{DEAD_END}, "0504 0604 0705 0805 0906"'


@pytest.fixture(params=["passes", "fails"])
def computer(request, monkeypatch):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    monkeypatch.setattr(player, "write_sheet", lambda *_: "pass" if request.param == "passes" else 1 / 0)


@pytest.mark.parametrize(("rails", "status"), [(DEAD_END, "destroyed"), (BRANCH, "ok")])
def test_a_train_gets_a_path_at_a_deadline(judge, computer, rails, status):
    office = Office(judge)
    game = judge.new_game(
        "duel", read_scenario(LINE.format(rails=rails)), PLAYERS, read_terms("1d", "pass", "0")
    )
    assert refusal(judge, game, "red", "pass")[0].rule == "9.024"
    office.post()
    office.wait(2 * DAY)
    assert office.game.state.units["TRAIN1"].status == status and office.verified().sheets == 1


def test_the_command_post_is_placed(judge, computer):
    game = judge.new_game("duel", load_scenario("basic"), {"ogre": PLAYERS["red"], "defense": "bot:plain"})
    assert game.state.to_move == "ogre" and verify(judge.export(game)).ok
