"""Every cell of the interception table (10.032) and of the blast table (10.04)."""

import pytest
from support.rule_cases import position

from pbem.game.events import Attacked, GroundAttacked, Intercepted
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import adjudicate, opening
from pbem.rules.engine.dice import GivenDice

NEEDS = {"LGEV": 12, "GEVPC": 12, "GEV": 12, "LT": 12, "MSL": 11, "HVY": 11, "SHVY": 11, "HWZ": 11, "INF": 11}
NEEDS |= {"MHWZ": 11, "MAR": 11, "MARK-I": 10, "FENCER": 10, "LASER": 9, "TOWER": 9}
# The odds at 1, 2, 3... hexes.
UNITS = {
    ("GEV", "LGEV", "GEVPC", "HT", "TRUCK", "CP"): "X X 4-1 2-1 1-1",
    ("HWZ", "CP defense=1"): "X X 2-1 1-1 1-2",
    ("MSL", "LT", "MHWZ", "MC", "MCP defense=2"): "X 4-1 2-1 1-1",
    ("HVY", "SHVY", "CP defense=3"): "4-1 2-1 1-1",
    ("INF", "MAR"): "X 2-1 1-1",
    ("MARK-I", "ADMIN sp=20"): "2-1",
    ("ADMIN sp=21", "ADMIN sp=50"): "1-1",
    ("ADMIN sp=51",): "1-2",
}
SHELTER = [("GEV", "forest", 1), ("GEV", "swamp", 1), ("GEV", "town", 2), ("GEV", "water", 2)]
SHELTER += [("GEV", "rubble", 0), ("GEV", "beach", 0), ("INF", "rubble", 2), ("INF", "forest", 1)]
FARTHEST = 7


def launched(blue, ground=None, order="intercept none", target="0510", dice=(1,)):
    """The events of a launch from 0501."""
    case = {"rules": "gev", "map": {"rows": 30} | (ground or {}), "red": ["MC1 MC 0501"], "blue": blue}
    state = opening(position(case)).state
    state = adjudicate(state, "blue", read_sheet(f"standing {order}"), GivenDice(())).state
    return adjudicate(
        state, "red", read_sheet(f"launch MC1 at {target}"), GivenDice([*dice, *[1] * 99])
    ).events


def odds_in(events):
    found = {event.odds for event in events if isinstance(event, Attacked | GroundAttacked)}
    return " ".join(found).replace("5-1", "X")


def row(odds_at):
    return " ".join(odds_at(f"05{10 + distance}") for distance in range(1, FARTHEST + 1)).strip()


def counter(text, hex):
    type, *figures = text.split()
    return " ".join(["B1", type, hex, *figures])


@pytest.mark.parametrize(("type", "needs"), NEEDS.items())
def test_what_each_unit_needs_to_intercept(type, needs):
    for total in (needs - 1, needs):
        events = launched([f"B1 {type} 0605"], order="intercept default", dice=(6, total - 6))
        first = next(event for event in events if isinstance(event, Intercepted))
        assert (first.needs, first.hit) == (needs, total == needs)


@pytest.mark.parametrize(("flown", "bonus"), [(10, 0), (11, 1), (15, 1), (16, 2), (20, 2), (21, 3), (26, 3)])
def test_the_bonus_for_a_long_flight(flown, bonus):
    target, squad = f"05{1 + flown}", f"B1 INF 05{2 + flown}"
    for total in (10 - bonus, 11 - bonus):
        events = launched([squad], order="intercept default", target=target, dice=(6, total - 6))
        tries = [(event.bonus, event.hit) for event in events if isinstance(event, Intercepted)]
        assert tries == [(bonus, total + bonus == 11)]


@pytest.mark.parametrize(("unit", "odds"), [(unit, odds) for units, odds in UNITS.items() for unit in units])
def test_the_blast_on_a_unit(unit, odds):
    assert row(lambda hex: odds_in(launched([counter(unit, hex)]))) == odds


def test_the_blast_on_a_train():
    def odds_at(hex):
        events = launched([f"B1 TRAIN {hex}"], {"rails": [f"{hex} {int(hex) + 1:04}"]})
        return odds_in(event for event in events if isinstance(event, Attacked))

    assert row(odds_at) == "4-1 2-1 1-1"


@pytest.mark.parametrize("terrain", ["town", "forest"])
def test_the_blast_on_terrain(terrain):
    assert row(lambda hex: odds_in(launched([], {terrain: hex}))) == "X X X 4-1 2-1 1-1"


@pytest.mark.parametrize("way", ["roads", "rails"])
@pytest.mark.parametrize("bridge", [False, True])
def test_the_blast_on_roads_and_bridges(way, bridge):
    def odds_at(hex):
        return odds_in(launched([], {way: [f"{hex} {int(hex) + 1:04}"], "water": hex * bridge}))

    assert row(odds_at) == "2-1"


@pytest.mark.parametrize(("unit", "terrain", "farther"), SHELTER)
def test_shelter_counts_as_distance(unit, terrain, farther):
    def odds_at(hex):
        events = launched([counter(unit, hex)], {terrain: hex})
        return odds_in(event for event in events if isinstance(event, Attacked))

    in_the_open = next(odds for units, odds in UNITS.items() if unit in units)
    assert row(odds_at).split() == in_the_open.split()[farther:]
