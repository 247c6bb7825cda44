"""How Casey Joneski ends: the train's run to its goal, its capture, its halves and its wreck."""

import pytest
from support.stage_edits import edit, put, wipe_out
from support.staging import Stage

from pbem.game import events as ev
from pbem.orders.sheet import read_sheet
from pbem.report.sections.hints import reminders
from pbem.report.sections.objectives import objective_sections
from pbem.rules.adjudicate import check
from pbem.rules.advice.defeat import defeat


def test_casey_wins_by_running_both_maps():
    stage = Stage("casey-joneski").set_up()
    stage.send("pass")
    stage.send("speed TRAIN1 6/7\nmove TRAIN1 G1-0109 to G1-0707")
    while not stage.state.result:
        stage.send("pass")
    assert stage.state.result.winner == "defender"


def casey(cut, speed=0, raiders=()):
    """The attacker's turn 2, with the train three hexes from S1-0413, and only these raiders left."""
    stage = Stage("casey-joneski").set_up(attacker="reserve 15 GEV", defender="place HVY at G1-0101")
    edit(stage, ev.TurnBegan("attacker", 2), ev.TerrainChanged(cut, "cut"))
    put(stage, "TRAIN1", "S1-0410", behind="S1-0409", speed=speed)
    put(stage, "TRAIN1 rear", "S1-0409", speed=speed)
    for number, id in enumerate(raiders):
        put(stage, id, f"G1-{2 + 2 * number:02}22")
    wipe_out(stage, "attacker", but=raiders)
    return stage


def test_casey_runs_on_alone_to_its_goal_though_the_track_beyond_is_cut():
    stage = casey(cut="S1-1014")
    stage.send("pass")
    assert "its train can reach S1-0413 or escape" in str(objective_sections(stage.view("defender"), None))
    stage.send("move TRAIN1 S1-0411\nspeed TRAIN1 2/3")
    assert not stage.state.result
    stage.send("move TRAIN1 to S1-0413")
    assert stage.state.result.level == "defender victory"


@pytest.mark.parametrize("cut", ["S1-0412", "S1-0413"])
def test_casey_cut_off_from_its_goal_is_a_tie_at_once(cut):
    stage = casey(cut)
    stage.send("pass")
    assert stage.state.result.level == "a tie"


@pytest.mark.parametrize(("cut", "captured"), [("S1-0514", False), ("S1-0412", True)])
def test_casey_is_not_captured_while_it_can_reach_its_goal(cut, captured):
    stage = casey(cut, raiders=("GEV1",))
    wipe_out(stage, "defender", but=("TRAIN1", "TRAIN1 rear"))
    stage.send("pass")
    assert stage.state.units["TRAIN1"].captured == captured


def test_casey_is_captured_at_its_goal_if_it_is_trapped_there_with_no_guard():
    stage = casey(cut="S1-0614", speed=2, raiders=("GEV1",))
    wipe_out(stage, "defender", but=("TRAIN1", "TRAIN1 rear"))
    stage.send("pass")
    stage.send("move TRAIN1 to S1-0413\nspeed TRAIN1 0/1")
    assert stage.state.units["TRAIN1"].captured
    stage.send("move GEV1 off")
    assert stage.state.result.level == "a tie"


def test_casey_wins_with_its_front_though_the_rear_that_it_left_is_wrecked():
    stage = casey(cut="S1-1014", speed=2)
    stage.send("pass")
    edit(stage, ev.Uncoupled("TRAIN1", "TRAIN2"), ev.Destroyed("TRAIN2", "S1-0409"))
    stage.send("move TRAIN1 to S1-0413")
    assert stage.state.result.level == "defender victory"


def test_caseys_old_rear_cannot_arrive_in_place_of_its_front():
    stage = casey(cut="S1-1014", speed=2)
    stage.send("pass")
    stage.send("split TRAIN1 as TRAIN2\nmove TRAIN1 to S1-0412\nmove TRAIN2 to S1-0412\nspeed TRAIN1 0/1")
    stage.send("move TRAIN2 to S1-0514\nspeed TRAIN2 0/1")
    assert not stage.state.result
    stage.send("move TRAIN1 S1-0413")
    assert stage.state.result.level == "defender victory"


def test_half_of_casey_has_no_goal_without_its_front():
    stage = casey(cut="S1-1014")
    edit(stage, ev.Destroyed("TRAIN1", "S1-0410"))
    stage.send("pass")
    assert stage.state.result.level == "a tie"


@pytest.mark.parametrize(("cut", "level"), [("S1-0715", "a tie"), ("S1-0814", "defender victory")])
def test_casey_must_have_room_to_stop_beyond_its_goal(cut, level):
    stage = casey(cut, speed=4)
    stage.send("pass")
    stage.send("move TRAIN1 to S1-0514\nspeed TRAIN1 2/3")
    if not stage.state.result:
        stage.send("move TRAIN1 S1-0614 S1-0715")
    assert stage.state.result.level == level


def test_a_pause_at_the_goal_does_not_save_casey_from_the_rest_of_its_move():
    stage = casey(cut="S1-0514", speed=4)
    stage.send("pass")
    stage.send("move TRAIN1 to S1-0413\npause")
    assert not stage.state.result


def test_raiders_who_cut_the_track_before_a_fast_train_may_leave_before_the_wreck():
    raiders = tuple(f"GEV{number}" for number in range(1, 9))
    stage = casey(cut="S1-0715", speed=6, raiders=raiders)
    edit(stage, ev.MarkerSet("defender TRAIN reached S1-0413", 1))
    view, leave = stage.view("attacker"), read_sheet("\n".join(f"move {id} off" for id in raiders))
    assert not defeat(view, "attacker", leave, check(view, "attacker", leave))
    stage.send(leave.text)
    assert "too fast to stop" in stage.refusal("move TRAIN1 to S1-0614\nceasefire")
    assert "ceasefire" not in [hint.order for hint in reminders(stage.view("defender"), "defender")]
    stage.send("move TRAIN1 to S1-0715")
    assert stage.state.result.level == "attacker victory"
