"""Budgets, zones and the other terms of a set-up, in the shipped scenarios."""

import pytest
from support.staging import Stage

from pbem.errors import InputError
from pbem.game import events as ev
from pbem.game.loading.apply_options import with_handicap
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.judge.series.bidding import settle_bids
from pbem.report.maps import svg_map
from pbem.report.render import render_report

POSTS = "place CP at 0101\nplace MCP at 2301\n"


@pytest.mark.parametrize("id", scenario_ids())
def test_the_first_report_has_a_sample_that_is_legal_and_spends_everything(id):
    stage = Stage(id)
    while not stage.state.turn:
        briefing = stage.briefing(stage.state.to_move)
        report, sample = render_report(briefing, "text"), stage.sample()
        assert all(line in report for line in sample.splitlines())
        assert ("stand-in" in report) == (
            not id.startswith(("basic", "adv", "mark", "ogre", "duel", "the-day", "super", "moriya"))
        )
        assert stage.send(sample).notes == ()
    assert "</svg>" in svg_map(briefing)


@pytest.mark.parametrize(
    ("id", "variation"),
    [
        (id, name)
        for id in (
            "duel",
            "raid-ogre",
            "mark-iiis-attacking",
            "ceasefire-collapse",
            "moriya-duel",
            "moriya-ogre-defending",
        )
        for name in load_scenario(id).variations
    ],
)
def test_a_variation_changes_the_scenario_and_can_be_set_up(id, variation):
    varied = Stage(id, variation).set_up().state.scenario
    plain = load_scenario(id)
    assert (varied.sides, set(varied.options) - {variation}) != (plain.sides, set(plain.options))


@pytest.mark.parametrize(
    ("id", "sheet", "words"),
    [
        *(
            (id, "place CP at 0817", "not in the north or central area")
            for id in ("moriya-basic", "moriya-advanced", "moriya-mark-iiis-attack")
        ),
        ("breakthrough", "place HVY at 0105", "not in the defended area"),
        ("breakthrough", "place HVY at 0101 0102 0103 0104 0201 0202 0203", "you have 0 of your 6 left"),
        ("breakthrough", "place MC at 0101", "no more Missile Crawler"),
        ("breakthrough-g2", "place HVY at 0111", "not in the north area"),
        ("raid", "place CP at 0101\nplace MCP at 0112", "11 hexes from 0101"),
        ("raid", POSTS + "place dummy at 0505 0506 0507", "only 2 dummies"),
        ("raid", POSTS + "place HVY at 1417", "is water"),
        ("raid", "place CP at 0101", "CP Beta is not placed"),
        ("recon-in-force", "place TRUCK at S1-0504 S1-0504", "one to a hex"),
        ("recon-in-force", "place INF at S1-0504 S1-0504", "one to a hex"),
        ("the-train", "place HVY at 2013", "not in the corner area"),
        ("the-train", "reserve 1 HWZ", "must start on the map"),
        ("the-train", "reserve 5 HVY", "0 of your 4 (second-wave) left"),
        ("the-train-ogre", "place HVY at 0101", "Choose the turn"),
        ("the-train-ogre", "schedule TRAIN1 turn 9", "from 4 to 8"),
        ("the-train-ogre", "schedule TRAIN1 turn 4\narm TRAIN1 with 2", "does not let you arm"),
        ("last-train-out", "place crater at 2105", "cannot go on water, rails or a unit"),
        ("last-train-out", "place HVY at 0105", "not in the defended area"),
        (
            "nuts",
            "place STRONGPOINT at 0911\nplace TOWER at 0911\nplace LASER at 0911",
            "0 of your 2 (lasers) left",
        ),
        ("nuts", "place STRONGPOINT at 0915", "not in the pocket area"),
        ("mark-iii-defending", "place CP at 0101\nplace MARK-III at 0117", "not in the obstructed area"),
    ],
)
def test_a_set_up_is_held_to_its_terms(id, sheet, words):
    assert words in Stage(id).refusal(sheet)


def test_the_lines_that_roads_and_water_draw():
    g1, g2 = load_scenario("ceasefire-collapse"), load_scenario("ceasefire-collapse-g2")
    assert {"0403", "0404", "0101", "0422"} <= g1.zone("red")
    assert {"1718", "1818", "1408", "2308", "2222"} <= g1.zone("blue")
    assert {"1205", "2003", "0101"} <= g2.zone("red")
    assert {"1119", "2120", "2321"} <= g2.zone("blue")
    assert not {"1212", "0123"} & (g2.zone("red") | g2.zone("blue"))
    assert not g1.zone("red") & g1.zone("blue")


