"""A search for the routes that a unit can pay for, which is quicker than the judge's own."""

from collections.abc import Callable, Iterator

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.movement.routes import Route, affordable, routes


def payable_routes(
    state: State,
    unit: Unit,
    points: int,
    goal: Hex | None = None,
    open: Callable[[Hex], bool] | None = None,
    within: Callable[[Hex], bool] | None = None,
) -> Iterator[Route]:
    """Yield those of the unit's `routes`, of one step or more, that this allowance pays for."""
    left, has_points = points - unit.activity.spent, True

    def worth_a_step(hex: Hex) -> bool:
        return has_points and (not within or within(hex))

    # The search steps on from each route just after yielding it. Stopping it there saves most of its work.
    for route in routes(state, unit, left + 1, goal, open, worth_a_step):
        if route.path and affordable(points, unit, route):
            yield route
        has_points = not route.path or route.cost < left + route.bonus
