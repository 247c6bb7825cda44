"""Quick estimates of where a unit can go and what it can then hit, kept for each map and kind of unit.

Each step's cost comes from the rules. The check of the finished sheet has the last word on a whole move.
"""

from collections.abc import Iterable, Set
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.board.map import Board, Damage
from pbem.bot.distances import hexes_within, near_new_damage
from pbem.game.entry_exit import entry_hexes
from pbem.game.figures import movement_points
from pbem.game.state import Marker, State
from pbem.game.units import Hazard, Unit
from pbem.rules.engine.hooks import changed
from pbem.rules.movement.terrain import StepTerrain, step_terrain

NO_WAY = 60
"""The distance counted for a hex with no way to a goal."""

_MOST_KEPT = 1000  # searches kept for each map and kind of unit


class FoundWay(NamedTuple):
    """The cheapest way found to one hex."""

    cost: int
    path: tuple[Hex, ...]
    halts: bool = False
    hazard: Hazard | None = None


class _Ranges(dict[Hex, int]):
    def __init__(self, board: Board, origin: Hex) -> None:
        self.board, self.origin = board, origin

    def __missing__(self, hex: Hex) -> int:
        self[hex] = found = self.board.distance(self.origin, hex)
        return found


@lru_cache(maxsize=256)
def ranges(board: Board, hex: Hex) -> dict[Hex, int]:
    """Return the distance in hexes from this hex to any other, each worked out when it is first looked up."""
    return _Ranges(board, hex)


def speed(view: State, unit: Unit) -> int:
    """Return the unit's movement points in a whole turn."""
    return movement_points(view, unit) + view.type_of(unit).second_move


def around(board: Board, hexes: Iterable[Hex], radius: int) -> set[Hex]:
    """Return the hexes within `radius` of any of these."""
    return set[Hex]().union(*(hexes_within(board, hex, radius) for hex in hexes))


class Going:
    """How one kind of unit moves over one map, as damage has left it."""

    def __init__(self, view: State, unit: Unit) -> None:
        self._ground = State(view.scenario)  # with only what bears on a step, so that it suits any game
        self._ground.board, self._ground.terrain = view.board, dict(view.terrain)
        markers, wrecks = _obstacles(view)
        self._ground.markers = dict(markers)
        for id, side, type, hex in wrecks:
            self._ground.put(Unit(id, side, type, hex, crippled=True))
        self._unit = Unit("", unit.side, unit.type)  # a fresh one, since an option may ask if it has moved
        self._steps: dict[Hex, list[tuple[Hex, StepTerrain]]] = {}
        self._open: dict[tuple[Hex, int], dict[Hex, FoundWay]] = {}

    @property
    def damage(self) -> dict[str, Damage]:
        return self._ground.terrain

    def after_damage(self, view: State) -> "Going":
        """Return the going on the view's terrain, keeping what was worked out far from any change."""
        twin, stale = Going(view, self._unit), near_new_damage(view, self.damage)
        twin._steps = {hex: steps for hex, steps in self._steps.copy().items() if hex not in stale}
        twin._open = {key: ways for key, ways in self._open.copy().items() if stale.isdisjoint(ways)}
        return twin

    def steps(self, origin: Hex) -> list[tuple[Hex, StepTerrain]]:
        """Return the hexes that can be entered from this one, with the terrain's effect on each step."""
        if origin not in self._steps:
            self._steps[origin] = self._into(origin, self._ground.board.neighbours(origin))
        return self._steps[origin]

    def ways(self, origin: Hex, points: int, walls: Set[Hex] = frozenset()) -> dict[Hex, FoundWay]:
        """Return a way to each hex that these points can reach, the origin too. None enters `walls`."""
        if (found := self._open.get((origin, points))) is None:
            if len(self._open) > _MOST_KEPT:
                self._open = {}
            found = self._open[origin, points] = self._search(origin, self.steps(origin), points, frozenset())
        return found if walls.isdisjoint(found) else self._search(origin, self.steps(origin), points, walls)

    def ways_of(
        self, view: State, unit: Unit, points: int, walls: Set[Hex] = frozenset()
    ) -> dict[Hex, FoundWay]:
        """Return the ways from wherever the unit is: in a hex, under a bridge, or waiting to enter."""
        if unit.hex is None:
            return self._search(None, self._into(None, entry_hexes(view, unit)), points, walls)
        if unit.under:
            first = self._into(unit.hex, view.board.neighbours(unit.hex), under=True)
            return self._search(unit.hex, first, points, walls)
        return self.ways(unit.hex, points, walls)

    def _into(
        self, origin: Hex | None, hexes: Iterable[Hex], under: bool = False
    ) -> list[tuple[Hex, StepTerrain]]:
        unit = replace(self._unit, under=under)
        steps = ((hex, step_terrain(self._ground, unit, origin, hex)) for hex in hexes)
        return [(hex, step) for hex, step in steps if not (step.barred or step.under)]

    def _search(
        self, origin: Hex | None, first: list[tuple[Hex, StepTerrain]], points: int, walls: Set[Hex]
    ) -> dict[Hex, FoundWay]:
        found = {origin: FoundWay(0, ())} if origin else {}
        stops: dict[Hex, FoundWay] = {}  # the hexes reached by a step that ends the move
        for by_road in (False, True) if points else ():
            limit, cheapest = points + by_road, {origin: 0}
            queue: list[list[tuple[Hex, ...]]] = [[()], *([] for _ in range(limit - 1))]
            for spent, paths in enumerate(queue):
                for path in paths:
                    for hex, step in self.steps(path[-1]) if path else first:
                        cost = spent + step.cost
                        if (path and (cost > limit or step.delay)) or hex in walls:
                            continue
                        if cost >= cheapest.get(hex, cost + 1) or (by_road and not step.bonus):
                            continue
                        if step.halts:
                            stops.setdefault(hex, FoundWay(cost, (*path, hex), True, step.hazard))
                            continue
                        cheapest[hex] = cost
                        if not by_road or hex not in found:
                            found[hex] = FoundWay(cost, (*path, hex))
                        if cost < limit:
                            queue[cost].append((*path, hex))
        return stops | found


def going_of(view: State, unit: Unit) -> Going:
    """Return the going for this kind of unit on the view's map."""
    kind = view.type_of(unit)
    kept = _slot(view.board, view.scenario.options, kind.mobility, kind.kind, _obstacles(view))
    going = kept[0] if kept else Going(view, unit)
    if going.damage != view.terrain:
        going = going.after_damage(view)
    kept[:] = [going]
    return going


def _obstacles(view: State) -> tuple[tuple[tuple[str, Marker], ...], tuple[tuple[str, str, str, Hex], ...]]:
    """Return the markers and the disabled units, if an option may make them slow a step."""
    if not any("step_terrain" in changed.get(option, ()) for option in view.scenario.options):
        return (), ()
    wrecks = ((u.id, u.side, u.type, u.hex) for u in view.units.values() if u.hex and u.disabled)
    return tuple(view.markers.items()), tuple(wrecks)


@lru_cache(maxsize=12)
def _slot(*key: object) -> list[Going]:
    """Return the cache slot for this key. Every game shares it, so the key must hold all that matters."""
    return []
