"""The set-up, by taps."""

import os
from random import Random

import pytest
from msgspec.structs import replace
from support.staging import LoadedDice, Stage
from support.table.tapping import Tapper

from pbem.errors import InputError
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.scenario.forces import UnitSpec
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.pages.board_drawing import BoardDrawing
from pbem.report.table.answers import Question
from pbem.report.table.setup.setup_tables import SetupTables
from pbem.rules.adjudicate import check
from pbem.rules.setup.setup_choices import enemy_front


def start(scenario, *options):
    return Tapper(Stage(scenario, *options))


def hexes_of(player):
    return sorted(counter.hex for counter in player.answer.counters)


@pytest.mark.parametrize("scenario", scenario_ids()[:: 1 if os.environ.get("PBEM_ALL") else 4])
def test_two_taps_set_up_a_side_with_every_post_behind_its_guards(scenario):
    player = start(scenario)
    while not player.table.state.turn:
        side, view = player.side, player.table.view(player.side)
        if player.answer.main.label == "I am ready":
            player.press("I am ready")
            continue
        player.press("Suggest a set-up", "Finish")
        state, front = player.table.state, enemy_front(view, side)
        posts, guards = [], []
        for unit in (one for one in state.force(side) if one.hex and one.id not in view.units):
            depth, kind = min(state.board.distance(unit.hex, hex) for hex in front), state.type_of(unit)
            posts += [depth] * (kind.kind == "cp" or unit.type == "STRONGPOINT")
            guards += [depth] * (kind.kind in ("armor", "infantry", "ogre"))
        assert not (posts and guards) or min(posts) > max(guards)
    assert not player.warned


def test_one_tap_places_each_piece_and_the_purse_shows_what_is_left():
    player = start("basic").press("Heavy Tank").tap("0504", "0605").press("Infantry, 3").tap("0705")
    assert player.lines == ("place HVY at 0504", "place HVY at 0605", "place 3 INF at 0705")
    assert player.answer.subtitle == "Left: 17 squads, 10 armor, Command Post"


def test_finish_is_off_until_the_post_is_placed_and_warns_of_what_is_unspent():
    player = start("basic").press("Heavy Tank").tap("0504").press("Done")
    assert player.answer.end.off and player.answer.end.detail == "Your Command Post is not placed."
    player.press("Place CP").tap("0501").press("Finish")
    assert player.warned == ["You still have 11 armor units and 20 squads. What you leave is lost."]


def test_a_tap_on_a_placed_piece_picks_it_and_never_buys_another():
    player = start("breakthrough").press("Heavy Tank").tap("0504", "0504", "0504", "0504")
    assert player.lines == ("place HVY at 0504",)
    assert hexes_of(player.press("Stack a new")) == ["0504", "0504"]
    assert hexes_of(player.tap("0504", "0404")) == ["0404", "0504"]
    assert hexes_of(player.tap("0404", "0504").press("Stack Heavy Tank")) == ["0504", "0504"]
    assert hexes_of(player.tap("0504").press("Remove")) == ["0504"]


def test_the_ogre_rules_allow_no_stack():
    player = start("basic").press("Heavy Tank").tap("0504", "0504")
    assert not any(one.label.startswith("Stack") for one in player.choices)


def test_a_hex_that_will_not_do_says_why_and_the_piece_stays_in_hand():
    player = start("basic").press("Heavy Tank").tap(*(f"{column:02}12" for column in (1, 2, 4, 5, 6)))
    assert "has 20 of its 20" in player.text and "0112" not in player.shaded("open")
    assert "it may hold 20" in player.tap("0110").text
    assert len(player.tap("0504").lines) == 6


def test_pieces_can_be_picked_after_a_look_at_a_hex():
    player = start("basic").press("Suggest").tap("0120")
    assert player.answer.title == "Hex 0120"
    assert player.tap("0801").answer.title == "Command Post"


@pytest.mark.parametrize("typed", ["use the sample setup", "2 heavies at 0412 1211", "pass"])
def test_a_typed_draft_can_be_added_to(typed):
    player = start("basic").ask(Question((typed,)))
    before = hexes_of(player)
    if "0801" in before:
        before.remove("0801")
        player.tap("0801").press("Remove")
    assert hexes_of(player.press("Command Post").tap("0101")) == ["0101", *before]


