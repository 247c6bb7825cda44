"""The order pad's tables for movement, which its script follows step by step.

There are two kinds, named as in the script. A "ground" table gives the kind of each step out of each hex, for
one type of unit. A "gait" table gives, for a number of movement points, which kinds of step may follow the
steps so far. Listing every path instead would take megabytes for a force of GEVs.
"""

from collections.abc import Iterator
from functools import cache
from string import ascii_letters
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.entry_exit import entry_hexes, escape_edges
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine import hooks
from pbem.rules.movement.routes import Route, affordable, allowance
from pbem.rules.movement.terrain import step_terrain

Place: TypeAlias = tuple[Hex, bool]
"""A hex, and whether it is the water under a bridge there."""

FRESH = "0r"  # the `pace` of a unit that has not moved
_BARRED = "-"
_MOST_TREADS_LOST = 12  # in one turn's rams, before any die


class _Kind(NamedTuple):
    """The cost and effects of one step. The tables name each distinct kind by a letter."""

    cost: int
    bonus: bool = False  # counts towards the road bonus
    first: bool = False  # allowed only as a phase's first step
    halts: bool = False
    hazard: str | None = None
    under: bool = False


def place_name(place: Place) -> str:
    """Return the script's name for a place, which ends in `~` for the water under a bridge."""
    return place[0] + "~" * place[1]


def pace(spent: int, off_road: bool) -> str:
    """Return a key of a gait table: the movement points spent, and "r" while the road bonus still applies."""
    return f"{spent}{'' if off_road else 'r'}"


