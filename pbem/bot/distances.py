"""Measures distances on the map: in hexes, and in the movement points that a kind of unit would spend."""

import heapq
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.board.map import Board, Damage
from pbem.game.apply import apply
from pbem.game.events import Moved
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.movement.terrain import StepTerrain, step_terrain

RISK = {None: 0, "disabled": 3, "stuck": 15}
"""The longest detour, in movement points, that is worth making to avoid each terrain hazard."""
_ROAD, _WAIT = 0.75, 2  # the cost of a step with the road bonus, and the extra for a halt or a stream

# For each hex: the neighbours that lead into it, with the cost of each step.
_Steps: TypeAlias = dict[Hex, list[tuple[Hex, float]]]


class CostField(NamedTuple):
    """The movement cost to the best goal, from each hex from which a goal can be reached."""

    cost: dict[Hex, float]  # including that goal's handicap
    left: dict[Hex, float]  # without the handicap


def costs_to_goals(view: State, unit: Unit, goals: Mapping[Hex, float], walls: Container[Hex]) -> CostField:
    """Return the unit's movement cost from every hex to the best of the goals (Dijkstra's algorithm).

    `goals` maps each goal hex to a handicap, which is added to its cost. The hexes in `walls` cannot be
    entered. Other units are ignored.
    """
    steps = _steps(view, unit)
    cost = {hex: handicap for hex, handicap in goals.items() if hex not in walls}
    left = dict.fromkeys(cost, 0.0)
    frontier = sorted((handicap, hex) for hex, handicap in cost.items())
    while frontier:
        so_far, hex = heapq.heappop(frontier)
        if so_far > cost[hex]:
            continue
        for origin, price in steps[hex]:
            if (origin not in cost or so_far + price < cost[origin]) and origin not in walls:
                cost[origin], left[origin] = so_far + price, left[hex] + price
                heapq.heappush(frontier, (so_far + price, origin))
    return CostField(cost, left)


def _steps(view: State, unit: Unit) -> _Steps:
    """Return the cost of every step on the map for this kind of unit.

    The table is cached, and only the hexes around newly damaged terrain are worked out again.
    """
    board, kind = view.board, view.type_of(unit)
    last = _last_survey(board, view.scenario.options, kind.mobility, kind.kind)
    damage, steps = last[0]
    if steps and damage == view.terrain:
        return steps
    stale = near_new_damage(view, damage) if steps else board.spots
    mover = replace(unit, under=False)
    steps = dict(steps)
    for hex in stale:
        ways_in = ((origin, step_terrain(view, mover, origin, hex)) for origin in board.neighbours(hex))
        steps[hex] = [(origin, _price(step)) for origin, step in ways_in if not step.barred]
    last[0] = (dict(view.terrain), steps)
    return steps


@lru_cache(maxsize=64)
def _last_survey(*key: object) -> list[tuple[dict[str, Damage], _Steps]]:
    """Return the cache slot for one map and kind of unit: the damage last seen, and the step costs."""
    return [({}, {})]


def near_new_damage(view: State, before: dict[str, Damage]) -> set[Hex]:
    """Return the hexes whose steps may have changed since the terrain had the damage `before`."""
    board, places = view.board, (place for place, _ in before.items() ^ view.terrain.items())
    ends = ([place] if place in board.spots else board.read_hexes(place, "bridge") for place in places)
    return board.within((hex for hexes in ends for hex in hexes), 1)


def _price(step: StepTerrain) -> float:
    # A unit under a bridge cannot get onto it, so a step under one is the last choice.
    awkward = _WAIT * bool(step.halts or step.delay) + RISK[step.hazard] + RISK["stuck"] * step.under
    return (_ROAD if step.bonus else step.cost) + awkward


@lru_cache(maxsize=8192)
def hexes_within(board: Board, centre: Hex, radius: int) -> tuple[Hex, ...]:
    """Return the hexes within `radius` of `centre`, including `centre`."""
    if radius <= 0:
        return (centre,)
    if radius > 3:
        return tuple(hex for hex in board.spots if board.distance(centre, hex) <= radius)
    inner = hexes_within(board, centre, radius - 1)
    return tuple(dict.fromkeys((*inner, *(near for hex in inner for near in board.neighbours(hex)))))


@lru_cache(maxsize=32)
def edge_hexes(board: Board) -> tuple[Hex, ...]:
    """Return the hexes on the edges of the map."""
    return tuple(hex for hex in board.spots if board.edges(hex))


def distances(board: Board, hexes: Iterable[Hex | None]) -> dict[Hex, int]:
    """Return the distance in hexes from every hex to the nearest of `hexes`. Empty if none is given."""
    found = dict.fromkeys(filter(None, hexes), 0)
    queue = list(found)
    for hex in queue:
        for near in board.neighbours(hex):
            if near not in found:
                found[near] = found[hex] + 1
                queue.append(near)
    return found


def walk(plan: State, unit_id: str, path: Iterable[Hex]) -> None:
    """Move a unit along the path in the plan."""
    for hex in path:
        unit = plan.units[unit_id]
        step = step_terrain(plan, unit, unit.hex, hex)
        halts = step.rule if step.halts else ""
        apply(plan, Moved(unit_id, unit.hex, hex, step.cost, step.road, step.bonus, step.under, halts))
