"""Moving by taps, one situation at a time."""

import pytest
from support.rule_cases import position
from support.staging import LoadedDice, Stage
from support.table.tapping import Tapper

from pbem.errors import InputError
from pbem.judge.memory_game import Table
from pbem.report.table.answers import Choice, Odds, Question
from pbem.report.table.draft import Draft
from pbem.report.table.movement.offers import PICKS, has_second_moves

RAILS = {"rails": [" ".join(f"05{row:02}" for row in range(1, 21))]}


def game(red, blue=(), rules="ogre", dice=(), live=True, **case):
    loaded = LoadedDice()
    loaded.queue = list(dice)
    return Tapper(Table(position({"red": red, "blue": blue, "rules": rules} | case), loaded), live)


def labels(player):
    return [choice.label for choice in player.choices]


def unit(player, id):
    return player.table.state.units[id]


def faces(player):
    (odds,) = (block for block in player.answer.blocks if isinstance(block, Odds))
    return {outcome.faces: outcome.text for outcome in odds.outcomes}


def second_moves(player):
    return player.ask(Question(player.lines, (), "second movement"))


def test_a_unit_stays_in_hand_until_its_movement_is_spent():
    player = game(["HVY1 HVY 0505"]).tap("0505")
    assert len(player.shaded("open")) == 36
    assert "2 movement points left" in player.tap("0506").text
    assert player.tap("0508").lines == ("move HVY1 0506", "move HVY1 0507 0508")
    assert player.question.pick == ()


def test_steering_along_a_road_keeps_the_bonus():
    player = game(["MSL1 MSL 0505"], rules="gev", map={"roads": ["0505 0506 0507 0508 0509"]})
    player.tap("0505", "0506", "0507")
    assert "Only the road bonus is left" in player.text
    assert player.shaded("open") == {"0508", "0506"}


def test_a_hazard_is_amber_and_is_said():
    player = game(["HVY1 HVY 0505"], rules="gev", map={"swamp": "0506"}).tap("0505")
    assert player.shaded("risky") == {"0506"}
    assert "stuck for good on a 1 or 2" in player.text
    assert "0506" not in player.tap("0507").lines[0]


def test_a_known_mine_is_asked_about_and_rolled_at_once():
    player = game(["HVY1 HVY 0505"], rules="gev", red_side={"mines": "0506"}).tap("0505", "0506")
    assert not player.lines
    assert "mine" in player.text
    assert player.press("Move and roll").sent == [("move HVY1 0506", "pause")]


def test_a_hex_under_reaction_fire_is_amber():
    player = game(["HVY1 HVY 0505"], ["MSL1 MSL 0511"], "gev", options=["getgen-reaction-fire"]).tap("0505")
    assert "0508" in player.shaded("risky")
    assert "0504" in player.shaded("open")


def test_a_full_hex_is_passed_but_not_offered_except_to_swap():
    player = game(["INF1 INF 0505 squads=3", "HVY1 HVY 0506"]).tap("0505")
    assert "0506" not in player.answer.taps
    assert "0507" in player.shaded("open")
    assert player.press("Swap places").tap("0506").lines == ("move INF1 0506", "move HVY1 0505")


def test_after_a_move_a_tap_on_a_friend_picks_it():
    player = game(["HVY1 HVY 0505", "HVY2 HVY 0507"], rules="gev").tap("0505")
    assert player.tap("0507").answer.main.add == ("move HVY1 0506 0507",)
    player.pick("units", "HVY1").tap("0506", "0507")
    assert player.answer.title.startswith("HVY2")
    assert player.pick("units", "HVY1").press("Stack with a friend").tap("0507").lines[-1] == "move HVY1 0507"


def test_a_stack_goes_where_all_can():
    player = game(["HVY1 HVY 0505", "INF1 INF 0505"], rules="gev").tap("0505")
    assert len(player.shaded("open")) == 18
    assert player.tap("0507").lines == ("move HVY1 0506 0507", "move INF1 0506 0507")
    assert player.question.pick == ("units", "HVY1")


def test_units_that_cannot_stack_enter_side_by_side():
    player = game(["HVY1 HVY -", "HVY2 HVY -"], red_side={"enter": ["south"]})
    player.pick("units", "HVY1", "HVY2").tap("0518").press("Move 2 units")
    assert len({one.hex for one in player.answer.counters if one.id.startswith("HVY")}) == 2


