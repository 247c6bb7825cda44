"""Where a unit can go, and by which path."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.board.paths import spread
from pbem.game.entry_exit import entry_hexes
from pbem.game.figures import armament, damaged_laser, movement_points
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine.hooks import hook
from pbem.rules.movement.terrain import going

DEAREST_STEP = 4  # 5.085


class Route(NamedTuple):
    cost: int
    path: tuple[Hex, ...]  # the hexes entered
    bonus: bool = False  # all of it is on the road
    risky: bool = False  # it ends where the unit may bog down
    halts: bool = False  # its last step ends the unit's movement for the turn


class _Place(NamedTuple):
    """All that the rest of a path depends on."""

    hex: Hex | None
    under: bool
    bonus: bool
    first: bool = False  # the next step is the phase's first
    halted: bool = False
    risky: bool = False


@hook
def allowance(state: State, unit: Unit, second: bool) -> int:
    """The unit's movement points for the first or the second movement phase (5.01, 5.05)."""
    return state.type_of(unit).second_move if second else movement_points(state, unit)


@hook
def armed(state: State, unit: Unit) -> bool:
    """Whether the unit bars the way to an enemy (5.03). An Ogre always does."""
    if state.type_of(unit).kind in ("ogre", "unknown"):
        return True
    return bool(armament(state, unit)) and not damaged_laser(state, unit)


def affordable(points: int, unit: Unit, route: Route) -> bool:
    """With the road bonus (5.071), or as a sole step (5.09)."""
    spent = unit.activity.spent
    return spent + route.cost <= points + route.bonus or (not spent and len(route.path) == 1)


def routes(
    state: State,
    unit: Unit,
    limit: int | None = None,
    goal: Hex | None = None,
    open: Callable[[Hex], bool] | None = None,
    within: Callable[[Hex], bool] | None = None,
) -> Iterator[Route]:
    """Paths of up to `limit` points or one step, cheapest first. A hex may have several.

    They go round enemies and known mines, except that they may end at `goal` and may cross `open` hexes.
    They keep to the hexes that are `within`.
    """
    mined = {hex for side, hex, _ in state.mines if state.scenario.allied(side, unit.side)}
    movers = {under: replace(unit, under=under) for under in (False, True)}

    def steps(place: _Place) -> Iterator[tuple[_Place, int]]:
        if place.halted or (place.hex and place.hex == goal):
            return
        for hex in state.board.neighbours(place.hex) if place.hex else entry_hexes(state, unit):
            if within and not within(hex):
                continue
            held = state.enemies_at(hex, unit.side) and not (open and open(hex))
            if hex != goal and (held or hex in mined):
                continue
            step = going(state, movers[place.under], place.hex, hex)
            if not step.barred and (place.first or not step.delay):
                bonus = place.bonus and step.bonus
                yield _Place(hex, step.under, bonus, False, step.halts, bool(step.hazard)), step.cost

    done = unit.activity
    for cost, places in spread(_Place(unit.hex, unit.under, not done.off_road, not done.spent), steps):
        if limit is not None and cost > max(limit, 1 if state.board.plain else DEAREST_STEP):
            return
        path = tuple(place.hex for place in places[1:] if place.hex)
        yield Route(cost, path, places[-1].bonus, places[-1].risky, places[-1].halted)


def reach(view: State, unit: Unit, second: bool = False) -> dict[Hex, Route]:
    """Every hex that the unit can get to in this phase with no enemy or risk in the way, its own included."""
    return {hex: route for hex, route in _reach(view, unit, second) if not route.risky}


def risky_reach(view: State, unit: Unit, second: bool = False) -> dict[Hex, Route]:
    """The hexes that it can get to by a step that may bog it down."""
    return {hex: route for hex, route in _reach(view, unit, second) if route.risky}


def _reach(view: State, unit: Unit, second: bool) -> Iterator[tuple[Hex, Route]]:
    if second != (view.phase == "second movement"):
        unit = replace(unit, activity=replace(unit.activity, spent=0, off_road=False))
    points = allowance(view, unit, second)
    if unit.hex:
        yield unit.hex, Route(0, ())
    if (
        not points
        or unit.disabled
        or unit.stuck
        or unit.riding
        or unit.activity.halted
        or unit.due > view.turn
    ):
        return
    seen = {(unit.hex, False), (unit.hex, True)}
    for route in routes(view, unit, points - unit.activity.spent + (not view.board.plain)):
        if route.path and (route.path[-1], route.risky) not in seen and affordable(points, unit, route):
            seen.add((route.path[-1], route.risky))
            yield route.path[-1], route
