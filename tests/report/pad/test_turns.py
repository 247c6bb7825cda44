"""Moves and attacks given by tapping alone, and what the judge makes of them."""

import pytest
from support.hosting import play
from support.pad_user import small_table, table_of
from support.staging import Stage

from pbem.game.loading.load import load_scenario
from pbem.orders.sheet import read_sheet
from pbem.report.pad.page import render_pad
from pbem.rules.movement.routes import reach, risky_reach

VALLEY = {"town": "0505", "forest": "0304 0404", "swamp": "0603", "water": "0701 0702 0703"}
VALLEY |= {"streams": "0402-0502 0403-0503", "roads": ["0302 0303 0304 0305 0306 0307 0308"]}
RAILS = {"rails": ["0501 0502 0503 0504 0505 0506 0507"]}


def odds_of(pad):
    return [one.odds for one in pad.accepted().forecasts if not one.fallback]


def test_a_turn_of_basic_from_each_seat(pad, judge):
    game = judge.new_game("ridge", load_scenario("basic"), {"ogre": "forum:A", "defense": "forum:B"})
    play(judge, game, "defense", "place CP at 0801\nplace HWZ at 0814\nplace GEV at 0816")
    pad.load(render_pad(judge.briefing(game, "ogre"))).press("Bring on O1").tap("0822", "0820")
    assert pad.orders == ["move O1 0822 0821 0820"]
    play(judge, game, "ogre", pad.sheet)

    pad.load(render_pad(judge.briefing(game, "defense"))).tap("0816", "0818", "0820").press("#main")
    assert "1-2 2 vs 4" in pad.text()
    pad.press("HWZ1")
    assert "2-1 8 vs 4" in pad.text()
    pad.press("O1's treads", "Add attack", "Second moves").tap("0818", "0816")
    assert pad.orders == [
        "move GEV1 0817 0818",
        "fire GEV1, HWZ1 at O1 main else O1 treads",
        "second move GEV1 0817 0816",
    ]
    assert not pad.warnings
    assert play(judge, game, "defense", pad.sheet).verdict.check.forecasts[0].odds == "2-1"
    assert (game.state.turn, game.state.units["GEV1"].hex) == (2, "0816")


def test_the_hexes_offered_are_those_that_the_rules_reach(pad):
    red = ["GEV1 GEV 0302", "HVY1 HVY 0506", "LT1 LT 0403", "INF1 INF 0507"]
    view = pad.begin(small_table(red, ["MSL9 MSL 0508"], map=VALLEY)).table.view("red")
    for unit in (view.units[one.split()[0]] for one in red):
        pad.tap(unit.hex)
        safe, risky = (set(found(view, unit)) for found in (reach, risky_reach))
        assert (pad.shaded("open"), pad.shaded("risky")) == (safe - {unit.hex}, risky - safe), unit.id
        pad.press("Close this panel")


def test_an_ogre_rams_twice_and_no_more(pad):
    pad.begin(small_table(["O1 MARK-III 0501"], ["GEV1 GEV 0502", "GEV2 GEV 0503"], "ogre"))
    assert "It costs 1 tread." in pad.tap("0501", "0502").text()
    assert "0503" in pad.press("Ram").shaded("foe")
    assert "Earlier dice" in pad.press("Ram again").text()
    assert not pad.press("Ram").shaded("foe")
    assert pad.orders == ["move O1 0502 0502"] and "Earlier dice" in pad.warnings
    pad.accepted()


def test_a_ram_costs_the_unit_that_makes_it_and_no_other(pad):
    pad.begin(small_table(["GEV1 GEV 0503", "GEV3 GEV 0507"], ["O1 MARK-III 0505"], "ogre"))
    assert "GEV3 is destroyed" in pad.tap("0507", "0505").text()
    pad.press("Ram", "#yes").tap("0505").press("Treads", "Add attack")
    assert pad.orders == ["move GEV3 0506 ram 0505", "fire GEV1 at O1 treads"]
    assert "GEV3" not in pad.counters and pad.counters["GEV1"] == "0503"
    assert odds_of(pad) == ["1-1"] and not pad.warnings


def test_a_friend_does_not_take_the_tap_that_rams_its_hex(pad):
    pad.begin(small_table(["HVY1 HVY 0503", "INF1 INF 0505"], ["O1 MARK-III 0505"], "ogre"))
    pad.tap("0503", "0505").press("Ram", "#yes")
    assert pad.orders == ["move HVY1 0504 ram 0505"] and pad.accepted().state.units["HVY1"].fate


def test_a_second_unit_joins_an_overrun_though_it_came_up_later(pad):
    pad.begin(small_table(["HVY1 HVY 0504", "HVY2 HVY 0508"], ["MSL9 MSL 0505"]))
    pad.tap("0504", "0505").press("Overrun", "Next unit").tap("0507", "0505").press("Join the overrun")
    assert pad.orders == ["move HVY2 0507", "move HVY2 0506", "overrun 0505 with HVY1, HVY2"]
    assert "Earlier dice" not in pad.warnings and pad.accepted()
    assert pad.press("Take back its move").orders == ["overrun 0505 with HVY1"]


