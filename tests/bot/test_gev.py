"""The computer's choices under the G.E.V. rules."""

import random

import pytest
from msgspec.structs import replace
from support.bot_positions import first_turn, play, position

from pbem.bot import plain
from pbem.bot.selfplay import play_game
from pbem.game.loading.load import load_scenario
from pbem.rules.adjudicate import opening

POINTS = '[[victory]]\nwinner = "red"\nlevel = "ahead"\nwhen = [{ side = "red", lead = 1 }]\n'
DEMOLITION = ("terrain-damage", "bridge-damage")
RAILS = f'rails = ["{" ".join(f"08{row:02}" for row in range(1, 21))}"]'
RIVER = f'water = "{" ".join(f"{column:02}10" for column in range(1, 16))}"'
FAR_OFF = "HWZ9 HWZ 1501"


def gev(*args, **kwargs):
    return position(*args, rules="gev", **kwargs)


def turn(*args, **kwargs):
    return first_turn(*args, rules="gev", **kwargs)


def award(feat, more=""):
    return f'{POINTS}[[awards]]\nside = "red"\nfeat = "{feat}"\npoints = 8\n{more}\n'


def train(speed, at="0803", rear="0802"):
    return f'TRAIN1 TRAIN {at} rear="{rear}" speed="{speed}"'


def test_a_tank_goes_round_by_the_bridge():
    game = play_game(gev(["HVY1 HVY 0213"], ["CP1 CP 0205"], RIVER + '\nroads = ["1309 1310 1311"]'), 1)
    assert game.state.result.winner == "red" and game.state.turn < 12


def test_a_gev_risks_a_forest_that_it_cannot_go_round():
    game = play_game(gev(["GEV1 GEV 0815"], ["CP1 CP 0803"], RIVER.replace("water", "forest")), 1)
    assert game.state.units["CP1"].status == "destroyed"


def test_a_unit_runs_for_the_exit_that_scores():
    game = play_game(gev(["GEV1 GEV 0808"], ["CP1 CP 0801"], more=award("escape", 'edge = "south"')), 1)
    assert game.state.points["red"] >= 8 and game.state.units["GEV1"].status == "escaped"


def test_a_raider_cuts_rails_by_standing_on_them():
    _, state = turn(["GEV1 GEV 0515"], [FAR_OFF], RAILS, award("rail"), options=DEMOLITION)
    assert state.points["red"] == 8


def test_a_truck_is_evacuated_when_points_count():
    _, state = turn(["HT1 HT 0818", "HWZ1 HWZ 0120"], [FAR_OFF], more=POINTS)
    assert state.units["HT1"].status == "escaped"


def test_an_outmatched_side_withdraws():
    _, state = turn(["LT1 LT 0819"], ["O1 MARK-V 0801"], more=POINTS)
    assert state.units["LT1"].status == "escaped"


@pytest.mark.parametrize(("foe", "overruns"), [("T1 TRUCK 0808", True), ("INF1 INF 0808 squads=3", False)])
def test_it_overruns_only_when_that_is_cheap(foe, overruns):
    text, _ = turn(["HVY1 HVY 0810"], [foe, FAR_OFF])
    assert ("overrun 0808 with HVY1" in text) == overruns


def test_it_spills_no_fire_on_friends():
    text, _ = turn(["HWZ1 HWZ 0815", "CP1 CP 0810"], ["HVY1 HVY 0810"])
    assert text == "pass\n"


@pytest.mark.parametrize(("board", "fires"), [("", True), ('forest = "0810"', False)])
def test_a_laser_fires_along_a_clear_line(board, fires):
    text, _ = turn(["L1 LASER 0820"], ["GEV1 GEV 0801"], board)
    assert ("fire L1 at GEV1" in text) == fires


@pytest.mark.parametrize(("friend", "launches"), [("0120", True), ("0805", False)])
def test_a_cruise_missile_is_kept_clear_of_friends(friend, launches):
    text, _ = turn(["MC1 MC 0820", f"CP1 CP {friend}"], [f"HVY{n} HVY 080{n}" for n in (1, 2, 3)])
    assert ("launch MC1 at" in text) == launches


