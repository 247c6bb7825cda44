"""A new counter's id tells nothing of a face-down counter's."""

import pytest
from support.rule_cases import position

from pbem.game.apply import fold
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.render import render_report
from pbem.rules.engine.dice import GivenDice

RAILS = {"rails": [" ".join(f"05{row:02}" for row in range(1, 21))]}
ARRIVALS = {"units": [{"type": "HVY"}] * 6, "gates": ["north"] * 6}
SPLITS = {"red": ["INF1 INF 0505 squads=3"]}
TRAIN = {"red": ["TRAIN1 TRAIN 0505 rear=0504 gun=1"], "map": RAILS}
BUYS = {"armor": 2, "infantry": 3}

# Each has the id that a new counter gets, the position, and red's sheets.
NEW_COUNTERS = {
    "a typed id": ("HVY7", SPLITS, ["split INF1 1 as HVY7\nmove HVY7 0506"]),
    "a default id": ("INF2", SPLITS, ["split INF1 1\nmove INF2 0506"]),
    "a second default id": ("INF3", SPLITS, ["split INF1 1\nsplit INF1 1"]),
    "a move that is cut short": (
        "S1",
        SPLITS,
        ["split INF1 1 as S1\nif INF1 at 0505 then move S1 0506 0507\nmove S1 0508"],
    ),
    "a train's half": ("TRAIN2", TRAIN, ["split TRAIN1"]),
    "a train's half by name": ("T9", TRAIN, ["split TRAIN1 as T9"]),
    "placing": ("HVY1", {"red_side": {"setup": BUYS}}, ["place HVY at 0303"]),
    "reserving": (
        "HVY1",
        {"red_side": {"setup": BUYS | {"reserve": True}, "enter": ["north"]}},
        ["reserve 1 HVY"],
    ),
    "a reinforcement": ("HVY1", {"red_side": {"reinforcements": ARRIVALS}}, ["pass"]),
}


def played(case, sheets):
    table = Table(position({"rules": "gev"} | case), GivenDice([1] * 9))
    checks = []
    for side, text in sheets:
        checks.append(table.play(read_sheet(text), side).check)
        assert checks[-1].accepted, checks[-1].problems
    assert fold(table.state.scenario, table.events) == table.state
    return table, checks


def seen(table, side):
    briefing = table.briefing(side)
    return briefing.chapters, [render_report(briefing, format) for format in ("text", "json")]


@pytest.mark.parametrize("way", NEW_COUNTERS)
def test_red_cannot_tell_that_a_hidden_enemy_had_the_id(way):
    id, case, sheets = NEW_COUNTERS[way]
    sheets = [("red", text) for text in sheets]
    (one, checks), (other, others) = (
        played(case | {"blue": [f"{hidden} MARK-IV 1515 camouflaged=true"]}, sheets) for hidden in (id, "Z9")
    )
    assert checks == others
    assert seen(one, "red") == seen(other, "red")
    assert (one.state.units[id].side, one.state.units["X1"].type) == ("red", "MARK-IV")


@pytest.mark.parametrize("way", ["a second default id", "a train's half", "placing", "a reinforcement"])
@pytest.mark.parametrize("number", [0, 5])
def test_blue_cannot_tell_the_ids_of_reds_hidden_counters(way, number):
    id, case, sheets = NEW_COUNTERS[way]
    sheets = [("red", text) for text in sheets]
    one, other = (
        played(case | {"red": [*case.get("red", ()), f"{hidden} GEV 1515 camouflaged=true"]}, sheets)[0]
        for hidden in (f"{id[:-1]}{int(id[-1]) + number}", "Z9")
    )
    assert seen(one, "blue") == seen(other, "blue")


def test_the_owner_is_told_and_its_rider_and_standing_orders_follow():
    blue = ["HVY7 HVY 1515 camouflaged=true", "INF9 INF 1515 riding=HVY7"]
    sheets = [("blue", "standing intercept HVY7 all\nstanding track HVY7"), ("red", "split INF1 1 as HVY7")]
    table, _ = played(SPLITS | {"blue": blue}, sheets)
    view = table.view("blue")
    assert "HVY7 goes by HVY-X1 from now" in " ".join(render_report(table.briefing("blue"), "text").split())
    assert view.standing == {("blue", "intercept X1"): ("ALL",), ("blue", "track"): ("X1",)}
    assert table.play(read_sheet("move X1 1516")).check.accepted
    assert table.view("red").units["INF9"].hex == "1516"


def test_in_that_sheet_the_id_still_means_the_senders_own_hidden_counter():
    case = {"red": ["INF1 INF 0505 squads=3", "INF2 INF 1010 camouflaged=true"]}
    table, _ = played(case, [("red", "split INF1 1\nmove INF2 1011")])
    assert (table.state.units["INF2"].hex, table.state.units["X1"].hex) == ("0505", "1011")


def test_a_hidden_counter_that_splits_keeps_its_id():
    table, _ = played({"red": ["INF1 INF 0505 squads=3 camouflaged=true"]}, [("red", "split INF1 1")])
    assert [table.state.units[id].squads for id in ("INF1", "INF2")] == [2, 1]


def test_a_set_up_that_goes_face_down_takes_nobodys_id():
    blue = {"blue": ["HVY1 GEV 1515 camouflaged=true"]}
    case = blue | {"red_side": {"setup": BUYS | {"camouflaged": True}}}
    one, other = (played(case, [("red", f"place {type} at 0303")])[0] for type in ("HVY", "MSL"))
    assert seen(one, "blue") == seen(other, "blue")