def test_leaving_the_map_has_its_own_panel():
    player = game(["HVY1 HVY 0518"], red_side={"escape": ["south"]}).tap("0518").press("Leave the map")
    assert not player.lines
    assert player.press("Leave the map").lines == ("move HVY1 0519 0520 off",)


def test_giving_a_unit_up_warns():
    player = game(["HVY1 HVY 0501"]).tap("0501").press("Give it up", "Give it up")
    assert player.lines == ("move HVY1 off lost",)
    assert "HVY1 will be lost" in player.warned[0]


def test_an_ogre_that_leaves_too_soon_is_told_that_it_loses():
    player = Tapper(Stage("basic").set_up()).press("Bring on").tap("0822")
    player.press("Leave the map" if "Leave the map" in labels(player) else "Give it up")
    assert "you lose the game" in " ".join(player.answer.main.warnings)


def test_an_ogre_rams_sees_the_die_and_stays_to_ram_again():
    player = game(["O1 MARK-III 0505"], ["HVY1 HVY 0507"], dice=[2]).tap("0505", "0507").press("Ram HVY1")
    assert faces(player) == {(1, 2, 3): "disabled", (4, 5, 6): "destroyed"}
    assert "O1 loses 2 treads." in player.text
    assert player.press("Ram").sent == [("move O1 0506 0507", "pause")]
    assert "HVY1 is destroyed." in player.press("Ram HVY1 again").text
    assert player.press("Ram").lines == ("move O1 0507",)


def test_a_tap_on_an_ogre_that_shares_its_hex_picks_the_ogre():
    player = game(["O1 MARK-III 0505"], ["INF1 INF 0505 squads=2"]).tap("0505").press("Drive over INF1")
    assert player.lines == ("move O1 0505",)
    assert "Drive over INF1 again" in labels(player)


def test_a_ram_names_the_unit_that_is_lost():
    player = game(["GEV1 GEV 0101", "GEV3 GEV 0505", "INF1 INF 0507"], ["O1 MARK-III 0507"])
    player.tap("0505", "0507").press("Ram O1")
    assert player.answer.main.warnings == ("GEV3 is destroyed by its own ram.",)
    assert "O1 loses 1 tread." in player.text


def test_a_ram_can_begin_from_the_target():
    player = game(["GEV1 GEV 0503", "HVY1 HVY 0505"], ["O1 MARK-III 0507"]).tap("0507").press("Ram", "HVY1")
    assert player.answer.main.add == ("move HVY1 0506 ram O1",)


def test_an_ogre_that_rams_an_ogre_does_not_stop_on_a_friend():
    player = game(["O1 MARK-III 0505", "HVY1 HVY 0506"], ["O2 MARK-V 0507"]).tap("0505", "0507")
    assert "O2 loses 2 to 12 treads." in player.press("Ram O2").text
    assert "0506" not in player.answer.main.add[0]


def test_the_victim_in_a_stack_can_be_chosen():
    player = game(["O1 MARK-III 0505"], ["HVY1 HVY 0506", "MSL1 MSL 0506"], "gev", options=["ramming"])
    player.tap("0505", "0506").press("Ram HVY1", "Ram MSL1")
    assert player.answer.main.add == ("move O1 ram MSL1",)


def test_an_unarmed_enemy_is_passed_through():
    player = game(["MSL1 MSL 0505"], ["CP1 CP 0506"]).tap("0505", "0507")
    assert player.lines == ("move MSL1 through 0506 0507",)


def test_an_overrun_gathers_units_from_near_and_far():
    red = ["HVY1 HVY 0506", "HVY2 HVY 0506", "GEV1 GEV 0503"]
    player = game(red, ["INF1 INF 0507", "MSL1 MSL 0507"], "gev", dice=[1, 1, 6, 6, 6])
    player.tap("0507").press("Overrun", "GEV1", "MSL1")
    assert player.answer.subtitle == "Strength 10 against 5. You should win."
    player.press("Overrun")
    assert player.sent == [
        ("move GEV1 0504 0505 0506", "overrun 0507 with HVY1, HVY2, GEV1 targets MSL1", "pause")
    ]
    assert player.tap("0509").lines == ("move HVY1 0508 0509", "move HVY2 0508 0509")


def test_a_gev_overruns_in_its_second_move():
    player = second_moves(game(["GEV1 GEV 0505"], ["INF1 INF 0507"], "gev")).tap("0507").press("Overrun")
    assert player.answer.main.add == ("second move GEV1 0506 0507",)


