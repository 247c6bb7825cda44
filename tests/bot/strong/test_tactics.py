"""What the strong player does with the G.E.V. rules, each in a position where one choice is plainly right."""

import random

import pytest

from pbem.bot.strong import player
from pbem.game import events as ev
from pbem.game.loading.load import read_scenario
from pbem.rules.adjudicate import adjudicate, opening
from pbem.rules.engine.dice import RandomDice

POSITION = """
rules = "gev"
options = ["terrain-damage"]
[map]
columns = 15
rows = 22
{ground}
[[sides]]
name = "us"
units = [{ours}]
{more}
[[sides]]
name = "them"
units = [{theirs}]
[[victory]]
winner = "us"
level = "a win"
when = [{aim}]
"""
AHEAD = '{ side = "us", lead = 1 }'
POST = '{ side = "them", type = "CP", all = "destroyed" }'


def units(text):
    """`HVY1 0101 disabled=true; INF1 0102` as a list in TOML."""
    rows = (row.split() for row in text.split(";"))
    tables = (
        [f'id="{id}"', f'type="{id.rstrip("0123456789")}"', f'at="{at}"', *keys] for id, at, *keys in rows
    )
    return ", ".join(f"{{ {', '.join(keys)} }}" for keys in tables)


def position(ours, theirs, ground="", aim=AHEAD, more=""):
    text = POSITION.format(ours=units(ours), theirs=units(theirs), ground=ground, aim=aim, more=more)
    return opening(read_scenario(text), RandomDice(random.Random(0))).state


def play(state, die_by_die=False):
    written = player.compose(state, "us", random.Random(0), die_by_die=die_by_die)
    assert written.accepted and not written.dropped
    return written.text, adjudicate(state, "us", written.sheet, RandomDice(random.Random(0)))


def test_a_gev_fires_and_then_gets_out_of_reach():
    text, ruling = play(position("GEV1 0812", "INF1 0806 squads=2"))
    assert "fire GEV1 at INF1" in text
    assert ruling.state.board.distance(ruling.state.units["GEV1"].hex, "0806") > 3


def test_a_lone_tank_waits_outside_a_stronger_enemys_reach():
    text, ruling = play(position("LT1 0813", "HVY1 0805; HVY2 0705; HVY3 0905"))
    assert "fire" not in text
    assert ruling.state.board.distance(ruling.state.units["LT1"].hex, "0805") == 6


def test_a_stronger_force_that_is_not_winning_walks_into_range():
    ours = "; ".join(f"LT{column} {column:02}12" for column in range(5, 11))
    _, ruling = play(position(ours, "HVY1 0805; INF1 0805 squads=3"))
    gaps = [ruling.state.board.distance(unit.hex, "0805") for unit in ruling.state.force("us")]
    assert sum(gap <= 5 for gap in gaps) >= 4


def test_infantry_fires_from_the_town():
    text, ruling = play(position("INF1 0809 squads=3", "HVY1 0806; HVY2 0803", 'town = "0807"'))
    assert ruling.state.units["INF1"].hex == "0807" and "fire INF1 at HVY1" in text


def test_a_tank_takes_the_road():
    road = " ".join(f"08{row:02}" for row in range(1, 23))
    _, ruling = play(position("HVY1 0820", "CP1 0801", f'roads = ["{road}"]', POST))
    assert ruling.state.units["HVY1"].hex == "0816"


@pytest.mark.parametrize(
    ("foe", "overruns"),
    [("LT1 0808 disabled=true", True), ("INF1 0808 squads=3", False)],
)
def test_only_an_overrun_that_pays_is_made(foe, overruns):
    text, _ = play(position("HVY1 0810; HVY2 0710", foe))
    assert ("overrun" in text) == overruns


def test_infantry_rides_on_a_long_march():
    _, ruling = play(position("HVY1 0820; LT1 0820; INF1 0820 squads=2", "HVY2 0801"))
    riders = [unit for unit in ruling.state.force("us") if unit.squads]
    assert {unit.riding for unit in riders} == {"HVY1", "LT1"}
    assert all(ruling.state.board.distance(unit.hex, "0820") == 3 for unit in riders)


def test_riders_get_off_a_tank_near_the_enemy():
    text, _ = play(position('HVY1 0810; INF1 0810 riding="HVY1"', "LT1 0805"))
    assert "dismount INF1" in text


def test_a_cruise_missile_flies_round_the_guns():
    _, ruling = play(position("MC1 0821", "CP1 0802; MSL1 0811; MSL2 0711", aim=POST))
    assert not any(isinstance(event, ev.Intercepted) for event in ruling.events)
    assert ruling.state.units["CP1"].fate == "destroyed"


@pytest.mark.parametrize(("foe", "given"), [("MC1 0801", True), ("HVY1 0801", False)])
def test_face_down_units_are_told_to_fire_at_missiles(foe, given):
    text, ruling = play(position("LASER1 0820 camouflaged=true", foe))
    assert ("standing intercept all" in text) == given
    assert ruling.state.to_move == "them"


def test_a_side_that_has_won_leaves_before_a_stronger_enemy():
    state = position("GEV1 0820", "HVY1 0805; HVY2 0705", more='escape = ["south"]')
    assert play(state)[1].state.units["GEV1"].fate is None
    state.points["us"] = 20
    assert play(state)[1].state.result.winner == "us"


def test_a_train_runs_to_its_goal_and_stops_short_of_a_cut():
    rails = " ".join(f"08{row:02}" for row in range(1, 23))
    state = position(
        'TRAIN1 0803 rear="0802" speed="4/5"',
        "CP1 0122",
        f'rails = ["{rails}"]\ncut = "0816"',
        '{ side = "us", type = "TRAIN", reached = "0814", none = "destroyed" }',
        'escape = ["south"]\nplays_on = "train"',
    )
    dice = RandomDice(random.Random(0))
    while not state.result and state.turn < 8:
        sheet = player.compose(state, state.to_move, random.Random(0)).sheet
        state = adjudicate(state, state.to_move, sheet, dice).state
    assert state.units["TRAIN1"].hex in ("0814", "0815")


def test_die_by_die_each_step_makes_one_attack_and_none_is_at_a_wreck():
    state, attacks = position("MSL1 0810; MSL2 0710; MSL3 0910; GEV1 0811", "LT1 0806; LT2 0606; LT3 1006"), 0
    while state.to_move == "us":
        text, ruling = play(state, die_by_die=True)
        assert text.count("fire") <= 1 and "else" not in text
        made = sum(isinstance(event, ev.Attacked) and event.kind == "fire" for event in ruling.events)
        assert made == text.count("fire")
        state, attacks = ruling.state, attacks + made
    assert attacks >= 3