def test_a_train_speeds_up_and_escapes():
    game = play_game(gev([train("0/1")], ["CP1 CP 0101"], RAILS), 1)
    assert [unit.status for unit in game.state.units.values() if unit.type == "TRAIN"] == ["escaped"] * 2
    assert game.state.turn <= 6


def test_a_train_stops_short_of_cut_rails():
    game = play_game(gev([train("4/5")], ["CP1 CP 0101"], RAILS + '\ncut = "0811"'), 1, turn_limit=5)
    assert (game.state.units["TRAIN1"].hex, game.state.units["TRAIN1"].speed) == ("0809", 0)


def test_a_train_backs_away_from_cut_rails():
    game = play_game(gev([train("2/3", "0815", "0816")], ["CP1 CP 0101"], RAILS + '\ncut = "0811"'), 1)
    assert [unit.status for unit in game.state.units.values() if unit.type == "TRAIN"] == ["escaped"] * 2


def test_a_train_that_cannot_stop_still_gets_a_legal_order():
    _, state = turn([train("6/7")], ["CP1 CP 0101"], RAILS + '\ncut = "0806"')
    assert state.units["TRAIN1"].status == "destroyed"


def test_the_track_is_cut_ahead_of_a_hunted_train():
    bounty = award("destroyed", 'type = "TRAIN"')
    text, _ = turn(["GEV1 GEV 0518"], [train("4/5")], RAILS, bounty, options=DEMOLITION)
    assert "fire GEV1 at road 08" in text


def test_a_turn_that_stops_for_the_uncovering_is_finished():
    game = play_game(load_scenario("breakthrough"), 1, turn_limit=1)
    assert [sheet.side for sheet in game.sheets] == ["defender", "attacker", "attacker", "defender"]
    assert {line.split()[0] for line in game.sheets[1].text.splitlines()} == {"move"}


def test_sides_that_cannot_get_at_each_other_withdraw():
    game = play_game(gev(["HVY1 HVY 0818"], ["HVY2 HVY 0801"], RIVER + '\ncrater = "0809 0811"', POINTS), 1)
    assert game.state.result and game.state.turn < 40


def test_a_stand_off_ends_in_a_ceasefire_where_one_is_allowed():
    scenario = position(["HWZ1 HWZ 0101"], ["HWZ2 HWZ 1520"])
    game = play_game(replace(scenario, ceasefire=2), 1)
    assert (game.state.result.level, game.state.turn) == ("draw", 2)


def test_with_no_other_way_out_the_side_that_is_behind_resigns():
    scenario = position(["HWZ1 HWZ 0101"], ["HWZ2 HWZ 1520", "CP1 CP 0102 points=5"])
    game = play_game(scenario, 1)
    assert (game.sheets[-1].side, game.sheets[-1].text) == ("blue", "resign autoplay\n")


def test_it_never_resigns_unless_it_is_told_the_game():
    state = opening(position(["HWZ1 HWZ 0101"], ["HWZ2 HWZ 1520"])).state
    for _ in range(100):
        text, state = play(state)
        assert text == "pass\n"


def test_a_line_that_the_rules_refuse_is_left_out_and_counted(monkeypatch):
    monkeypatch.setattr(plain, "launch_orders", lambda goals: ["launch HWZ1 at 0101"])
    state = opening(gev(["HWZ1 HWZ 0810"], ["HVY1 HVY 0805"])).state
    written = plain.compose(state, "red", random.Random(1))
    assert (written.text, written.accepted, len(written.dropped)) == ("fire HWZ1 at HVY1\n", True, 1)


def test_the_train_brakes_for_an_armed_enemy_on_the_line():
    text, state = turn([train("2/3")], ["HWZ1 HWZ 0807"], RAILS)
    assert "speed TRAIN1 0/1" in text and state.units["TRAIN1"].hex == "0805"


def test_an_ogre_does_not_try_to_ram_under_water():
    _, state = turn(["O1 MARK-III 0505"], ["O2 MARK-I 0506"], 'water = "0506"', options=["ramming"])
    assert state.units["O1"].treads == 45
