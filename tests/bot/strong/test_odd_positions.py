"""Legal positions that no shipped scenario has. The strong player must still write a whole, legal turn."""

import random

import pytest
from support.bot_positions import play, position
from support.random_positions import random_case
from support.rule_cases import position as case_position

from pbem.bot.strong import player
from pbem.bot.strong.going import going_of
from pbem.bot.strong.turn import TurnPlan
from pbem.game.loading.load import read_scenario
from pbem.judge.memory_game import Table
from pbem.rules.adjudicate import opening, plays
from pbem.rules.engine.dice import RandomDice

RAZE = """
[[victory]]
winner = "red"
level = "a win"
when = [{ side = "blue", type = "ADMIN", all = "destroyed" }]
"""
BLIND_TOWERS = """
rules = "gev"
[map]
columns = 8
rows = 8
[tables.units.TOWER]
range = 0
cost = 1
[[sides]]
name = "red"
setup = { armor = 2, types = ["TOWER"] }
[[sides]]
name = "blue"
units = [{ id = "H1", type = "HVY", at = "0808" }]
"""


def start(*args, **kwargs):
    return opening(position(*args, **kwargs)).state


def written(state):
    sheet = player.compose(state, state.to_move, random.Random(0))
    assert sheet.accepted and not sheet.dropped and plays(sheet.sheet)
    return sheet.text


@pytest.mark.parametrize("seed", range(12))
def test_die_by_die_every_turn_of_a_random_position_ends(seed):
    rng = random.Random(seed)
    case = random_case(rng, "gev" if seed % 3 else "ogre", secrets=seed % 3 == 2)
    table, steps = Table(case_position(case), RandomDice(rng)), 0
    while (side := table.state.to_move) and table.state.turn < 3:
        step = player.compose(table.view(side), side, rng, die_by_die=True)
        assert table.play(step.sheet).check.accepted and (steps := steps + 1) < 100


def test_two_ogres_do_not_count_on_the_same_squads():
    ogres = [f"O{n} MARK-V {hex} main=0 secondary=0 missile=0 ap=1" for n, hex in enumerate(("0504", "0506"))]
    assert "0505 0505" in written(start(ogres, ["I1 INF 0505 squads=3"]))


def test_an_ogre_does_not_lose_its_move_to_a_gev_that_it_may_not_ram():
    ogre = "O1 MARK-III 0504 main=0 secondary=0 missile=0"
    state = start([ogre], ["G1 GEV 0505", "H1 HVY 0512"], options=["peters-size", "peters-skimmers"])
    assert "0505" not in written(state)


def test_missiles_with_no_attack_strength():
    harmless = f"{RAZE}[tables.weapons.missile]\nattack = 0"
    assert "move O1" in written(
        start(["O1 MARK-V 0518"], ["A1 ADMIN 0501", "H1 HVY 1501"], more=harmless, rules="gev")
    )


def test_a_budget_that_buys_only_what_is_worthless():
    assert "TOWER" in written(opening(read_scenario(BLIND_TOWERS)).state)


def test_a_standing_order_is_given_once_and_never_takes_the_place_of_a_turn(monkeypatch):
    state = start(["H1 HVY 0101 camouflaged=true"], ["M1 MC 1520"], rules="gev", options=["camouflage"])
    monkeypatch.setattr(TurnPlan, "orders", lambda _: ["move NOBODY 0102"])
    assert player.write_sheet(state, "red", random.Random(0)) == "standing intercept all\npass\n"
    _, state = play(state, "standing intercept all\nstanding intercept H1 none")
    assert player.write_sheet(state, "red", random.Random(0)) == "pass\n"


def test_the_going_does_not_depend_on_the_unit_that_first_asked():
    state = start(["G1 GEV 0505"], ["H1 HVY 1520"], 'water = "0507"', rules="gev", options=["peters-water"])
    _, state = play(state, "move G1 0506\npause")
    assert "0507" in going_of(state, state.units["G1"]).ways("0506", 4)
