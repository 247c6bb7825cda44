"""Where a unit can go, and by which path."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.board.paths import spread
from pbem.game.entry_exit import entry_hexes
from pbem.game.figures import armament, damaged_laser, movement_points
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine.hooks import hook
from pbem.rules.movement.terrain import step_terrain

DEAREST_STEP = 4  # the most movement points that one step can cost (5.085)


class Route(NamedTuple):
    """A path that a unit could take, and its cost in movement points."""

    cost: int
    path: tuple[Hex, ...]  # the hexes entered
    bonus: bool = False  # every step counts towards the road bonus
    risky: bool = False  # it ends where the unit may bog down
    halts: bool = False  # its last step ends the unit's movement for the turn


_Place: TypeAlias = tuple[Hex | None, bool, bool, bool, bool, bool]
"""A node of the path search: a hex, with everything else that the next steps depend on.

Those are whether the unit is under a bridge, has the road bonus, is at the phase's first step, has halted
and is at risk. A named tuple would double the time of the search.
"""


def allowance(state: State, unit: Unit, second: bool) -> int:
    """Return the unit's movement points for the first or the second movement phase (5.01, 5.05)."""
    kind = state.type_of(unit)
    return kind.second_move if second else movement_points(state, unit) if kind.treads else kind.move


@hook
def armed(state: State, unit: Unit) -> bool:
    """Return whether the unit has weapons, and so bars the way to an enemy (5.03).

    An Ogre or a face-down counter always does.
    """
    if state.type_of(unit).kind in ("ogre", "unknown"):
        return True
    return bool(armament(state, unit)) and not damaged_laser(state, unit)


def affordable(points: int, unit: Unit, route: Route) -> bool:
    """Return whether the unit can pay for the route, given the road bonus (5.071) and minimum move (5.09)."""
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
    """Yield the unit's routes of up to `limit` points or one step, cheapest first. A hex may have several.

    Routes avoid enemies and the mines in view, except that they may end at `goal` and may pass enemies in
    the hexes that `open` accepts. They keep to the hexes that `within` accepts.
    """
    mined = state.mines_known_to(unit.side)
    movers = {under: replace(unit, under=under) for under in (False, True)}
    most = None if limit is None else max(limit, 1 if state.board.plain else DEAREST_STEP)

    def steps(place: _Place) -> list[tuple[_Place, int]]:
        origin, under, bonus, first, halted, _ = place
        found: list[tuple[_Place, int]] = []
        if halted or (origin and origin == goal):
            return found
        for hex in state.board.neighbours(origin) if origin else entry_hexes(state, unit):
            if within and not within(hex):
                continue
            held = state.enemies_at(hex, unit.side) and not (open and open(hex))
            if hex != goal and (held or hex in mined):
                continue
            step = step_terrain(state, movers[under], origin, hex)
            if not step.barred and (first or not step.delay):
                there = (hex, step.under, bonus and step.bonus, False, step.halts, bool(step.hazard))
                found.append((there, step.cost))
        return found

    start = (unit.hex, unit.under, not unit.activity.off_road, not unit.activity.spent, False, False)
    for cost, places in spread(start, steps, most):
        _, _, bonus, _, halted, risky = places[-1]
        yield Route(cost, tuple([place[0] for place in places[1:] if place[0]]), bonus, risky, halted)


def reach(view: State, unit: Unit, second: bool = False) -> dict[Hex, Route]:
    """Return a route to each hex that the unit can reach in this phase with no enemy or risk in the way.

    The unit's own hex is included.
    """
    return {hex: route for hex, route in _reach(view, unit, second) if not route.risky}


def risky_reach(view: State, unit: Unit, second: bool = False) -> dict[Hex, Route]:
    """Return a route to each hex that the unit can reach by a last step that may bog it down."""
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
