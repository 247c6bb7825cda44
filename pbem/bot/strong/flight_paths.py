"""Finds the paths on which a cruise missile is least likely to be shot down (10.03)."""

import heapq
from collections import defaultdict
from functools import lru_cache
from math import inf, log

from pbem.board.hexes import Hex
from pbem.board.map import Board
from pbem.board.straight_lines import straight_path
from pbem.bot.distances import distances, edge_hexes, hexes_within
from pbem.bot.strong.courses import gun_range
from pbem.game.figures import armament
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.attack import MISSILES
from pbem.rules.combat.firers import cannot_fire
from pbem.rules.combat.lasers import covers
from pbem.rules.combat.missiles import FRATRICIDE_RANGE, missile_edges

_GUN, _LASER = 0.25, 0.7  # rough chances of a hit
_STEP = 0.01  # a longer flight is easier to hit (10.032)
_FALLOUT = 4  # a missile that is shot down this near to a friend may explode on it (10.033)


class FlightPaths:
    """The safest path to each hex: from a crawler's hex or, if `start` is None, from off the board."""

    def __init__(self, view: State, side: str, start: Hex | None, blasts: list[Hex]) -> None:
        board, edges = view.board, set(missile_edges(view, side))
        self._guns = _interceptors(view, side)
        self._to_friends = distances(board, (unit.hex for unit in view.force(side)))
        barred = {hex for blast in blasts for hex in hexes_within(board, blast, FRATRICIDE_RANGE)}
        gates = (hex for hex in edge_hexes(board) if edges & set(board.edges(hex)) and hex not in barred)
        self.risks = {hex: self._risk(hex, None) for hex in ([start] if start else gates)}
        """For each hex that can be reached, minus the logarithm of the chance of getting there."""
        self._came_from: dict[Hex, Hex] = {}
        frontier = sorted((risk, hex) for hex, risk in self.risks.items())
        while frontier:
            so_far, hex = heapq.heappop(frontier)
            for near in board.neighbours(hex) if so_far == self.risks[hex] else ():
                total = so_far + self._risk(near, hex)
                if near not in barred and total < self.risks.get(near, inf) - 1e-9:
                    self.risks[near], self._came_from[near] = total, hex
                    heapq.heappush(frontier, (total, near))

    def to(self, hex: Hex) -> list[Hex]:
        """Return the path to this hex, from its start."""
        path = [hex]
        while before := self._came_from.get(path[0]):
            path.insert(0, before)
        return path

    def _risk(self, hex: Hex, before: Hex | None) -> float:
        """Return the risk of one step. Each gun fires only as the missile comes into its range."""
        fired = self._guns.get(before or "", ())
        fire = sum(risk for id, risk in self._guns.get(hex, {}).items() if id not in fired)
        return _STEP + fire * (2 if self._to_friends.get(hex, inf) <= _FALLOUT else 1)


def _interceptors(view: State, side: str) -> dict[Hex, dict[str, float]]:
    """Return, for each hex, the risk from each enemy that could fire at a missile over it."""
    found: dict[Hex, dict[str, float]] = defaultdict(dict)
    for foe in view.enemies(side):
        guns = sum(count for weapon, count in armament(view, foe).items() if weapon not in ("ap", *MISSILES))
        if guns and foe.hex and not foe.disabled and not cannot_fire(view, foe):
            laser = view.type_of(foe).laser
            for hex in _beam(view, foe) if laser else hexes_within(view.board, foe.hex, gun_range(view, foe)):
                found[hex][foe.id] = -guns * log(1 - (_LASER if laser else _GUN))
    return found


def _beam(view: State, laser: Unit) -> list[Hex]:
    """Return the hexes that a laser covers on the undamaged map. Damage seldom opens a line of fire."""
    kind = view.type_of(laser)
    kept = _slot(view.board, view.scenario.options, laser.hex, kind.laser, kind.range)
    if not kept:
        ground = State(view.scenario)
        ground.board = view.board
        kept[:] = [hex for hex in view.board.spots if covers(ground, laser, hex)]
    return kept


@lru_cache(maxsize=32)
def _slot(*key: object) -> list[Hex]:
    """Return the cache slot for one laser's hexes, which every game on the map shares."""
    return []


def waypoints(board: Board, path: list[Hex]) -> list[Hex]:
    """Return the fewest hexes, with the first and the last, between which straight legs follow the path."""
    points, at = [path[0]], 0
    while at < len(path) - 1:
        ends = range(len(path) - 1, at, -1)
        at = next(
            end for end in ends if [*straight_path(board, path[at], path[end])] == path[at + 1 : end + 1]
        )
        points.append(path[at])
    return points
