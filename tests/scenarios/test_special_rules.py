"""Uncovering, arrivals, alerts, awards and endings, played in the shipped scenarios."""

import pytest
from msgspec.structs import replace
from support.stage_edits import edit, put, wipe_out
from support.staging import Stage

from pbem.game import events as ev

POSTS = "place CP at 0101\nplace MCP at 2301"


def test_the_first_move_uncovers_the_defense_and_stops_before_fire():
    stage = Stage("breakthrough").set_up(defender="place HVY at 0101\nplace HWZ at 0102")
    assert {unit.type for unit in stage.view("attacker").enemies("attacker")} == {"UNKNOWN"}
    notes = stage.send("move GEV1 0222\nsecond move GEV1 0322").notes
    assert any("Line 2 will not be played yet" in note for note in notes)
    assert (stage.state.to_move, stage.state.phase, stage.state.units["GEV1"].hex) == (
        "attacker",
        "fire",
        "0222",
    )
    assert {unit.type for unit in stage.view("attacker").enemies("attacker")} == {"HVY", "HWZ"}
    stage.send("second move GEV1 0322")
    assert stage.state.to_move == "defender"


@pytest.mark.parametrize(
    ("id", "unit", "turn", "points"),
    [
        *(("breakthrough", "GEV1", turn, points) for turn, points in ((8, 8), (9, 5), (10, 5), (11, 3))),
        *(
            ("breakthrough-ogre", "O1", turn, points)
            for turn, points in ((5, 60), (6, 60), (7, 45), (8, 30), (9, 15), (10, 0))
        ),
    ],
)
def test_an_exit_scores_by_its_turn(id, unit, turn, points):
    stage = Stage(id).set_up(defender="place HVY at 0101").until(turn, "attacker")
    put(stage, unit, "1201")
    put(stage, "GEV2", "0222")
    stage.send(f"move {unit} off\nmove GEV2 off")
    assert stage.state.points["attacker"] == points


def test_an_attacker_with_no_enemy_left_plays_on_or_stops():
    stage = Stage("breakthrough").set_up(defender="place HVY at 0101").until(2, "attacker")
    wipe_out(stage, "defender")
    stage.send("pass")
    assert (stage.state.result, stage.state.turn, stage.state.to_move) == (None, 3, "attacker")
    stage.send("ceasefire")
    assert stage.state.result.level == "no clear victor"


def test_reinforcements_are_rolled_at_the_start_of_the_turn_and_keep_to_their_gate():
    stage = Stage("raid").set_up(defender=POSTS)
    stage.send("pass", dice="2 4")
    assert [(unit.id, unit.gate) for unit in stage.state.force("defender") if not unit.hex] == [
        ("LT1", "0401"),
        ("LT2", "0401"),
    ]
    assert "enters the map at 0401" in stage.refusal("move LT1 0501")
    stage.send("move LT1 0401 0402 0403 0404")  # the road bonus
    put(stage, "GEV1", "0401")
    stage.send("pass", dice="6 6")
    assert "at 0401, 0301 or 0501" in stage.refusal("move LT2 0601")
    stage.send("move LT2 0501\nmove INF1 1201")
    assert stage.state.units["INF1"].squads == 3


@pytest.mark.parametrize(
    ("id", "counts"),
    [
        ("raid", [1, 1, 1, 1]),
        ("raid-advanced", [1, 2, 1, 2]),
        ("raid-ogre", [2] * 4),
        ("recon-in-force", [0, 0, 0, 1]),
    ],
)
def test_how_many_reinforcements_come(id, counts):
    stage, seen = Stage(id).set_up(), []
    for turn in range(1, 5):
        stage.until(turn, "defender")
        seen.append(sum(isinstance(event, ev.ReinforcementRolled) for event in stage.events) - sum(seen))
    assert seen == counts


def test_a_raid_scores_for_towns_bridges_rails_and_posts():
    stage = Stage("raid").set_up(defender=POSTS).until(2, "attacker")
    for id, hex in {
        "GEV1": "0405",
        "GEV2": "0405",
        "GEV3": "2114",
        "GEV4": "0209",
        "GEV5": "2201",
        "GEV6": "0704",
    }.items():
        put(stage, id, hex)
    totals = []
    for order, dice in (
        ("fire GEV1 at terrain 0404", "5"),
        ("fire GEV2 at terrain 0404", "5"),
        ("fire GEV3 at bridge 2013", ""),
        ("fire GEV4 at road 0209", ""),
        ("fire GEV5 at 2301", "6"),
    ):
        stage.send(f"{order}\npause", dice)
        totals.append(stage.state.points["attacker"])
    assert totals == [3, 8, 16, 18, 33]


