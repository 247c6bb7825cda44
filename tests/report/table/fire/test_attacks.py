"""Attacks by taps: the default, the switches, the odds, and what follows a roll."""

import pytest
from support.table.tapping import odds_shown, seated

from pbem.errors import InputError
from pbem.game.events import Skipped
from pbem.orders.sheet import read_sheet
from pbem.report.table.answers import Question

OGRE = "O1 MARK-III 0505"
DEFENDERS = ["HVY1 HVY 0507", "HVY2 HVY 0606", "GEV1 GEV 0503", "INF1 INF 0506 squads=3"]


def test_a_target_and_then_roll_make_an_attack():
    player = seated(["HVY1 HVY 0505"], ["GEV1 GEV 0507"], dice=[4]).tap("0507")
    assert odds_shown(player) == ("2-1", {"miss": (1,), "disabled": (2, 3), "destroyed": (4, 5, 6)})
    assert player.shaded("helper") == {"0505"}
    assert [path.hexes for path in player.answer.paths] == [("0505", "0507")]
    player.press("Roll 2-1")
    assert player.sent == [("fire HVY1 at GEV1", "pause")]
    assert player.table.state.units["GEV1"].fate == "destroyed"
    assert player.answer.title == "Fire"


def test_the_default_goes_no_further_than_five_to_one():
    player = seated(["HVY1 HVY 0505", "HVY2 HVY 0605", "HVY3 HVY 0405", "GEV1 GEV 0506"], ["GEV2 GEV 0507"])
    assert player.tap("0507").answer.main.label == "Fire 5-1"
    assert odds_shown(player)[0] == "5-1"
    assert len(player.shaded("helper")) == 3


def test_the_default_shares_the_guns_among_their_targets():
    player = seated(["HVY1 HVY 0505", "HVY2 HVY 0605"], ["GEV1 GEV 0507", "GEV2 GEV 0607"]).tap("0507")
    assert len(player.shaded("helper")) == 1


def test_the_unit_in_hand_fires():
    player = seated(DEFENDERS, [OGRE]).pick("units", "HVY2").tap("0505").press("Attack O1")
    assert player.answer.main.add == ("fire HVY2 at O1 main",)


def test_missiles_are_proposed_only_when_nothing_else_reaches():
    player = seated([OGRE], ["HVY1 HVY 0507", "HWZ1 HWZ 0510"])
    assert "missile" not in player.tap("0507").answer.main.add[0]
    assert player.tap("0510").answer.main.add == ("fire O1 missile at HWZ1",)


def test_a_tap_on_an_attacker_takes_it_in_or_out():
    player = seated(DEFENDERS, [OGRE]).tap("0505", "0606")
    assert player.answer.main.label == "Roll 2-1"
    assert player.tap("0507", "0606").answer.main.off
    assert player.tap("0503").answer.main.add == ("fire GEV1 at O1 main",)


def test_the_strips_stay_still_while_switches_are_toggled():
    player = seated([OGRE], ["HVY1 HVY 0507"]).tap("0507")
    labels = [choice.label for choice in player.answer.blocks[0].choices]
    for label in ("Main", "Secondary", "Secondary", "Missile"):
        assert [choice.label for choice in player.press(label).answer.blocks[0].choices] == labels


def test_an_ogres_weapons_are_counted_up_and_down():
    player = (
        seated([OGRE], ["HVY1 HVY 0507"]).tap("0507", "0505").press("Secondary", "Secondary", "Secondary")
    )
    assert player.answer.main.add == ("fire O1 3 secondary at HVY1",)
    assert player.press("\N{MINUS SIGN}").answer.main.add == ("fire O1 2 secondary at HVY1",)


def test_part_of_a_counter_can_fire_but_not_below_one_to_two():
    player = seated(["INF1 INF 0506 squads=3"], [OGRE]).tap("0505", "0506", "0506")
    assert player.take(player.choices[-2]).answer.main.add == ("fire INF1 2 squads at O1 main",)
    assert player.take(player.choices[-2]).answer.main.off
    assert "worse than 1-2" in player.text


def test_a_roll_leads_back_to_the_same_part_while_it_lasts():
    player = seated(DEFENDERS, [OGRE], dice=[1, 6]).tap("0505").press("Secondary", "Roll 1-1")
    assert player.answer.title == "Fire at O1's secondary battery"
    player.press("Main", "Roll")
    assert player.table.state.units["O1"].weapons["main"] == 0
    assert player.answer.title == "Fire at O1's secondary battery"


def test_every_gun_can_roll_on_treads_at_once():
    player = seated(DEFENDERS, [OGRE], dice=[6, 6, 6, 6]).tap("0505").press("Treads")
    assert odds_shown(player) == ("1-1", {"miss": (1, 2, 3, 4), "4 treads": (5, 6)})
    player.press("All 4", "Roll 4 at 1-1")
    assert player.table.state.units["O1"].treads == 45 - 13


