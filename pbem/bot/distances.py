"""The map as each kind of unit finds it: what every step costs, and so how far any hex is from a goal."""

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
from pbem.rules.movement.terrain import Going, going

RISK = {None: 0, "disabled": 3, "stuck": 15}
"""The detour, in movement points, that is better than each hazard."""
_ROAD, _WAIT = 0.75, 2  # a step with the road bonus; and what a halt or a stream wastes

_Steps: TypeAlias = dict[Hex, list[tuple[Hex, float]]]  # into each hex: from where, and at what cost


class Field(NamedTuple):
    """For each hex from which a goal can be reached."""

    cost: dict[Hex, float]  # of getting to the best goal, with that goal's handicap
    left: dict[Hex, float]  # without the handicap


def flood(view: State, unit: Unit, goals: Mapping[Hex, float], walls: Container[Hex]) -> Field:
    """`goals` gives each its handicap. Units are not in the way, unless their hexes are `walls`."""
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
    return Field(cost, left)


def _steps(view: State, unit: Unit) -> _Steps:
    """The last survey for this kind of unit, done again round whatever has been damaged since."""
    board, kind = view.board, view.type_of(unit)
    last = _last_survey(board, view.scenario.options, kind.mobility, kind.kind)
    damage, steps = last[0]
    if steps and damage == view.terrain:
        return steps
    changed = {hex for place, _ in damage.items() ^ view.terrain.items() for hex in _hexes_of(board, place)}
    stale = {near for hex in changed for near in disc(board, hex, 1)} if steps else board.spots
    mover = replace(unit, under=False)
    steps = dict(steps)
    for hex in stale:
        ways_in = ((origin, going(view, mover, origin, hex)) for origin in board.neighbours(hex))
        steps[hex] = [(origin, _price(step)) for origin, step in ways_in if not step.barred]
    last[0] = (dict(view.terrain), steps)
    return steps


@lru_cache(maxsize=64)
def _last_survey(*key: object) -> list[tuple[dict[str, Damage], _Steps]]:
    return [({}, {})]


def _hexes_of(board: Board, place: str) -> list[Hex]:
    return [place] if place in board.spots else board.read_hexes(place, "bridge")


def _price(step: Going) -> float:
    # Under a bridge is no way onto it, so such a step is the last choice.
    awkward = _WAIT * bool(step.halts or step.delay) + RISK[step.hazard] + RISK["stuck"] * step.under
    return (_ROAD if step.bonus else step.cost) + awkward


@lru_cache(maxsize=8192)
def disc(board: Board, centre: Hex, radius: int) -> tuple[Hex, ...]:
    """The hexes within so many of this one."""
    if radius <= 0:
        return (centre,)
    if radius > 3:
        return tuple(hex for hex in board.spots if board.distance(centre, hex) <= radius)
    inner = disc(board, centre, radius - 1)
    return tuple(dict.fromkeys((*inner, *(near for hex in inner for near in board.neighbours(hex)))))


@lru_cache(maxsize=32)
def rim(board: Board) -> tuple[Hex, ...]:
    return tuple(hex for hex in board.spots if board.edges(hex))


def distances(board: Board, hexes: Iterable[Hex | None]) -> dict[Hex, int]:
    """From every hex to the nearest of these, as the crow flies. Empty if there are none."""
    found = dict.fromkeys(filter(None, hexes), 0)
    queue = list(found)
    for hex in queue:
        for near in board.neighbours(hex):
            if near not in found:
                found[near] = found[hex] + 1
                queue.append(near)
    return found


def walk(plan: State, unit_id: str, path: Iterable[Hex]) -> None:
    """Enter a move in the plan."""
    for hex in path:
        unit = plan.units[unit_id]
        step = going(plan, unit, unit.hex, hex)
        halts = step.rule if step.halts else ""
        apply(plan, Moved(unit_id, unit.hex, hex, step.cost, step.road, step.bonus, step.under, halts))