def test_a_mobile_command_post_may_not_escape():
    stage = Stage("raid").set_up(defender=POSTS).until(1, "defender")
    assert "MCP may not" in stage.refusal("move MCP off")


def test_the_northern_map_waits_for_turn_3_and_its_trucks_for_an_alert():
    stage = Stage("recon-in-force").set_up().until(2, "defender")
    guard = next(unit for unit in stage.state.at("S1-0711") if stage.state.type_of(unit).move)
    assert "before turn 3" in stage.refusal(f"move {guard.id} S1-0712")
    asleep = [unit.id for unit in stage.state.force("defender") if unit.asleep]
    assert len(asleep) == 19
    stage.until(3, "defender")
    assert "not been alerted" in stage.refusal(f"move {asleep[0]} to S1-0101")
    stage.send(f"move {guard.id} S1-0712\nstanding alert {asleep[-1]}")
    stage.send("pass", dice="1 2 3 4 5 6 2 2 2 2")
    assert [id for id in asleep if not stage.state.units[id].asleep] == [asleep[-1]]
    assert sum(isinstance(event, ev.AlertRolled) for event in stage.events) == 10


def train_game():
    return Stage("the-train").set_up(defender="place HVY at 0101\nschedule TRAIN1 turn 5")


def test_the_train_comes_on_its_secret_turn_and_no_other():
    stage = train_game().until(4, "defender")
    assert "before turn 5" in stage.refusal("move TRAIN1 0109")
    assert stage.view("attacker").units["TRAIN1"].due == 4
    stage.until(5, "defender")
    assert ev.Unsealed("TRAIN1") in stage.briefing("attacker").chapters[-1].events
    assert "must enter this turn" in stage.refusal("pass")
    stage.send("move TRAIN1 0109 to 0707\nspeed TRAIN1 6/7")
    assert [stage.state.units[half].hex for half in ("TRAIN1", "TRAIN1 rear")] == ["0707", "0607"]


def test_the_second_wave_enters_on_turn_2_in_its_corner():
    stage = train_game()
    late = next(unit.id for unit in stage.state.force("attacker") if not unit.hex)
    assert "before turn 2" in stage.refusal(f"move {late} 2222")
    stage.until(2, "attacker")
    assert "south and east of the river" in stage.refusal(f"move {late} 0222")
    stage.send(f"move {late} 2222")


def test_the_train_runs_on_alone_and_scores_for_each_half():
    stage = train_game().until(5, "defender")
    wipe_out(stage, "attacker")
    stage.send("speed TRAIN1 6/7\nmove TRAIN1 0109 to 0707")
    while not stage.state.result:
        stage.send("pass")
    assert (stage.state.points["defender"], stage.state.result.level) == (30, "marginal defender victory")


def test_a_train_cut_off_on_both_sides_is_stranded():
    stage = train_game().until(5, "defender")
    stage.send("speed TRAIN1 2/3\nmove TRAIN1 0109 0209 0309")
    edit(stage, ev.TerrainChanged("0109", "cut"), ev.TerrainChanged("0907", "cut"))
    wipe_out(stage, "attacker")
    stage.send("pass")
    assert (stage.state.points["attacker"], stage.state.result.level) == (20, "marginal attacker victory")


def test_only_the_defender_pays_for_dropping_the_river_bridge():
    for side, unit, points in (("attacker", "HVY1", 0), ("defender", "HVY99", -12)):
        stage = train_game().until(1, side)
        edit(stage, ev.Placed(replace(stage.state.units["HVY1"], id=unit, side=side, hex="1913")))
        stage.send(f"fire {unit} at bridge 2013")
        assert stage.state.points == {"attacker": 0, "defender": points}


def test_the_last_train_leaves_on_turn_9_and_is_away_on_turn_11():
    stage = Stage("last-train-out").set_up().until(8, "defender")
    assert "before turn 9" in stage.refusal("speed TRAIN1 2/3")
    stage.until(9, "defender").send("move TRAIN1 2104\nspeed TRAIN1 2/3")
    stage.until(10, "defender").send("move TRAIN1 2105 2106 2206\nspeed TRAIN1 4/5")
    stage.until(11, "defender").send("move TRAIN1 2307 off")
    assert stage.state.result.level == "decisive defender victory"