@pytest.mark.parametrize(("standing", "left_in"), [("default", "0505"), ("stay", "0506")])
def test_riders_stay_where_an_overrun_leaves_them(pad, standing, left_in):
    table = small_table(["HVY1 HVY 0504", "INF1 INF 0504 squads=1"], ["TRUCK9 TRUCK 0505"])
    table.play(read_sheet(f"standing riders {standing}"))
    pad.begin(table).tap("0504").press("INF1", "Mount HVY1", "HVY1").tap("0505").press("Overrun").tap("0506")
    assert (pad.counters["HVY1"], pad.counters["INF1"]) == ("0506", left_in)
    assert table.play(read_sheet(pad.sheet)).check.accepted and table.state.units["INF1"].hex == left_in


def test_a_carrier_takes_no_more_than_it_has_room_for_and_lets_off_on_the_way(pad):
    red = ["HVY1 HVY 0504", "INF1 INF 0504 squads=1", "INF2 INF 0504 squads=1"]
    pad.begin(small_table([*red, "LT1 LT 0202", "INF3 INF 0202 squads=1 riding=LT1"], []))
    assert not pad.tap("0504").press("INF1", "Mount HVY1", "INF2").has("Mount HVY1")
    pad.press("Close this panel").tap("0202", "0203").press("INF3", "Dismount", "LT1").tap("0204")
    units = pad.accepted().state.units
    assert (units["INF3"].hex, units["LT1"].hex) == (pad.counters["INF3"], "0204") == ("0203", "0204")


def test_the_train_runs_off_the_map_by_one_button_and_one_line(pad):
    ground = RAILS | {"columns": 7, "rows": 7}
    train = ["TRAIN1 TRAIN 0506 rear=0505 speed=4/5"]
    table = small_table(train, ["LT1 LT 0101"], map=ground, sentries=False, red_side={"escape": ["south"]})
    assert pad.begin(table).tap("0506").buttons.count("Run off the map") == 1
    assert not pad.has("Then change") and not pad.press("Run off the map").has("Run off the map")
    assert pad.orders == ["move TRAIN1 0507 off"] and pad.accepted().state.units["TRAIN1"].fate == "escaped"


def test_a_train_changes_speed_by_one_step_and_once(pad):
    pad.begin(small_table(["TRAIN1 TRAIN 0502 rear=0501 speed=2/3"], [], map=RAILS)).tap("0502")
    assert [name[-3:] for name in pad.buttons if name.startswith("Then change")] == ["0/1", "4/5"]
    assert not pad.press("Then change to 0/1", "Run to 0505").has("Then change")
    assert pad.accepted().state.units["TRAIN1"].hex == pad.counters["TRAIN1"] == "0505"


def test_a_train_with_no_order_fires_from_where_it_runs_to(pad):
    pad.begin(small_table(["TRAIN1 TRAIN 0502 rear=0501 speed=2/3 gun=1"], ["LT9 LT 0606"], map=RAILS))
    pad.tap("0606")
    assert "None of your unfired guns" in pad.text()
    pad.begin(small_table(["TRAIN1 TRAIN 0502 rear=0501 speed=2/3 gun=1"], ["LT9 LT 0605"], map=RAILS))
    pad.tap("0605").press("Add attack")
    assert pad.counters["TRAIN1"] == pad.accepted().state.units["TRAIN1"].hex == "0504"


def test_a_tap_on_a_second_crawler_takes_up_its_missile(pad):
    pad.begin(small_table(["MC1 MC 0101", "MC2 MC 0301"], ["HWZ9 HWZ 0909"]))
    pad.tap("0101").press("Aim its missile").tap("0301")
    assert "Cruise missile from MC2" in pad.text()
    pad.tap("0801").press("Fly on from here").tap("0909").press("Add launch").go_on()
    (launch,) = pad.orders
    assert launch.startswith("launch MC2 via") and launch.endswith("at 0909")
    assert any("flies" in note and "0801" in note for note in pad.accepted().notes)


def test_a_longer_move_asks_before_it_takes_back_the_second_move(pad):
    pad.begin(small_table(["GEV1 GEV 0505"], [], "ogre"))
    pad.tap("0505", "0504").press("Second moves").tap("0504", "0503").press("Close this panel")
    both = pad.orders
    pad.press("Back to fire", "Back to moves").tap("0504", "0506")
    assert "This also takes back: second move GEV1 0503" in pad.text("asking")
    assert pad.press("Go back").orders == both
    assert pad.tap("0506").go_on().orders == ["move GEV1 0504 0505 0506"]


