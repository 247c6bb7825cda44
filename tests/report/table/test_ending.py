"""The button that leads on, and what it asks about first."""

import pytest
from support.briefings import after, flowed
from support.staging import Stage
from support.table.tapping import Tapper, seated

from pbem.game.events import Skipped
from pbem.game.view import unveil
from pbem.orders.sheet import read_sheet
from pbem.report.render import render_report
from pbem.report.stop_line import is_stop, stop_line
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
    assert player.warned[-1] == "HVY2 has a target in range, and can still fire."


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
    assert player.text.endswith("end of the line in 0507.")
    assert not player.sent
    assert player.press("Go to T1", "Give it up", "Give it up", "End turn").side == "blue"


def test_a_loss_is_warned_of_before_the_second_moves():
    player = seated(["GEV1 GEV 0504", "HVY2 HVY 0505"], FAR)
    player.table.play(read_sheet("move GEV1 0505\npause"))
    assert drafted(player).press("Second moves").warned == ["GEV1 cannot stay in 0505, and steps back."]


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


def test_typed_orders_that_the_uncovering_would_drop_are_warned_of():
    player = breakthrough()
    drafted(player, *player.lines, f"second move {player.lines[0].split()[1]} toward north").press(
        "Send moves"
    )
    assert "Only the moves will be played" in player.warned[-1]


def test_the_enemy_is_uncovered_though_the_moves_were_sent_with_a_pause():
    player = breakthrough()
    player.table.play(read_sheet("\n".join((*player.lines, "pause"))))
    drafted(player).press("Send moves")
    assert player.answer.phase == "fire"
    assert [is_stop(one) for one in unveil(player.table.events) if isinstance(one, Skipped)] == [True]
    assert not any(unit.hidden for unit in player.table.state.units.values())


@pytest.mark.parametrize("side", ["red", "blue"])
def test_a_sheet_that_only_ends_the_moves_is_not_reported_as_skipped(side):
    sheet = f"{stop_line('O1', 'O1 1 main', '0102')}\npause"
    report = flowed(render_report(after(sheet, side=side)))
    assert "The movement phase ends." in report
    assert "skipped" not in report.lower()


def test_a_unit_that_overstacking_would_cost_is_named():
    tanks = [f"HVY{number} HVY 0505" for number in range(1, 6)]
    player = seated([*tanks, "LT1 LT 0506", "LT2 LT 0504"], ["TRUCK1 TRUCK 0605"], rules="gev")
    drafted(player, "overrun 0605 with HVY1, HVY2, HVY3, HVY4, HVY5, LT1").press("End turn")
    assert "0605 is too full, so LT1 is lost." in player.warned


@pytest.mark.parametrize(
    ("lines", "side"),
    [
        (("pass",), "blue"),
        (("move HVY1 0506", "pause"), "red"),
        (("orders for turn 1", "HVY1 to 0506", "End."), "blue"),
    ],
)
def test_a_sheet_that_was_typed_in_full_goes_as_typed(lines, side):
    player = drafted(seated(["HVY1 HVY 0505"], FAR), *lines).press("Send them")
    assert (player.sent, player.side) == ([lines], side)


@pytest.mark.parametrize("last", ["pass", "pause", "end"])
def test_no_tap_writes_below_a_typed_ending(last):
    player = drafted(
        seated(["HVY1 HVY 0505", "HVY2 HVY 0909"], FAR), *["HVY2 to 0910"] * (last != "pass"), last
    )
    assert not player.tap("0505").answer.taps
    assert player.press("Add more orders").tap("0505", "0506").lines[-1] == "move HVY1 0506"
    assert last not in player.lines


def test_a_typed_resignation_asks_first():
    player = drafted(seated(["HVY1 HVY 0505"], FAR), "resign it").press("Send them")
    assert player.warned == ["You give up the game."]


@pytest.mark.parametrize("line", ["say Your move.", "standing groups 2"])
def test_a_draft_with_nothing_to_play_still_ends_the_turn(line):
    player = drafted(seated(["HVY1 HVY 0505"], FAR), line).press("End turn")
    assert (player.sent, player.side) == ([(line, "pass")], "blue")


def test_a_line_that_keeps_the_turn_from_ending_can_be_taken_back():
    player = drafted(seated(["HVY1 HVY 0505"], FAR), "hold HVY1").press("End turn")
    assert "write" not in player.text
    assert player.press("Take that back", "End turn").side == "blue"


@pytest.mark.parametrize(
    "lines",
    [
        ("move GEV1 0506",),
        ("move GEV1 0506", "fire GEV1 at GEV2"),
        ("move GEV1 0506", "second move GEV1 0505"),
    ],
    ids=["movement", "fire", "second movement"],
)
@pytest.mark.parametrize("live", [True, False], ids=["live", "whole sheets"])
def test_a_turn_that_was_paused_by_mail_can_be_ended(lines, live):
    player = seated(["GEV1 GEV 0505"], ["GEV2 GEV 0507"], dice=[1], live=live)
    player.table.play(read_sheet("\n".join((*lines, "pause"))))
    drafted(player)
    if player.answer.end.label == "Second moves":
        player.press("Second moves")
    assert player.press("End turn").side == "blue"
    assert "You have not moved or fired in this turn." not in player.warned


def test_a_train_that_is_due_is_led_onto_the_map():
    case = {"map": {"rails": ["0501 0502 0503 0504"]}, "red_side": {"enter": ["north"]}}
    player = seated(["T1 TRAIN - turn=1"], FAR, rules="gev", **case).pick("end")
    assert player.press("Go to T1", "2/3").tap("0503").press("End turn").side == "blue"