def truce():
    return Stage("ceasefire-collapse").set_up(
        red="place CP at 0101 0102\nplace HWZ at 0105\nplace HVY at 0103",
        blue="place CP at 2301 2302\nplace HVY at 2303",
    )


def test_a_ceasefire_needs_three_quiet_turns_each_and_both_sides():
    stage = truce()
    stage.send("fire HWZ1 at road 0204", "1")
    for _ in range(5):
        stage.send("ceasefire")
        assert not stage.state.result
    stage.send("pass")
    stage.send("ceasefire")
    assert not stage.state.result
    stage.send("ceasefire")
    assert stage.state.result.level == "no clear winner"
    assert "cannot be ended by a ceasefire" in Stage("basic").set_up().refusal("ceasefire")


def test_both_towns_are_worth_15_and_the_last_side_holds_the_map():
    stage = truce()
    put(stage, "HWZ1", "1717")
    put(stage, "HVY1", "1817")
    stage.send("fire HWZ1 at terrain 1718\npause", "6")
    assert stage.state.points["red"] == 5
    stage.send("fire HVY1 at terrain 1818\npause", "6")
    assert stage.state.points["red"] == 15
    wipe_out(stage, "blue", but=("CP102",))
    stage.send("pass")
    assert (stage.state.points["red"], stage.state.result.level) == (15 + 2 * 15 + 15, "decisive red victory")


@pytest.mark.parametrize(("turn", "points"), [(5, 35), (6, 20), (8, 20), (9, 5), (10, 5), (11, 0)])
def test_the_strongpoint_is_worth_less_each_turn(turn, points):
    stage = Stage("nuts").set_up(
        defender="place STRONGPOINT at 0911\nplace HVY at 0910", attacker="place HVY at 0122"
    )
    stage.until(turn, "attacker")
    post = next(unit for unit in stage.state.units.values() if unit.sp)
    put(stage, post.id, "0121", sp=1, hidden=False)
    stage.send(f"fire HVY1 at {post.id}")
    assert stage.state.points["attacker"] == points


def abandoned(version, buildings):
    """The defender's last vehicle is gone, in its first turn."""
    stage = Stage(version).set_up(defender=f"{buildings}\nplace HVY at 0910", attacker="place HVY at 0122")
    wipe_out(stage, "defender", but=[unit.id for unit in stage.state.units.values() if unit.sp])
    stage.send("pass")
    return stage


@pytest.mark.parametrize("version", ["nuts", "nuts-advanced", "nuts-ogre"])
def test_the_attacker_plays_on_alone_until_turn_10_ends(version):
    stage, turns = abandoned(version, "place STRONGPOINT at 0911"), []
    while not stage.state.result:
        turns.append((stage.state.to_move, stage.state.turn))
        stage.send("pass")
    assert turns == [("attacker", turn) for turn in range(1, 11)]
    assert (stage.state.result.level, stage.state.points["attacker"]) == ("defender victory", 0)


def test_or_until_the_last_building_falls():
    stage = abandoned("nuts", "place STRONGPOINT at 0911").until(3, "attacker")
    put(stage, "X2", "0121", sp=1, hidden=False)
    stage.send("fire HVY1 at X2")
    assert (stage.state.result.level, stage.state.points["attacker"]) == ("attacker victory", 35)


def test_a_laser_keeps_its_turns_while_it_can_fire_and_is_not_captured():
    stage = abandoned("nuts", "place STRONGPOINT at 0911\nplace TOWER at 0912").until(2, "defender")
    stage.send("pass")
    put(stage, "X3", "0912", sp=10, hidden=False)
    stage.send("pass")
    assert (stage.state.to_move, stage.state.turn, stage.state.points["attacker"]) == ("attacker", 3, 0)


def test_a_laser_does_not_prolong_nuts_past_turn_10():
    stage = abandoned("nuts", "place STRONGPOINT at 0911\nplace TOWER at 0912").until(10, "attacker")
    stage.send("pass")
    assert (stage.state.turn, stage.state.result.level) == (10, "defender victory")