class MoveTables:
    """Builds the movement tables that one side's units share."""

    def __init__(self, view: State) -> None:
        self._view = view
        self._kinds = {_Kind(1): ascii_letters[0]}  # the first kind also serves for staying to ram again
        self._grounds: list[dict[str, str]] = []
        self._steps: dict[tuple[str, Hex, bool], list[tuple[Hex, _Kind] | None]] = {}
        self._rows: dict[tuple[str, Place], str] = {}
        # The base rules go by a unit's way of moving, but an option may single out a type.
        self._by_type = any("step_terrain" in hooks.changed.get(one, ()) for one in view.scenario.options)
        self._points: set[int] = set()
        self._gates: list[dict[str, Any]] = []
        self._edges = cache(view.board.edges)
        self._at = {spot: hex for hex, spot in view.board.spots.items()}

    def of(self, unit: Unit) -> tuple[dict[str, Any], set[Place]]:
        """Add the unit to the tables. Return its movement data, and every place that it might reach."""
        view = self._view
        lost = range(min(unit.treads, _MOST_TREADS_LOST) + 1)
        first = [allowance(view, replace(unit, treads=unit.treads - n), False) for n in lost]
        second = allowance(view, unit, True)
        self._points.update((*first, second))
        ways_in = [] if unit.hex else entry_hexes(view, unit)
        entries = {hex: kind for hex in ways_in if (kind := self._step(unit, None, hex))}
        starts = {(unit.hex, unit.under)} if unit.hex else {(hex, k.under) for hex, k in entries.items()}
        bonus = not view.board.plain
        places = self._spread(unit, starts, first[0] + bonus + (second and second + bonus) - (not unit.hex))
        hexes = {hex for hex, _ in places}
        gates = {
            "entries": {hex: self._letter(kind) for hex, kind in entries.items()},
            "exits": dict(self._exits(unit, hexes)),
        }
        if gates not in self._gates:
            self._gates.append(gates)
        return {
            "ground": self._ground(unit, places),
            "gates": self._gates.index(gates),
            "points": first,  # movement points, indexed by the treads lost in this turn
            "second": second,
            "pace": pace(unit.activity.spent, unit.activity.off_road),
            "rams": unit.activity.rams,
        }, places

    def data(self) -> dict[str, Any]:
        """Return the shared tables. Call `of` for every unit first."""
        return {
            "fresh": FRESH,
            "kinds": {
                letter: {"halts": kind.halts, "hazard": kind.hazard, "under": kind.under}
                for kind, letter in self._kinds.items()
            },
            "grounds": [self._in_hex_order(ground) for ground in self._grounds],
            "gates": self._gates,
            "gaits": {points: self._gait(points) for points in sorted(self._points)},
        }

    def _class(self, unit: Unit) -> str:
        return unit.type if self._by_type else self._view.type_of(unit).mobility

    def _step(self, unit: Unit, origin: Hex | None, hex: Hex) -> _Kind | None:
        step = step_terrain(self._view, unit, origin, hex)
        kind = _Kind(step.cost, step.bonus, bool(step.delay), step.halts, step.hazard, step.under)
        return None if step.barred else kind

    def _around(self, unit: Unit, hex: Hex, under: bool) -> list[tuple[Hex, _Kind] | None]:
        """Return the six steps out of a hex, clockwise from the north, with None for any that is barred."""
        if (key := (self._class(unit), hex, under)) not in self._steps:
            mover = replace(unit, under=under)
            self._steps[key] = [
                (onward, kind) if onward and (kind := self._step(mover, hex, onward)) else None
                for onward in map(self._at.get, self._view.board.spots[hex].around())
            ]
        return self._steps[key]

    def _spread(self, unit: Unit, starts: set[Place], steps: int) -> set[Place]:
        """Return each place within this many steps of `starts`, whatever the steps cost."""
        found, frontier = set(starts), starts
        for _ in range(steps):
            onward = (step for place in frontier for step in self._around(unit, *place) if step)
            frontier = {(hex, kind.under) for hex, kind in onward} - found
            found |= frontier
        return found

    def _ground(self, unit: Unit, places: set[Place]) -> int:
        """Store the unit's steps out of these places in a ground table, and return that table's index.

        An existing table is reused if it agrees on every place that both have.
        """
        known, name = self._rows, self._class(unit)
        for place in sorted(place for place in places if (name, place) not in known):
            steps = self._around(unit, *place)
            known[name, place] = "".join(self._letter(step[1]) if step else _BARRED for step in steps)
        rows = {place_name(place): known[name, place] for place in places}
        for index, ground in enumerate(self._grounds):
            if all(ground.get(place, row) == row for place, row in rows.items()):
                ground.update(rows)
                return index
        self._grounds.append(rows)
        return len(self._grounds) - 1

    def _in_hex_order(self, ground: dict[str, str]) -> list[str]:
        """Return a ground table without its keys, which would be most of its size once compressed.

        Each of its two levels has a row for every hex of the board, which is empty if the table has none.
        """
        hexes = sorted(self._view.board.spots)
        return [" ".join(ground.get(hex + level, "") for hex in hexes).rstrip() for level in ("", "~")]

    def _exits(self, unit: Unit, hexes: set[Hex]) -> Iterator[tuple[Hex, list[str]]]:
        for hex in sorted(filter(self._edges, hexes)):
            if edges := escape_edges(self._view, unit, hex):
                yield hex, [edges[0], self._letter(_Kind(1, step_terrain(self._view, unit, None, hex).bonus))]

    def _letter(self, kind: _Kind) -> str:
        return self._kinds.setdefault(kind, ascii_letters[len(self._kinds)])

    def _gait(self, points: int) -> dict[str, dict[str, str]]:
        """Return the gait table for these movement points: for each `pace`, the next one after each step."""
        gait: dict[str, dict[str, str]] = {}
        walker = Unit("", "", "")
        for spent in range(points + 1 if points else 0):
            walker = replace(walker, activity=replace(walker.activity, spent=spent))
            for off_road in (False, True):
                gait[pace(spent, off_road)] = {
                    letter: pace(spent + kind.cost, off_road or not kind.bonus)
                    for kind, letter in self._kinds.items()
                    if not (kind.first and spent)
                    if affordable(points, walker, Route(kind.cost, ("",), kind.bonus and not off_road))
                }
        return gait