def test_ap_guns_attack_a_target_only_once():
    player = seated([OGRE], ["INF1 INF 0506 squads=3"], dice=[1]).tap("0506", "0505")
    player.press("AP", "AP", "AP", "Roll 1-1")
    assert player.answer.title == "Fire at INF1"
    assert "AP" not in [choice.label for choice in player.choices]


def test_a_stack_has_a_strip_of_its_units_and_shows_spillover():
    player = seated(["HVY1 HVY 0505"], ["GEV1 GEV 0507", "LT1 LT 0507"], rules="gev").tap("0507").press("LT1")
    assert player.answer.main.add == ("fire HVY1 at LT1",)
    assert "spills over onto GEV1" in player.text


def test_spillover_onto_a_friend_is_a_warning():
    red = ["HVY1 HVY 0505", "TRUCK1 TRUCK 0507"]
    player = seated(red, ["CP1 CP 0507 defense=2"], rules="gev").tap("0507").press("Roll")
    assert player.warned[0] == "This may also hit your own TRUCK1."


def test_a_building_takes_no_roll():
    player = seated(["HVY1 HVY 0505", "HVY2 HVY 0605"], ["B1 ADMIN 0507 sp=8"], rules="gev").tap("0507")
    assert "will take 8 of B1's SP" in player.text
    assert len(player.shaded("helper")) == 1
    assert player.press("Fire").table.state.units["B1"].fate


def test_a_train_is_attacked_and_fires_by_halves():
    train, rails = "T1 TRAIN 0506 rear=0505 speed=0/1 gun=2", {"rails": ["0504 0505 0506 0507"]}
    player = seated(["HVY1 HVY 0605"], [train], rules="gev", map=rails)
    assert player.tap("0505").answer.main.add == ("fire HVY1 at T1 rear",)
    player = seated([train], ["GEV1 GEV 0508"], rules="gev", map=rails)
    assert player.tap("0508").answer.main.add == ("fire T1 front at GEV1",)


def test_a_face_down_counter_has_no_odds():
    player = seated(["HVY1 HVY 0505"], ["GEV1 GEV 0507 camouflaged=true"], rules="gev", dice=[1]).tap("0507")
    assert "face down" in player.text
    assert not player.press("Fire").table.state.units["GEV1"].hidden


def test_a_part_can_be_named_in_case_a_face_down_counter_is_an_ogre():
    blue = ["O1 MARK-III 0507 camouflaged=true", "O2 MARK-III 1515"]
    player = seated(["HVY1 HVY 0505"], blue, rules="gev", dice=[6]).tap("0507").press("Main", "Fire")
    assert player.table.state.units["O1"].weapons["main"] == 0


def test_an_ally_that_lends_its_fire_can_be_added():
    sides = {"red_side": {"team": "a"}, "green_side": {"team": "a"}, "green": ["HVY2 HVY 0605"]}
    player = seated(["HVY1 HVY 0505"], ["HVY3 HVY 0507"], **sides)
    assert player.tap("0507").shaded("open", "helper") == {"0505"}
    player.table.play(read_sheet("standing allies yes"), "green")
    assert player.pick("hex", "0507").tap("0605").answer.main.add == ("fire HVY1, HVY2 at HVY3",)


def test_a_target_that_nothing_can_hit_says_why():
    player = seated(["HVY1 HVY 0505"], ["O1 MARK-III 0507"], rules="gev", map={"water": "0507"}).tap("0507")
    assert "under water" in player.text


def test_the_panel_says_that_firing_ends_the_moves():
    assert "Firing ends your moves" in seated(DEFENDERS, [OGRE]).tap("0505").answer.subtitle


@pytest.mark.parametrize(("die", "fired"), [(1, {}), (6, {"gun": 1})])
def test_an_attack_is_called_off_if_terrain_disables_an_attacker(die, fired):
    red, forest = ["GEV1 GEV 0504", "HVY1 HVY 0605"], {"forest": "0505"}
    player = seated(red, ["HVY2 HVY 0507"], rules="gev", map=forest, dice=[die, 1])
    player.ask(Question(("move GEV1 0505",))).tap("0507")
    assert "First GEV1 must roll for terrain" in player.text
    assert player.press("Roll 2-1").table.state.units["HVY1"].activity.fired == fired


def test_moves_that_may_meet_hidden_mines_are_played_first():
    mines = {"blue_side": {"mines": "0101"}}
    player = seated(["HVY1 HVY 0504"], ["GEV1 GEV 0507"], rules="gev", **mines)
    player.ask(Question(("move HVY1 0505",))).tap("0507").press("Play moves", "Roll 2-1")
    assert player.sent == [("move HVY1 0505", "pause"), ("fire HVY1 at GEV1", "pause")]
    assert not any(isinstance(event, Skipped) for event in player.table.events)