def test_reserves_are_bought_and_given_back():
    stage = Stage("ogre-defending")
    stage.send(stage.sample())
    player = Tapper(stage).press("Reserve Heavy", "Reserve Heavy", "Reserve Infantry, 2", "Give back Heavy")
    player.press("Finish")
    assert sorted((unit.type, unit.squads) for unit in stage.state.force("attacker")) == [
        ("HVY", 0),
        ("INF", 2),
    ]


def test_a_train_is_scheduled_and_armed():
    player = (
        start("the-train-armed").press("Suggest", "Finish").press("Arm TRAIN1", "3 guns", "2 guns", "Done")
    )
    assert "10 armor" in player.answer.subtitle and player.answer.end.off
    player.press("Choose its turn", "Turn 4", "Turn 6", "Done", "Finish")
    assert player.sent[-1] == ("arm TRAIN1 with 2 guns", "schedule TRAIN1 turn 6")


def test_each_of_two_posts_is_placed_by_its_title():
    player = start("ceasefire-collapse").press("Secondary CP").tap("2201").press("Main CP").tap("2205")
    side = player.side
    player.tap("2201", "2202").press("Finish")
    assert {unit.hex: unit.defense for unit in player.table.state.force(side)} == {"2202": 2, "2205": 3}


def test_raids_posts_show_the_defense_that_the_scenario_gives_them():
    player = start("raid").press("CP Alpha")
    assert "Defense 3" in player.text
    view = player.table.view(player.side)
    pieces = SetupTables(view, player.side, BoardDrawing(view)).data()["pieces"]
    assert "defense 3" in pieces["CP"]["about"] and "defense 1" in pieces["MCP"]["about"]


def with_veterans():
    scenario = load_scenario("basic")
    carried = (
        UnitSpec("O7", "MARK-III", treads=30, main=0),
        UnitSpec("HVY4", "HVY"),
        UnitSpec("INF3", "INF", squads=2),
    )
    sides = (
        replace(side, setup=replace(side.setup, carried=carried, repair=12)) if side.setup else side
        for side in scenario.sides
    )
    return Tapper(Table(replace(scenario, sides=tuple(sides)), LoadedDice()))


def test_veterans_are_repaired_and_placed():
    player = with_veterans().press("Repair O7", "Most treads", "No repairs", "+1 main", "Most treads", "Done")
    for hex in ("0501", "0502", "0503", "0604"):
        player.pick().press("Place").tap(hex)
    player.pick().tap("0502", "0602").press("Finish")
    ogre = player.table.state.units["O7"]
    assert (ogre.hex, ogre.treads, ogre.weapons["main"]) == ("0602", 34, 1)


@pytest.mark.parametrize("pick", [("piece",), ("laid", "9999", "0"), ("arm", "O1"), ("refit", "O1")])
def test_a_senseless_pick_is_refused(pick):
    with pytest.raises(InputError):
        start("basic").pick(*pick)


SPREAD = [
    ("basic", "mines"),
    ("raid-advanced",),
    ("last-train-out",),
    ("recon-in-force",),
    ("ceasefire-collapse",),
    ("casey-joneski-infantry",),
    ("the-train-armed",),
    ("nuts-advanced",),
    ("moriya-basic", "moriya-mines"),
    None,
]


@pytest.mark.parametrize("game", SPREAD, ids=lambda game: game[0] if game else "veterans")
def test_whatever_is_tapped_leaves_a_legal_draft_and_a_hex_is_shaded_only_if_it_is_legal(game):
    rng, player = Random(3), start(*game) if game else with_veterans()
    view = player.table.view(player.side)
    for step in range(30):
        if step == 15:
            player.ask(Question()).press("Suggest")
        taps, choices = player.answer.taps, [one for one in player.choices if not (one.off or one.sends)]
        if player.question.pick[:1] == ("piece",) and player.shaded("open"):
            words = taps[min(player.shaded("open"))].add[-1].rpartition(" ")[0]
            hex = rng.choice([hex for hex in taps if taps[hex].pick[0] != "laid"])
            problems = check(
                view, player.side, read_sheet("\n".join((*player.lines, f"{words} {hex}")))
            ).problems
            assert any(one.line for one in problems) != (hex in player.shaded("open"))
        player.take(rng.choice(list(taps.values()) if taps and rng.random() < 0.6 else choices))
        assert player.answer.end, player.text