def test_only_howitzers_may_start_in_the_swamps_of_g2():
    stage, posts = Stage("ceasefire-collapse-g2"), "place CP at 0101 0102\n"
    assert "not in the red area" in stage.refusal(posts + "place HVY at 2204", "red")
    stage.send(posts + "place HWZ at 2204", side="red")


def test_screened_sides_set_up_in_either_order_and_see_nothing_until_both_have():
    stage = Stage("ceasefire-collapse")
    assert set(stage.state.awaiting) == {"red", "blue"}
    stage.send("place CP at 0101\nplace MCP at 0102\nplace HVY at 0103", side="red")
    assert stage.view("blue").units == {}
    stage.send("place CP at 2301 2302\nplace HVY at 2303", dice="4", side="blue")
    assert stage.view("blue").units == stage.view("red").units == stage.state.units
    assert {id: (unit.defense, unit.points) for id, unit in stage.state.units.items() if unit.title} == {
        **{"CP1": (3, 30), "MCP1": (1, 15)},
        **{"CP101": (3, 30), "CP102": (2, 15)},
    }
    assert (stage.state.order, stage.state.to_move) == (("blue", "red"), "blue")
    stage.send("pass")
    assert (stage.state.turn, stage.state.to_move) == (1, "red")


def test_carriers_come_with_their_squads_up_to_the_limit():
    stage = Stage("recon-in-force")
    stage.send(stage.sample())
    assert "more than the 10" in stage.refusal("reserve 11 GEVPC")
    stage.send("reserve 10 GEVPC")
    assert sum(unit.squads for unit in stage.state.force("attacker") if unit.riding) == 30


def test_guns_for_the_train_cost_armor_and_do_not_tell_its_turn():
    stage = Stage("the-train-armed")
    stage.send(stage.sample())
    assert "you have 0 of your 12 left" in stage.refusal(
        "arm TRAIN1 with 4\nplace HVY at 0101 0102 0103 0104 0105 0106 0107 0108 0201"
    )
    stage.send("schedule TRAIN1 turn 7\narm TRAIN1 with 4 guns")
    seen = stage.view("attacker").units
    assert [(seen[half].weapons, seen[half].due) for half in ("TRAIN1", "TRAIN1 rear")] == [
        ({"gun": 4}, 4)
    ] * 2
    assert stage.view("defender").units["TRAIN1"].due == 7


def test_points_buy_armor_and_infantry_alike():
    stage = Stage("basic", "buy-by-points")
    hexes = [f"{column:02}{row:02}" for row in (1, 2) for column in range(1, 16)]
    assert "4 of your 112 left" in stage.refusal(
        f"place CP at 0122\nplace HVY at {' '.join(hexes[:19])}".replace("0122", "0222")
    )
    stage.send(f"place CP at 0222\nplace HVY at {' '.join(hexes[:18])}\nplace 2 INF at {hexes[18]}")


def test_ogres_can_be_bought_only_with_the_option():
    sheet = "place CP at 1401\nplace MARK-II at 0101\nplace HVY at 0102 0103 0104 0105"
    assert "no more Mark II" in Stage("basic").refusal(sheet)
    stage = Stage("basic", "ogre-equivalents")
    assert "0 of your 12 left" in stage.refusal(sheet + " 0106")
    stage.send(sheet)
    assert stage.state.units["O2"].type == "MARK-II"


def test_an_option_gives_the_defender_mines_or_dummies():
    stage = Stage("basic", "mines", "dummies")
    stage.send("place CP at 1401\nplace mine at 0820 0820\nplace dummy at 0101")
    assert stage.view("defense").mines == {("defense", "0820", False): 2}
    seen = stage.view("ogre")
    assert (seen.mines, [unit.type for unit in seen.enemies("ogre")]) == ({}, ["UNKNOWN"] * 2)
    assert not any(isinstance(event, ev.MineLaid) for event in stage.briefing("ogre").chapters[-1].events)


def test_a_handicap_changes_one_budget():
    setup = with_handicap(load_scenario("basic"), "Defense", -2, 3).side("defense").setup
    assert (setup.armor, setup.infantry) == (10, 23)
    for side, armor, words in (("ogre", 1, "no budget"), ("defense", -13, "below nothing")):
        with pytest.raises(InputError, match=words):
            with_handicap(load_scenario("basic"), side, armor)


def test_the_low_bidder_defends_with_the_bid():
    scenario, seats = settle_bids(load_scenario("basic"), [("ann@example.org", 11), ("bob@example.org", 9.5)])
    assert dict(seats) == {"defense": "bob@example.org", "ogre": "ann@example.org"}
    assert scenario.side("defense").setup.armor == 9.5
    with pytest.raises(InputError, match="bid again"):
        settle_bids(load_scenario("basic"), [("ann@example.org", 11), ("bob@example.org", 11)])