def test_a_building_is_rammed_in_a_game_with_overruns():
    player = game(["O1 MARK-III 0505"], ["ADMIN1 ADMIN 0506"], "gev").tap("0505", "0506").press("Ram ADMIN1")
    assert "O1 loses 5 treads." in player.text
    assert "This ends the move of O1." in player.text


def test_an_ogre_chooses_its_ram_in_an_overrun():
    player = game(["O1 MARK-III 0505"], ["HVY1 HVY 0506", "MSL1 MSL 0506"], "gev")
    player.tap("0505", "0506").press("Overrun", "Ram MSL1")
    assert player.answer.main.add == ("move O1 ram MSL1",)


def test_a_whole_sheet_does_not_win_back_movement_after_an_overrun():
    player = game(["HVY1 HVY 0505"], ["HVY2 HVY 0506"], "gev", live=False)
    player.tap("0505", "0506").press("Overrun", "Overrun").tap("0507")
    assert not player.sent
    assert "1 movement point left" in player.text


def test_an_overrun_that_overfills_a_hex_is_warned_of():
    red = [f"HVY{number} HVY {'0506' if number < 4 else '0508'}" for number in range(1, 7)]
    player = game(red, ["INF1 INF 0507"], "gev", dice=[1, 6]).tap("0507").press("Overrun")
    assert "0507 cannot hold them all" in player.answer.main.warnings[0]
    assert "0507 is too full" in player.press("Overrun").pick().text


def test_part_of_a_counter_rides_and_is_drawn_with_its_carrier():
    player = game(["HVY1 HVY 0505", "INF1 INF 0505 squads=3"], rules="gev").tap("0505")
    player.press("Mount 1 squad of INF1 on HVY1").tap("0508")
    assert {one.id: one.hex for one in player.answer.counters}.items() >= {("INF1", "0508"), ("INF2", "0505")}


def test_a_rider_says_why_it_cannot_move_and_can_dismount():
    player = game(["HVY1 HVY 0505", "INF1 INF 0505 riding=HVY1"], rules="gev").pick("units", "INF1")
    assert "INF1 is riding HVY1." in player.text
    assert player.press("Dismount INF1").lines == ("dismount INF1",)


def test_infantry_splits_and_joins():
    player = game(["INF1 INF 0505 squads=3"]).tap("0505").press("Split off 1 squad")
    assert player.question.pick == ("units", "INF2")
    assert player.press("Join").lines == ("split INF1 1", "join INF2, INF1")


def test_a_disabled_unit_says_so():
    assert "HVY1 is disabled, and cannot move" in game(["HVY1 HVY 0505 disabled=true"]).tap("0505").text


def test_gevs_go_back_at_one_tap():
    player = game(["GEV1 GEV 0505", "GEV2 GEV 0905", "GEV3 GEV 1205"]).tap("0505", "0508", "0905", "0908")
    assert second_moves(player).tap("0508").press("Go back").lines[-1] == "second move GEV1 back"
    assert player.press("Send all back").lines[-2:] == ("second move GEV1 back", "second move GEV2 back")
    assert "Send all back" not in labels(player)


def test_there_are_no_second_moves_on_a_turn_that_stops_for_the_uncovering():
    stage = Stage("raid").set_up()
    player = Tapper(stage).pick("units", "GEV1")
    player.tap(min(player.shaded("open")))
    assert not has_second_moves(Draft(stage.view(player.side), player.side, player.question, True))


def test_a_force_moves_toward_a_hex_by_types():
    player = game(["HVY1 HVY 0505", "HVY2 HVY 0504", "INF1 INF 0705"]).tap("0515")
    player.press("Move all toward here", "INF", "Move 2 units")
    assert player.lines == ("move HVY1 0506 0507 0508", "move HVY2 0505 0506 0507")


def train(front="0505", rear="0504", speed="2/3", more="", **case):
    red = [f"T1 TRAIN {front} rear={rear} speed={speed} {more}"]
    return game(red, rules="gev", **{"map": RAILS, "red_side": {"escape": ["south"]}} | case).tap(rear)


def test_the_train_ends_only_where_its_speed_allows():
    player = train()
    assert player.shaded("open") == {"0507", "0508"}
    assert player.tap("0508").lines == ("move T1 0506 0507 0508",)


def test_the_train_takes_either_fork():
    player = train(map={"rails": [*RAILS["rails"], "0506 0606 0706"]})
    assert player.shaded("open") == {"0507", "0508", "0606", "0706"}


