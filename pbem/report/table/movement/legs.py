"""The hexes that a unit can move to with no fight, and the best way to each."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.game.events import Moved
from pbem.game.ground import river_bridge
from pbem.game.units import Unit
from pbem.orders.model import Move, Step
from pbem.report.table.movement.movers import Movers
from pbem.rules.movement.move import move
from pbem.rules.movement.routes import Route
from pbem.rules.movement.terrain import step_terrain

_REACTION_FIRE = "getgen-reaction-fire"  # the one option under which any step may be shot at


class Leg(NamedTuple):
    """A move to a hex, as one order line."""

    route: Route
    line: str
    risk: str = ""  # what may happen to the unit
    rolls: bool = False  # the die is rolled on the way, and not at the end of the phase


def open_routes(movers: Movers, unit: Unit) -> Iterator[Route]:
    """Yield the unit's routes that end in a hex with no enemy, leaving those into a mine for last."""
    state = movers.state
    mined = (movers.approach(unit, hex) for hex in sorted(state.mines_known_to(unit.side) - {unit.hex}))
    for routes in (movers.routes(unit), filter(None, mined)):
        yield from (route for route in routes if not state.enemies_at(route.path[-1], unit.side))


def legs_of(movers: Movers, unit: Unit) -> dict[Hex, Leg]:
    """Return the safest and then cheapest way to each hex, whether or not there is room in it."""
    best: dict[Hex, Route] = {}
    for route in open_routes(movers, unit):
        best[route.path[-1]] = min(best.get(route.path[-1], route), route, key=_drawbacks)
    for dive in [dive for route in best.values() for dive in _dives(movers, unit, route, best)]:
        best.setdefault(dive.path[-1], dive)
    mines = movers.state.mines_known_to(unit.side)
    return {hex: leg for hex, route in best.items() if (leg := _leg(movers, unit, route, hex in mines))}


def _dives(movers: Movers, unit: Unit, route: Route, reached: Container[Hex]) -> Iterator[Route]:
    """Yield the routes to new hexes that go on along the river from the bridge where this one ends.

    The search has the unit on top of a bridge that it comes to by road. Only the next step puts it below
    (5.072).
    """
    state, bridge = movers.state, route.path[-1]
    for hex in state.board.neighbours(bridge) if river_bridge(state, bridge) else ():
        if hex in reached or hex == unit.hex or state.enemies_at(hex, unit.side):
            continue
        play = movers.trial(movers.line(unit, (*route.path, hex)))
        steps = [event for event in play.events if isinstance(event, Moved) and event.unit == unit.id]
        if not play.problems and steps and steps[-1].hex == hex:
            cost, bonus = sum(step.cost for step in steps), all(step.bonus for step in steps)
            yield Route(cost, (*route.path, hex), bonus, bool(steps[-1].hazard), bool(steps[-1].halts))


def _drawbacks(route: Route) -> tuple[bool, bool, int]:
    return route.risky, route.halts, route.cost - route.bonus


def _leg(movers: Movers, unit: Unit, route: Route, mined: bool) -> Leg | None:
    line = movers.line(unit, route.path)
    if mined or _REACTION_FIRE in movers.state.scenario.options:
        play, enemies = movers.play.trial(), movers.state.enemies_at
        steps = (Step("through" if enemies(hex, unit.side) else "enter", hex) for hex in route.path)
        if not play.run(Move(unit.id, tuple(steps), line=1, text=line), move):  # quicker than reading it
            return None
        if play.in_doubt(unit.id, "health", "place"):
            return Leg(route, line, "a mine" if mined else "reaction fire", rolls=True)
    if not route.risky:
        return Leg(route, line)
    origin = (unit.hex, *route.path)[-2]
    hazard = step_terrain(movers.state, unit, origin, route.path[-1]).hazard or "disabled"
    return Leg(route, line, f"{hazard}{' for good' * (hazard == 'stuck')} on a 1 or 2")
