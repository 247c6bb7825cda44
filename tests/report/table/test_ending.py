"""The button that leads on, and what it asks about first."""

from support.staging import Stage
from support.table.tapping import Tapper, seated

from pbem.orders.sheet import read_sheet
from pbem.report.table.answers import Question

FAR = ["GEV9 GEV 1515"]


def drafted(player, *lines):
    return player.ask(Question(lines))


def test_a_turn_with_nothing_to_ask_about_just_goes():
    player = drafted(seated(["HVY1 HVY 0505"], FAR), "move HVY1 0506").press("End turn")
    assert (player.sent, player.warned, player.side) == ([("move HVY1 0506",)], [], "blue")


def test_an_empty_turn_is_a_pass_and_asks_first():
    player = seated(["HVY1 HVY 0505"], FAR).press("End turn")
    assert (player.sent, player.warned) == ([("pass",)], ["You have not moved or fired in this turn."])


def test_a_pass_ends_a_paused_turn_and_names_the_guns_left():
    player = seated(["HVY1 HVY 0505", "HVY2 HVY 0605"], ["HVY3 HVY 0507"], dice=[1])
    player.pick("units", "HVY1").tap("0507").press("Roll", "End turn")
    assert (player.sent[-1], player.side) == (("pass",), "blue")
    assert player.warned == ["HVY2 has a target in range, and can still fire."]


def test_second_moves_come_first_and_ask_about_guns_only_once():
    player = seated(["GEV1 GEV 0505"], ["GEV2 GEV 0507"]).press("Second moves")
    assert (player.answer.phase, len(player.warned)) == ("second movement", 1)
    player.ask(Question(("second move GEV1 0504",))).press("End turn")
    assert len(player.warned) == 1


def test_orders_that_lose_the_game_ask_first():
    player = Tapper(Stage("basic").set_up())
    player.table.send("move O1 0822")
    player.table.send("pass")
    drafted(player.pick(), "move O1 off").press("End turn")
    assert "you lose the game" in player.warned[0]


def test_a_turn_that_would_be_refused_says_what_is_needed():
    player = drafted(seated(["HVY1 HVY 0504", "HVY2 HVY 0505"], FAR), "move HVY1 0505").press("End turn")
    assert "cannot stop in 0505" in player.text
    assert not player.sent


def test_a_train_that_would_run_off_the_rails_needs_an_order():
    rails = {"rails": ["0504 0505 0506 0507"]}
    player = seated(["T1 TRAIN 0506 rear=0505 speed=2/3"], FAR, rules="gev", map=rails).pick("end")
    assert "end of the line" in player.text
    assert not player.sent


def breakthrough():
    player = Tapper(Stage("breakthrough").set_up())
    unit = next(unit for unit in player.table.state.force(player.side))
    player.pick("units", unit.id)
    return player.tap(min(player.shaded("open")))


def test_the_first_moves_of_breakthrough_are_sent_before_any_fire():
    player = breakthrough()
    side, enemy = player.side, next(player.table.state.enemies(player.side))
    assert "Send your moves first" in player.pick("hex", enemy.hex).text
    player.press("Send moves")
    assert (player.side, player.answer.phase) == (side, "fire")
    assert "will stay off the map" in player.warned[0]


def test_the_enemy_is_uncovered_though_the_moves_were_sent_with_a_pause():
    player = breakthrough()
    player.table.play(read_sheet("\n".join((*player.lines, "pause"))))
    drafted(player).press("Send moves")
    assert player.answer.phase == "fire"
    assert not any(unit.hidden for unit in player.table.state.units.values())


def test_a_unit_that_overstacking_would_cost_is_named():
    tanks = [f"HVY{number} HVY 0505" for number in range(1, 6)]
    player = seated([*tanks, "LT1 LT 0506", "LT2 LT 0504"], ["TRUCK1 TRUCK 0605"], rules="gev")
    drafted(player, "overrun 0605 with HVY1, HVY2, HVY3, HVY4, HVY5, LT1").press("End turn")
    assert "0605 is too full, so LT1 is lost." in player.warned