def test_a_standing_train_reverses():
    assert train(speed="0/1").shaded("open") == {"0506", "0503"}


def test_the_train_runs_off_the_map_once():
    player = train("0519", "0518").press("Leave the map", "Leave the map")
    assert player.lines == ("move T1 0520 off",)
    assert "Leave the map" not in labels(player.pick("units", "T1 rear"))


def test_the_rear_follows_the_front_off_the_map_in_the_next_turn():
    player = train("0518", "0517").press("Leave the map", "Leave the map")
    player.take(Choice("End turn", sends="turn")).take(Choice("End turn", add=("pass",), sends="turn"))
    assert player.tap("0520").press("Leave the map", "Leave the map").lines == ("move T1 off",)


def test_an_armed_train_joins_an_overrun():
    red = ["T1 TRAIN 0505 rear=0504 speed=2/3 gun=2", "HVY1 HVY 0606"]
    player = game(red, ["INF1 INF 0507"], "gev", map=RAILS).tap("0507").press("Overrun", "T1", "Overrun")
    assert player.sent == [("move T1 0506", "overrun 0507 with HVY1, T1", "pause")]


def test_a_vehicle_boards_the_train_before_it_enters():
    player = game(["T1 TRAIN -", "HVY1 HVY -"], rules="gev", map=RAILS, red_side={"enter": ["north"]})
    player.pick("units", "HVY1").press("Mount HVY1 on T1 rear", "2/3").tap("0503")
    assert {one.id: one.hex for one in player.answer.counters}["HVY1"] == "0502"


def test_a_run_onto_cut_rails_warns():
    player = train(map=RAILS | {"crater": "0508"})
    assert player.shaded("risky") == {"0508"}
    assert player.tap("0508").answer.main.warnings == ("This run wrecks T1.",)


def test_a_run_that_meets_a_mine_and_then_cut_rails_is_offered():
    player = train(map=RAILS | {"crater": "0507"}, red_side={"mines": "0506"})
    assert player.tap("0507").answer.main.add == ("move T1 0506 0507",)


def test_an_armed_train_uncouples():
    assert train(more="gun=2").press("Uncouple").lines == ("split T1",)


def test_an_uncoupled_rear_changes_speed_by_only_one_step():
    player = second_moves(train(more="gun=2").press("Uncouple")).pick("units", "TRAIN1").press("4/5")
    assert "6/7" not in labels(player)


def test_a_hulk_is_overrun():
    player = game(
        ["O1 MARK-III 0505"], ["HVY1 HVY 0506"], dice=[6], options=["peters-hulks", "ramming"], rules="gev"
    )
    player.tap("0505", "0506").press("Ram HVY1", "Ram", "Overrun the hulk of HVY1")
    assert "5 times in 18" in player.text
    assert player.press("Overrun").sent[-1] == ("overrun 0506 with O1 targets HVY1", "pause")


def test_speed_is_changed_only_in_the_last_phase():
    player = train()
    assert "4/5" not in labels(player)
    assert has_second_moves(Draft(player.table.view("red"), "red", player.question, True))
    assert "6/7" not in labels(second_moves(player).press("4/5"))
    assert player.press("0/1").lines == ("speed T1 0/1",)


def test_a_train_enters_at_a_chosen_speed():
    player = game(["T1 TRAIN -"], rules="gev", map=RAILS, red_side={"enter": ["north"]})
    assert not player.pick("units", "T1").answer.taps
    assert not any(choice.on for choice in player.choices)
    assert player.press("0/1").shaded("open") == {"0501"}
    player.press("6/7", "4/5")
    assert player.shaded("open") == {"0504", "0505"}
    assert player.tap("0504").lines == ("speed T1 4/5", "move T1 0501 0502 0503 0504")


@pytest.mark.parametrize("kind", PICKS)
@pytest.mark.parametrize(
    "words", [(), ("0506",), ("9999", "X"), ("0506", "HVY2", "end\npass"), ("HVY1", "0506")]
)
def test_a_senseless_pick_is_refused_or_gives_no_order(kind, words):
    player = game(["HVY1 HVY 0505"], ["HVY2 HVY 0506"], "gev")
    try:
        player.pick(kind, *words)
    except InputError as error:
        assert str(error).endswith(("means nothing here.", "not on this map."))
    else:
        assert not player.answer.main.add
