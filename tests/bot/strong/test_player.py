"""The strong player: legal, reproducible, and sharp at the kill on the Ogre map."""

import os
import random
import subprocess
import sys

import pytest
from support.self_played import assert_sound

from pbem.bot import plain
from pbem.bot.selfplay import play_game
from pbem.bot.strong import player, search
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.judge import Judge
from pbem.judge.play.computer import computer_sheet
from pbem.rules.adjudicate import adjudicate, opening
from pbem.rules.engine.dice import RandomDice

BOTH = ("ogre", "defense")
POSITION = """
rules = "ogre"
[map]
columns = 11
rows = 22
{ground}
[[sides]]
name = "{first[0]}"
units = [{first[1]}]
[[sides]]
name = "{second[0]}"
units = [{second[1]}]
[[victory]]
winner = "ogre"
level = "Ogre victory"
when = [{{ side = "defense", type = "CP", all = "destroyed" }}]
"""


def start(scenario):
    return opening(scenario, RandomDice(random.Random(0))).state


def position(mover, ogre, defenders, ground=""):
    counters = [f'{{ id = "{id}", type = "{id.rstrip("0123456789")}", at = "{at}" }}' for id, at in defenders]
    sides = {
        "ogre": f'{{ id = "O1", type = "MARK-III", {ogre} }}',
        "defense": ", ".join(['{ id = "CP1", type = "CP", at = "0601" }', *counters]),
    }
    first, second = sorted(sides.items(), key=lambda side: side[0] != mover)
    return start(read_scenario(POSITION.format(first=first, second=second, ground=ground)))


def turn(state):
    written = player.compose(state, state.to_move, random.Random(0))
    assert written.accepted and not written.dropped
    return written.text, adjudicate(state, state.to_move, written.sheet, RandomDice(random.Random(0))).state


@pytest.mark.parametrize("name", ["basic", "advanced"])
def test_games_finish_and_break_no_invariant(name):
    game = play_game(load_scenario(name), 1, strong=BOTH)
    assert_sound(game)
    assert game.state.result and not game.dropped


def test_a_seed_fixes_the_game_and_only_the_strong_side_changes():
    def sheets(*strong):
        return [sheet.text for sheet in play_game(load_scenario("basic"), 2, 3, strong).sheets]

    assert sheets(*BOTH) == sheets(*BOTH)
    as_ogre, as_plain = sheets("ogre"), sheets()
    assert as_ogre[0] == as_plain[0] and as_ogre != as_plain


def test_a_game_does_not_depend_on_the_order_of_sets():
    script = (
        "from pbem.bot.selfplay import play_game; from pbem.game.loading.load import load_scenario;"
        "print(*(s.text for s in play_game(load_scenario('raid'), 0, 3, ('attacker', 'defender')).sheets))"
    )
    runs = (
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        for seed in "12"
    )
    first, second = (run.stdout for run in runs)
    assert b"fire" in first and first == second


@pytest.mark.parametrize(
    "ogre",
    [
        'at = "0609"',
        'at = "0607", missile = 0',
        'at = "0605", missile = 0, main = 0, secondary = 0',
        'at = "0604", missile = 0, main = 0, secondary = 0, ap = 0',
    ],
)
def test_the_ogre_never_misses_a_chance_at_the_command_post(ogre):
    _, after = turn(position("ogre", ogre, [("HVY1", "0707"), ("HWZ1", "0406"), ("INF1", "0503")]))
    assert after.units["CP1"].fate == "destroyed"


def test_the_ogre_keeps_out_of_a_howitzers_range_as_it_advances():
    state = position("ogre", 'at = "0915", missile = 0', [("HWZ1", "0110")])
    _, after = turn(state)
    hex = after.units["O1"].hex
    assert state.board.distance(hex, "0601") < state.board.distance("0915", "0601")
    assert state.board.distance(hex, "0110") > 8


@pytest.mark.parametrize(("foe", "fired"), [("LT1", False), ("HWZ1", True)])
def test_the_ogre_keeps_its_missiles_from_all_but_a_howitzer(foe, fired):
    text, _ = turn(position("ogre", 'at = "0618", main = 0, secondary = 0', [(foe, "0611")]))
    assert ("missile" in text) == fired


def test_a_search_that_runs_out_of_nodes_still_gives_a_legal_turn(monkeypatch):
    monkeypatch.setattr(search, "MOST_NODES", 0)
    _, after = turn(position("defense", 'at = "0606"', [("LT1", "0602"), ("GEV1", "0402")]))
    assert after.to_move == "ogre" and after.units["LT1"].hex != "0602"


def test_a_walled_in_command_post_is_no_fault():
    state = position("ogre", 'at = "0615"', [], 'crater = "0501 0502 0602 0701 0702"')
    _, after = turn(state)
    assert state.board.distance(after.units["O1"].hex, "0601") == 11


@pytest.mark.parametrize(
    ("ogre", "tanks", "fires"),
    [
        ("0617", "0610", False),
        ("0617", "0412 0413 0512 0513 0612 0613 0712 0713 0813", True),
        ("0606", "0602", True),
    ],
)
def test_tanks_strike_when_they_can_reach_the_ogre(ogre, tanks, fires):
    defenders = [(f"LT{number}", hex) for number, hex in enumerate(tanks.split(), 1)]
    text, _ = turn(position("defense", f'at = "{ogre}"', defenders))
    assert ("fire" in text) == fires


def test_the_defense_shoots_the_one_weapon_that_could_reach_the_command_post():
    text, _ = turn(position("defense", 'at = "0609", missile = 1', [("HVY1", "0707")]))
    assert "fire HVY1 at O1 missile" in text


@pytest.mark.parametrize(("address", "writer"), [("bot", player), ("bot:plain", plain), ("BOT:Plain", plain)])
def test_the_address_chooses_the_player(tmp_path, monkeypatch, address, writer):
    with Judge(tmp_path) as judge:
        game = judge.new_game("solo", load_scenario("basic"), {"ogre": address, "defense": "me@example.org"})
        for module in (plain, player):
            monkeypatch.setattr(module, "write_sheet", lambda *_, name=module.__name__: f"say {name}")
        assert writer.__name__ in computer_sheet(game, "ogre").text