def test_an_overfull_hex_stops_the_roll():
    player = seated(["HVY1 HVY 0504", "HVY2 HVY 0505"], ["GEV1 GEV 0507"])
    assert player.ask(Question(("move HVY1 0505",))).tap("0507").answer.main.off
    assert "cannot stop in 0505" in player.text


def test_there_is_no_fire_among_the_second_moves():
    player = seated(["GEV1 GEV 0505"], ["GEV2 GEV 0507"]).press("Second moves").pick("hex", "0507")
    assert "Undo leads back" in player.text


def test_terrain_and_bridges_can_be_fired_at():
    board = {"town": "0507", "roads": ["0605 0606"], "streams": "0605-0606"}
    options = ["terrain-damage", "bridge-damage"]
    player = seated(["HVY1 HVY 0505"], [], rules="gev", map=board, options=options, dice=[6])
    player.pick("units", "HVY1").press("Fire at the ground")
    assert player.shaded("target") == {"0507", "0605", "0606"}
    assert player.tap("0606").answer.main.add == ("fire HVY1 at bridge 0606-0605",)
    player.pick("hex", "0507").press("Fire at the town")
    assert odds_shown(player) == ("1-1", {"miss": (1, 2), "damaged": (3, 4), "rubble": (5, 6)})
    assert player.press("Roll").table.state.terrain_at("0507") == "rubble"


def test_a_hulk_can_be_cleared_by_fire():
    options = ["peters-hulks", "peters-clear-by-fire"]
    red, roads = ["HVY1 HVY 0505", "HVY2 HVY 0605"], {"roads": ["0506 0507"]}
    player = seated(red, ["GEV1 GEV 0507"], rules="gev", map=roads, options=options, dice=[6] * 9)
    player.tap("0507", "0605").press("Roll 2-1").pick("hex", "0507").press("Fire at the hulk")
    assert player.answer.main.add == ("fire HVY2 at hulk 0507",)


def test_fire_to_disable_is_a_switch():
    player = seated(["HVY1 HVY 0505"], ["GEV1 GEV 0507"], rules="gev", options=["peters-disabling"]).tap(
        "0507"
    )
    assert player.press("Fire to disable").answer.main.add == ("fire HVY1 at GEV1 to disable",)


def test_ranging_fire_falls_short():
    player = seated(["HVY1 HVY 0505"], ["GEV1 GEV 0509"], rules="gev", options=["peters-ranging-fire"])
    assert "falls in 0507" in player.tap("0509").press("Ranging fire", "HVY1").text
    assert player.press("Fire").sent == [("fire HVY1 at GEV1", "pause")]


def test_a_shot_that_loses_the_game_warns():
    level = {"level": "Martyr", "winner": "blue", "when": [{"side": "blue", "all": "destroyed"}]}
    player = seated(["HVY1 HVY 0505"], ["GEV1 GEV 0507"], sentries=False, more={"victory": [level]})
    warning = player.tap("0507").answer.main.warnings[0]
    assert "you lose the game" in warning


def test_a_whole_turn_has_fallbacks_conditions_and_a_list():
    player = seated(DEFENDERS, [OGRE], live=False).tap("0505").press("Add attack")
    player.press("O1's treads", "Add attack")
    player.pick("units", "GEV1").tap("0505").press("Secondary", "O1 has no main left", "Add attack")
    assert player.lines == (
        "fire HVY1 at O1 main",
        "fire HVY2 at O1 main else O1 treads",
        "if O1 main destroyed then fire GEV1 at O1 secondary",
    )
    assert player.shaded("open", "helper") == {"0503", "0506"}
    player.pick().press("Planned attacks (3)", "HVY2", "Drop this attack")
    assert len(player.lines) == 2
    assert not player.sent


@pytest.mark.parametrize(
    "pick",
    [
        ("attack",),
        ("attack", "9999", "O1 main"),
        ("attack", "0505", "O1 main", "with many gun HVY1"),
        ("attack", "0505", "O1 main", "nonsense"),
        ("launch", "MC1"),
    ],
)
def test_a_senseless_pick_is_refused(pick):
    with pytest.raises(InputError):
        seated(DEFENDERS, [OGRE]).pick(*pick)


@pytest.mark.parametrize(
    "pick", [("attack", "0101", "GEV9"), ("ground", "GEV9"), ("launch", "MC9,,"), ("planned",)]
)
def test_a_stale_pick_shows_the_idle_panel(pick):
    assert seated(DEFENDERS, [OGRE]).pick(*pick).answer.title == "Move"


def test_a_train_with_no_order_fires_from_where_it_runs_to():
    train, rails = "T1 TRAIN 0503 rear=0502 speed=2/3 gun=1", {"rails": ["0502 0503 0504 0505 0506"]}
    player = seated([train], ["GEV1 GEV 0507"], rules="gev", map=rails).tap("0507")
    assert "T1 first runs on to 0505" in player.text
    assert player.press("Roll 2-1").table.state.units["GEV1"].disabled
