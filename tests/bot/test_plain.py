"""The choices that the computer makes in small positions."""

import random

import pytest
from support.bot_positions import first_turn, play, position

from pbem.bot.plain import write_sheet
from pbem.bot.selfplay import play_game
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import check, opening

RAID = """
[[victory]]
winner = "red"
level = "clean getaway"
when = [{ side = "blue", type = "CP", all = "destroyed" }, { side = "red", any = "escaped" }]
"""


def test_an_ogre_prefers_its_objective_to_a_nearer_enemy():
    _, state = first_turn(["O1 MARK-I 0810"], ["CP1 CP 0801", "MSL1 MSL 0818"], more=RAID)
    assert state.units["O1"].hex == "0807"


def test_an_ogre_destroys_its_objective_and_then_escapes():
    game = play_game(position(["O1 MARK-I 0815"], ["CP1 CP 0810", "HWZ1 HWZ 0101"], more=RAID), 1)
    assert game.state.result.level == "clean getaway"


def test_other_units_escape_too():
    game = play_game(
        position(["GEV1 GEV 0815", "LT1 LT 0816"], ["CP1 CP 0810", "T1 TRUCK 0101"], more=RAID), 1
    )
    assert [game.state.units[id].status for id in ("GEV1", "LT1", "T1")] == ["escaped", "escaped", "ok"]


def test_an_unarmed_ogre_rams():
    _, state = first_turn(["O1 MARK-I 0810 main=0 ap=0"], ["HWZ1 HWZ 0808", "CP1 CP 0101"])
    assert state.units["HWZ1"].status == "destroyed"


def test_a_ram_that_slows_the_ogre_shortens_its_path():
    text, state = first_turn(
        ["O1 MARK-III 0810 treads=31 missile=0"], ["HWZ1 HWZ 0809", "CP1 CP 0801"], more=RAID
    )
    assert text.startswith("move O1 0809 0808\n") and state.units["O1"].treads == 30


def test_weak_units_combine_to_reach_the_table():
    ogre = "O1 MARK-I 0810 treads=0 ap=0"
    text, _ = first_turn(["INF1 INF 0809 squads=1", "INF2 INF 0811 squads=1"], [ogre])
    assert "fire INF1, INF2 at O1 main" in text


def test_a_gev_fires_and_backs_off():
    text, state = first_turn(["GEV1 GEV 0804"], ["O1 MARK-III 0810"])
    assert "fire GEV1 at O1" in text
    assert state.board.distance(state.units["GEV1"].hex, "0810") == 5


def test_a_tank_finds_the_way_round_a_wall_of_craters():
    wall = " ".join(f"{column:02}10" for column in range(2, 16))
    assert play_game(position(["HVY1 HVY 0812"], ["CP1 CP 0807"], f'crater = "{wall}"'), 1).state.result


def test_a_slow_unit_goes_round_a_friend_that_cannot_move():
    assert play_game(position(["M1 MHWZ 0820", "CP2 CP 0819"], ["CP1 CP 0801"]), 1).state.result


def test_a_side_with_nothing_to_do_passes():
    assert first_turn(["HWZ1 HWZ 0101"], ["HWZ2 HWZ 1520"])[0] == "pass\n"


@pytest.mark.parametrize(
    "begun",
    [
        "move O1 0809\nmove GEV1 0608",
        "fire O1 main, 2 secondary at O2 main\nfire O1 ap at INF1",
        "second move GEV1 0608",
    ],
)
def test_the_computer_can_finish_a_paused_turn(begun):
    scenario = position(["O1 MARK-V 0810", "GEV1 GEV 0609"], ["O2 MARK-V 0808", "INF1 INF 0811 squads=3"])
    _, paused = play(opening(scenario).state, f"{begun}\npause")
    assert play(paused)[1].to_move == "blue"


@pytest.mark.parametrize("name", ["basic", "advanced"])
def test_a_set_up_spends_the_whole_budget(name):
    state = opening(load_scenario(name)).state
    for seed in range(5):
        result = check(state, "defense", read_sheet(write_sheet(state, "defense", random.Random(seed))))
        assert (result.problems, result.notes) == ((), ())


def test_a_set_up_fits_a_zone_too_small_for_the_budget():
    scenario = read_scenario("""
        rules = "ogre"
        map = { columns = 9, rows = 9 }
        zones = { east = { hexes = "0901 0902 0903" }, west = { columns = "1-2" } }
        [[sides]]
        name = "east"
        [sides.setup]
        armor = 9
        infantry = 4
        zones = ["east"]
        strength_limits = { east = 5 }
        given = [{ type = "CP" }]
        [[sides]]
        name = "west"
        setup = { armor = 4, types = ["MARK-I"], zones = ["west"] }
    """)
    game = play_game(scenario, 1)
    assert game.state.result and not game.refused
    assert game.sheets[0].text.startswith("place MARK-I at")


def test_an_ogre_searches_face_down_counters_for_its_objective():
    blue = ["CP1 CP 0805 camouflaged=true", "D1 DUMMY 0410 camouflaged=true", "T1 TRUCK 1501"]
    assert play_game(position(["O1 MARK-I 0818"], blue, more=RAID), 1).state.result.level == "clean getaway"
