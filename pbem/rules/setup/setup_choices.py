"""The choices made in writing a set-up: what to buy, and where to put it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import hypot, sqrt
from operator import eq

from pbem.board.hexes import Hex
from pbem.game.entry_exit import entry_hexes
from pbem.game.scenario.forces import Setup
from pbem.game.scenario.tables import UnitType
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.setup.placement import zone_hexes

_MARKERS_FORWARD = 10  # mines and craters lie beyond the fastest guards
_COVER = {"town": 3, "forest": 2}  # how many hexes out of its way infantry goes for it


class SetupChoices(ABC):
    """One player's taste in set-ups."""

    def __init__(self, view: State) -> None:
        self.view = view

    @abstractmethod
    def pick(self, codes: list[str]) -> str:
        """Return the type to buy next, out of those that a budget can still afford."""

    @abstractmethod
    def rank(self, what: str, hexes: list[Hex], plan: State) -> Iterable[Hex]:
        """Return the hexes, best first, for a unit type, MINE or CRATER. `plan` shows the set-up so far."""

    def entry_turn(self, first: int, last: int) -> int:
        """Return the turn, from `first` to `last`, on which a scheduled unit is to enter."""
        return (first + last) // 2


class SampleChoices(SetupChoices):
    """The sample's choices. It buys a few types in rotation.

    A command post goes as far from the enemy as it can, and the rest in ranks before it, the fastest in
    front. A side with no post spreads across the way of an enemy that must pass it, and otherwise forms up in
    the middle of its zone.
    """

    def __init__(self, view: State, side: str) -> None:
        super().__init__(view)
        self._side, self._setup = side, view.scenario.side(side).setup or Setup()
        self._picks = 0
        self._guards: Counter[int] = Counter()  # by rank, so that each post gets its share of each
        self._rankings: dict[object, list[Hex]] = {}

    def pick(self, codes: list[str]) -> str:
        units = self.view.scenario.tables.units
        usual = [code for code in codes if units[code].cost == 1] or codes
        self._picks += 1
        return usual[self._picks % min(len(usual), 3)]

    def rank(self, what: str, hexes: list[Hex], plan: State) -> Iterator[Hex]:
        mined, taken = {hex for _, hex, _ in plan.mines}, []
        for hex in self._ranking(what, hexes, plan):
            if plan.at(hex) or hex in mined:
                taken.append(hex)
            else:
                yield hex
        yield from sorted(taken, key=lambda hex: len(plan.at(hex)) + (hex in mined))

    def _ranking(self, what: str, hexes: list[Hex], plan: State) -> list[Hex]:
        """Return the hexes, best first, as if all were empty."""
        kind = plan.scenario.tables.units.get(what)
        posts = [unit.hex for unit in plan.force(self._side) if unit.hex and self._is_post(unit.type)]
        guarded, forward, post = posts or self._line_across, _forward(kind), None
        if guarded and not self._is_post(what):
            post = guarded[self._guards[forward] % len(guarded)]
            self._guards[forward] += 1
        on_foot = bool(kind and kind.kind == "infantry")
        key = (self._is_post(what), post and (post, len(posts), forward, on_foot), tuple(hexes))
        if key not in self._rankings:
            if post:
                costs = self._guarding(hexes, post, posts or [post], forward, on_foot)
            else:
                costs = self._in_the_rear(hexes) if self._is_post(what) else self._off_centre(hexes)
            self._rankings[key] = sorted(hexes, key=lambda hex: (hex in self._awkward, costs[hex]))
        return self._rankings[key]

    def _is_post(self, code: str) -> bool:
        """Return whether the type is a command post, or a building that the side is given in place of one."""
        kind = self.view.scenario.tables.units.get(code)
        given = any(one.type == code for one in self._setup.given)
        return bool(kind and (kind.kind == "cp" or (kind.kind == "building" and given and not kind.attack)))

    def _off_centre(self, hexes: list[Hex]) -> dict[Hex, float]:
        spots = self.view.board.spots
        x, y = (sum(spots[hex][axis] for hex in hexes) / len(hexes) for axis in (0, 1))
        return {hex: 3 * (spots[hex].x - x) ** 2 + (spots[hex].y - y) ** 2 for hex in hexes}

    def _in_the_rear(self, hexes: list[Hex]) -> dict[Hex, float]:
        """Return the costs for a post. Posts that must keep apart begin in a corner, to leave room."""
        aside = -1 if any(given.apart for given in self._setup.given) else 1
        off_centre = self._off_centre(hexes)
        most = max(off_centre.values()) + 1
        return {hex: aside * off_centre[hex] / most - self._depth[hex] for hex in hexes}

    def _guarding(
        self, hexes: list[Hex], post: Hex, posts: list[Hex], forward: int, on_foot: bool
    ) -> dict[Hex, float]:
        """Return the costs for a guard, whose rank is `forward` hexes nearer to the enemy than its post."""
        view, depth, spots = self.view, self._depth, self.view.board.spots
        foremost, (x, y) = min(map(depth.__getitem__, posts)), spots[post]
        line = max(min(depth[post] - forward, foremost - 1), 2)
        return {
            hex: 2 * abs(depth[hex] - line)
            + hypot(sqrt(3) * (spots[hex].x - x), spots[hex].y - y) / 2
            - on_foot * _COVER.get(view.board.terrain[hex], 0)
            + len(spots) * (depth[hex] >= foremost)
            for hex in hexes
        }

    @cached_property
    def _line_across(self) -> list[Hex]:
        """Hexes to guard in place of posts, if the enemy comes in by one edge to leave by another."""
        scenario, depth = self.view.scenario, self._depth
        enemies = (one for one in scenario.sides if not scenario.allied(self._side, one.name))
        if not any(
            one.enter and one.escape and set(one.enter) < {*one.escape, *one.enter} for one in enemies
        ):
            return []
        zone, front = sorted(zone_hexes(self.view, self._side)), enemy_front(self.view, self._side)
        spots, line = self.view.board.spots, []
        for gate in (front[len(front) * sixths // 6] for sixths in (3, 1, 5)):
            lane = [hex for hex in zone if any(map(eq, spots[hex], spots[gate]))] or zone
            rear = min(map(depth.__getitem__, lane)) + _MARKERS_FORWARD
            line.append(min(lane, key=lambda hex: abs(depth[hex] - rear)))
        return line

    @cached_property
    def _awkward(self) -> set[Hex]:
        view = self.view
        bad = {hex for hex in view.board.spots if view.terrain_at(hex) in ("swamp", "rubble", "water")}
        return bad | view.board.rail_hexes

    @cached_property
    def _depth(self) -> dict[Hex, int]:
        """Each hex's distance from the enemy."""
        board = self.view.board
        depth = dict.fromkeys(queue := enemy_front(self.view, self._side), 0)
        for here in queue:
            for hex in board.neighbours(here):
                if hex not in depth:
                    depth[hex] = depth[here] + 1
                    queue.append(hex)
        return dict.fromkeys(board.spots, 0) | depth


def _forward(kind: UnitType | None) -> int:
    """Return how many hexes in front of its post a type belongs."""
    if kind is None:
        return _MARKERS_FORWARD
    if kind.kind in ("building", "transport") or kind.launched:
        return 1
    return min(3 + kind.move + kind.second_move, 8)


def enemy_front(view: State, side: str) -> list[Hex]:
    """Return the hexes where the enemy is, or will come from."""
    hexes = {unit.hex for unit in view.enemies(side) if unit.hex}
    for other in view.scenario.sides:
        if not view.scenario.allied(side, other.name):
            hexes.update(entry_hexes(view, Unit("", other.name, "")))
            if other.setup and not hexes:
                hexes.update(zone_hexes(view, other.name))
    return sorted(hexes) or [min(view.board.spots)]
