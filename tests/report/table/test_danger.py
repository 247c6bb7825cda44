"""Where the table says that the enemy can reach and fire."""

import pytest
from support import ambush
from support.staging import LoadedDice, Stage

from pbem.errors import InputError
from pbem.game.loading.load import read_scenario
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.table.answers import Question
from pbem.report.table.danger import danger
from pbem.report.table.draft import Draft
from pbem.rules.engine.dice import GivenDice
from pbem.rules.movement.routes import reach, risky_reach

POSITION = """
rules = "{rules}"
[map]
columns = 20
rows = 20
{land}
[[sides]]
name = "red"
units = [{red}]
[[sides]]
name = "blue"
units = [{blue}]
"""


def table_of(red, blue, rules="ogre", land="", dice=()):
    def units(text):
        found = (one.split() for one in text.split(", "))
        return ", ".join(f'{{ id = "{id}", type = "{type}", at = "{at}" }}' for id, type, at in found)

    text = POSITION.format(rules=rules, land=land, red=units(red), blue=units(blue))
    return Table(read_scenario(text), GivenDice(list(dice)))


def shown(table, *unit, lines=(), side="red"):
    return danger(Draft(table.view(side), side, Question(lines), live=True), ("danger", *unit))


def shaded(offer, *kinds):
    return {hex for hex, shade in offer.shades.items() if shade in kinds}


def words(offer):
    return " ".join(block.text for block in offer.blocks)


def test_reach_is_the_move_and_fire_is_the_range_beyond_it():
    table = table_of("LT1 LT 0101", "HVY1 HVY 1010")
    offer, board = shown(table), table.state.board
    assert shaded(offer, "reach") == board.within(["1010"], 3)
    assert shaded(offer, "fire") == board.within(["1010"], 5) - board.within(["1010"], 3)
    assert not offer.tags and "None of your units is in range" in words(offer)


def test_tags_add_up_what_could_be_brought_to_bear_after_the_drafts_moves():
    table = table_of("LT1 LT 1005, LT2 LT 0101", "HVY1 HVY 1010, HWZ1 HWZ 1012, LT9 LT 2020")
    assert shown(table).tags == {"1005": "10"}
    assert shown(table, lines=("move LT1 1004",)).tags == {"1004": "6"}
    assert shown(table, lines=("move LT1 1004 1003",)).tags == {}


def test_one_unit_is_shown_alone_and_leads_back_to_itself():
    table = table_of("LT1 LT 1005", "HVY1 HVY 1010, HWZ1 HWZ 1012")
    offer = shown(table, "HWZ1")
    assert offer.tags == {"1005": "6"} and offer.shades["1012"] == "chosen" and not shaded(offer, "reach")
    assert "It cannot move" in words(offer) and "could attack LT1" in words(offer)
    assert offer.main.pick == ("units", "HWZ1")


def test_ap_guns_count_only_against_infantry():
    tags = shown(table_of("LT1 LT 1007, INF1 INF 1013", "O1 MARK-III 1010")).tags
    assert int(tags["1013"]) - int(tags["1007"]) == 8


def test_a_disabled_enemy_counts_only_if_it_recovers_in_time():
    table = table_of("LT1 LT 1008", "HVY1 HVY 1010", dice=[5])
    assert table.play(read_sheet("fire LT1 at HVY1")).check.accepted
    assert not shown(table).shades and "No enemy in view can move or fire" in words(shown(table))
    assert table.play(read_sheet("pass")).check.accepted
    assert shown(table).tags == {"1008": "4"}


def test_an_attack_that_is_not_yet_rolled_takes_no_enemy_away():
    table = table_of("HWZ1 HWZ 1008", "LT1 LT 1010")
    assert shown(table, lines=("fire HWZ1 at LT1",)).tags == {"1008": "2"}


def test_a_laser_needs_a_line_of_fire():
    land = 'forest = "1008"'
    offer = shown(table_of("LT1 LT 1006, LT2 LT 1014", "L1 LASER 1010", "gev", land))
    assert "1006" not in offer.shades and "1014" in shaded(offer, "fire") and list(offer.tags) == ["1014"]


def test_over_terrain_reach_is_where_the_rules_let_each_unit_go():
    stage = Stage("ceasefire-collapse").set_up()
    mover, waiter = stage.state.order
    view = stage.view(waiter)
    units = [unit for unit in view.force(mover) if view.type_of(unit).move]
    assert len({unit.type for unit in units}) > 3
    for unit in units:
        offer = shown(stage, unit.id, side=waiter)
        assert shaded(offer, "reach", "chosen") == {*reach(view, unit), *risky_reach(view, unit)}, unit.id


def test_secrets_change_nothing_and_the_panel_says_what_is_left_out():
    tables = [Table(read_scenario(ambush.position(one)), LoadedDice()) for one in ambush.VERSIONS]
    first, *others = map(shown, tables)
    assert all(other == first for other in others)
    assert not first.shades and "Left out: face-down counters" in words(first)
    hidden = next(tables[0].view("red").enemies("red"))
    assert "is face down" in words(shown(tables[0], hidden.id))
    left_out = words(shown(table_of("LT1 LT 0101", "MC1 MC 1010, GEV1 GEV 1011", "gev")))
    assert "cruise missiles" in left_out and "second moves" in left_out


@pytest.mark.parametrize("pick", [("LT1",), ("NOBODY",), ("HVY1", "HVY1")])
def test_a_pick_that_is_not_one_enemy_is_refused(pick):
    with pytest.raises(InputError):
        shown(table_of("LT1 LT 0101", "HVY1 HVY 1010"), *pick)