def test_after_turn_10_nuts_ends_with_the_defenders_last_unit():
    stage = Stage("nuts").set_up(
        defender="place STRONGPOINT at 0911\nplace HVY at 0910", attacker="place HVY at 0122"
    )
    wipe_out(stage.until(11, "defender"), "defender", but=["X2"])
    stage.send("pass")
    assert stage.state.result.level == "defender victory"


def test_a_defender_with_only_its_strongpoint_has_not_won_at_the_set_up():
    stage = Stage("nuts").set_up(defender="place STRONGPOINT at 0911", attacker="place HVY at 0122")
    assert (stage.state.result, stage.state.to_move) == (None, "attacker")


def test_the_day_before_goes_on_while_missiles_remain_and_they_cost_nothing():
    stage = Stage("the-day-before").set_up(defense="place CP at 0101\nplace TOWER at 1501")
    wipe_out(stage, "ogre")
    stage.send("launch offboard via 0222 at 0220", "1 1")
    assert (stage.state.result, stage.state.offboard["ogre"], stage.state.points["defense"]) == (None, 19, 0)


def test_two_ogres_that_cannot_reach_each_other_draw():
    stage = Stage("duel").set_up()
    put(stage, "O1", "0822", treads=0)
    put(stage, "O2", "0801", treads=0)
    stage.send("pass")
    assert stage.state.result.winner is None


def test_a_train_that_is_only_half_on_the_map_backs_off_whole():
    stage = train_game().until(5, "defender")
    stage.send("move TRAIN1 0109")
    stage.until(6, "defender").send("move TRAIN1 off west")
    assert [stage.state.units[half].status for half in ("TRAIN1", "TRAIN1 rear")] == ["escaped"] * 2
    assert stage.state.points["attacker"] == 10


GUARDED_BY_OGRES = [
    ("mark-iii-defending",),
    ("ogre-defending",),
    ("ogre-defending-advanced",),
    ("super-cp",),
    ("moriya-mark-iii-on-defense",),
    ("moriya-ogre-defending",),
    ("moriya-ogre-defending", "advanced-armies"),
]


@pytest.mark.parametrize("game", GUARDED_BY_OGRES, ids=" ".join)
def test_a_defending_ogre_may_leave_by_the_river_and_so_deny_a_complete_victory(game):
    stage = Stage(*game).set_up().until(1, "defense")
    attacker, state = stage.state.order[0], stage.state
    ogre = next(unit for unit in state.force("defense") if state.type_of(unit).kind == "ogre")
    guard = next(
        unit for unit in state.force("defense") if state.type_of(unit).move and unit.type != ogre.type
    )
    raider = next(unit for unit in state.force(attacker))
    put(stage, guard.id, "1222")
    assert "cannot leave" in stage.refusal(f"move {guard.id} off")
    put(stage, ogre.id, "0222")
    wipe_out(stage, "defense", but=[ogre.id])
    wipe_out(stage, attacker, but=[raider.id])
    stage.send(f"move {ogre.id} off")
    assert (stage.state.units[ogre.id].status, stage.state.result) == ("escaped", None)
    stage.send(f"move {raider.id} 0822 off")
    assert stage.state.result.level == "attacker victory"


@pytest.mark.parametrize("game", GUARDED_BY_OGRES, ids=" ".join)
def test_the_death_of_the_last_defender_ends_the_game(game):
    stage = Stage(*game).set_up()
    wipe_out(stage, "defense")
    stage.send("pass")
    assert stage.state.result.level == "complete attacker victory"


@pytest.mark.parametrize("id", ["duel", "moriya-duel"])
@pytest.mark.parametrize("options", [(), ("three-players",)])
def test_a_duellist_gains_no_draw_by_leaving_before_the_last_has_entered(id, options):
    stage = Stage(id, *options).set_up()
    exits = {"red": "O1 0822", "blue": "O2 0801", "green": "O3 1510"}
    *leavers, last = stage.state.order
    for side in leavers:
        stage.send(f"move {exits[side]} off")
    assert stage.state.result.winner == last


def test_the_last_train_may_face_either_way():
    stage = Stage("last-train-out", "front-in-2002").set_up()
    assert [stage.state.units[half].hex for half in ("TRAIN1", "TRAIN1 rear")] == ["2002", "2003"]
    stage.until(9, "defender").send("move TRAIN1 2104")
    assert stage.state.units["TRAIN1"].hex == "2104"