def test_a_double_tap_sends_no_unit_off_the_map(pad):
    pad.begin(small_table(["GEV1 GEV 0503"], [], red_side={"escape": ["north"]})).tap("0503")
    box = pad.page.get_by_role("button", name="Leave by the north edge").bounding_box()
    pad.page.mouse.dblclick(box["x"] + 20, box["y"] + 20)
    assert "cannot come back" in pad.settle().text("asking")
    assert pad.press("#yes").orders == ["move GEV1 0502 0501 off north"]
    assert "GEV1" not in pad.counters and pad.accepted().state.units["GEV1"].fate == "escaped"


def test_the_odds_allow_for_a_drive_over(pad):
    pad.begin(small_table(["O1 MARK-III 0504"], ["INF1 INF 0505 squads=3"], "ogre"))
    pad.tap("0504", "0505").press("Drive over", "Attack INF1")
    assert "4-1 8 vs 2" in pad.text()
    pad.press("Add attack")
    assert odds_of(pad) == ["4-1"] and "Earlier dice" not in pad.warnings
    pad.press("Undo", "Close this panel").tap("0505").press("Drive over again", "#main", "Drive over again")
    assert "INF1" not in pad.press("#main").counters and pad.accepted().state.units["INF1"].fate


def test_ap_fire_at_a_fallback_target_leaves_the_earlier_attack(pad):
    pad.begin(small_table(["O1 MARK-V 0505"], ["INF1 INF 0506 squads=3", "INF2 INF 0504 squads=3"], "ogre"))
    pad.tap("0506").press("INF2", "Add attack").tap("0504").press("Add attack")
    assert pad.orders == ["fire O1 6 ap at INF1 else INF2", "fire O1 6 ap at INF2"]
    assert odds_of(pad) == ["2-1", "2-1"]


def test_ap_guns_are_offered_each_group_once(pad):
    pad.begin(small_table(["O1 MARK-V 0505"], ["INF1 INF 0506 squads=2", "INF2 INF 0506 squads=2"]))
    assert "2-1 6 vs 3" in pad.tap("0506").text()
    assert not pad.press("Add attack").tap("0506").has("AP")
    assert "5-1 6 vs 1" in pad.press("INF2").text() and pad.has("AP")
    pad.press("Add attack")
    assert odds_of(pad) == ["2-1", "5-1"]


def test_a_sure_kill_is_not_fired_at_again(pad):
    pad.begin(small_table(["HWZ1 HWZ 0501", "HWZ2 HWZ 0601"], ["INF9 INF 0505 squads=1"], "ogre"))
    assert "No units are here" in pad.tap("0505").press("Add attack").tap("0505").text()
    assert odds_of(pad) == ["5-1"]


def test_fire_after_an_overrun_or_a_swamp_is_said_to_depend_on_a_die(pad):
    pad.begin(small_table(["LT1 LT 0503"], ["LT9 LT 0505"], map={"swamp": "0504"}))
    assert "Earlier dice" in pad.tap("0503", "0504", "0505").text()
    assert "call them off: fire LT1 at LT9" in pad.press("Add attack").warnings


@pytest.mark.parametrize("name", ["raid", "breakthrough"])
def test_a_turn_that_stops_to_uncover_the_enemy_has_only_moves(pad, name):
    pad.begin(Stage(name).set_up()).press("Bring on")
    pad.tap(min(pad.shaded("open"))).press("Close this panel")
    assert "Send your moves first" in pad.text() and pad.has("Send moves") and not pad.has("Second moves")
    assert not any("will not be played" in note for note in pad.accepted().notes)
    (move,) = pad.orders
    assert move.startswith("move GEV")
    assert "cannot follow" in pad.type(move, f"second {move}").warnings


def test_marines_are_offered_a_submerged_target_once_they_are_in_the_water(pad):
    water = {"options": ["peters-water"], "map": {"water": "0506 0406"}}
    pad.begin(small_table(["MAR1 MAR 0507"], ["O1 MARK-II 0506"], **water))
    assert not pad.shaded("target")
    assert pad.tap("0507", "0406").press("Close this panel").shaded("target") == {"0506"}
    assert "does not know these optional rules: peters-size peters-water" in pad.warnings


@pytest.mark.parametrize(("start", "offered"), [("0505", {"0506"}), ("0406", set())])
def test_an_ogre_is_offered_a_ram_on_a_bridge_only_by_the_road(pad, start, offered):
    river = {"options": ["ramming"], "map": {"water": "0406 0506", "roads": ["0505 0506 0507"]}}
    pad.begin(small_table([f"O1 MARK-III {start} treads=10"], ["LT1 LT 0506"], **river))
    assert pad.tap(start).shaded("foe") == offered


def test_a_drag_pans_and_is_no_tap(pad):
    pad.begin(table_of(load_scenario("basic"))).page.keyboard.type("++")
    pad.settle()
    before = pad.page.get_attribute("#board", "viewBox")
    pad.page.mouse.move(200, 300)
    pad.page.mouse.down()
    pad.page.mouse.move(120, 240)
    pad.page.mouse.up()
    assert pad.page.get_attribute("#board", "viewBox") != before and "Set up your forces" in pad.text()
    assert pad.page.evaluate("document.documentElement.scrollWidth") == 390
