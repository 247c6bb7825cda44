"""Choosing a path for a move that gives only a direction: `toward`, `away from`, `back` and `off north`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from pbem.board.hexes import Edge, Hex
from pbem.game.entry_exit import escape_edges
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Move, Step
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import by_id, hex_named, on_map, unit_named
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.rules.movement.exits import check_exit_cost
from pbem.rules.movement.routes import Route, allowance, reach, routes
from pbem.rules.movement.stacking import has_room

_NEAR_GOALS = 5


def home_of(play: Play, unit: Unit) -> Hex:
    """Return the hex where the unit began the turn, or entered the map. Raise Illegal if it never left it."""
    start = play.start
    home = start.began.get(unit.id) or start.units.get(unit.id, unit).hex or play.state.began.get(unit.id)
    if home is None or (unit.hex == home and unit.id not in play.state.began):
        advice = f"To go elsewhere, write: second move {unit.id} toward HEX"
        raise Illegal("5.05", f"{unit.id} has not moved this turn, so it has nowhere to go back to. {advice}")
    return home


def route_toward(play: Play, unit: Unit, step: Step) -> Route:
    """Return the safe route that ends nearest to the step's goal, or for `away from` furthest from it.

    Of equally good hexes it takes the cheapest to reach, and then the one most in line with the goal.
    """
    state, goals = play.state, _goals(play, step)
    board, sign = state.board, -1 if step.how == "away from" else 1
    if unit.hex:  # of a long edge, only the hexes opposite the unit matter
        goals = sorted(goals, key=partial(board.distance, unit.hex))[:_NEAR_GOALS]
    crowded = _once_moved(play, unit)

    def badness(option: tuple[Hex, Route]) -> tuple[int, int, int, Hex]:
        hex, route = option
        distance, goal = min((board.distance(hex, goal), goal) for goal in goals)
        here, there = board.spots[hex], board.spots[unit.hex or hex if step.edge else goal]
        straightness = 3 * (here.x - there.x) ** 2 + (here.y - there.y) ** 2
        return sign * distance, route.cost, straightness if step.edge else sign * straightness, hex

    options = reach(state, unit, state.phase == "second movement").items()
    roomy = (
        option
        for option in sorted(options, key=badness)
        if option[0] == unit.hex or has_room(crowded, unit, option[0])
    )
    return next(roomy, (None, Route(0, ())))[1]


def _goals(play: Play, step: Step) -> list[Hex]:
    if step.edge:
        return play.state.board.along(step.edge)
    if step.hex:
        return [hex_named(play.state, step.hex)]
    try:
        target = unit_named(play, step.target or "", own=False)
    except Ambiguous:
        raise
    except Illegal:  # a type that only the sender has
        target = unit_named(play, step.target or "")
    # A unit that this sheet has destroyed was last seen where it started.
    target = play.start.units.get(target.id, target) if target.fate else target
    if target.hex is None:
        raise Illegal(None, f"{target.id} is not on the map. Name a hex.")
    return [target.hex]


def _once_moved(play: Play, mover: Unit) -> State:
    """Return the position with each unit that a line below sends to an exact hex already there."""
    state = play.state.copy()
    for line in play.lines_below:
        if isinstance(line, Move) and line.steps and not (line.exit or line.condition):
            unit, last = by_id(play, line.unit), line.steps[-1]
            hex = last.how in ("enter", "to") and state.board.find(last.hex or "")
            if hex and unit and unit.side == play.side and unit.id != mover.id and not unit.fate:
                state.put(replace(unit, hex=hex))
    return state


@hook
def route_off(play: Play, unit: Unit, edge: Edge) -> Route:
    """Return the cheapest safe route to an edge that leaves the unit enough movement to cross it (5.12).

    A hex from which it can escape comes before one from which it would be lost.
    """
    state = play.state
    if unit.hex and edge in state.board.edges(unit.hex) and edge in escape_edges(state, unit, unit.hex):
        return Route(0, ())
    ways = list(_ways_off(play, unit, edge))
    if ways:
        return min(
            ways,
            key=lambda way: edge not in escape_edges(state, unit, way.path[-1] if way.path else on_map(unit)),
        )
    if unit.hex and edge in state.board.edges(unit.hex):
        return Route(0, ())  # `leave_map` says why it cannot
    advice = f"To get as near as it can, write: move {unit.id} toward {edge}"
    raise Illegal("5.12", f"{unit.id} cannot safely reach the {edge} edge and leave in this phase. {advice}")


def _ways_off(play: Play, unit: Unit, edge: Edge) -> Iterator[Route]:
    state, done = play.state, unit.activity
    points = allowance(state, unit, state.phase == "second movement")
    for route in routes(state, unit, points - done.spent):
        hex = route.path[-1] if route.path else unit.hex
        if hex and edge in state.board.edges(hex) and not (route.risky or route.halts):
            there = replace(done, spent=done.spent + route.cost, off_road=not route.bonus)
            with suppress(Illegal):
                check_exit_cost(play, replace(unit, hex=hex, activity=there))
                yield route
