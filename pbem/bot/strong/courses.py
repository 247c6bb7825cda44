"""Predicts the course of a runner: a unit that makes for a prize, a train's track or a map edge."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.bot.destinations import Navigator
from pbem.bot.distances import CostField, costs_to_goals, distances, hexes_within
from pbem.bot.goals import Goals
from pbem.bot.strong.going import going_of, speed
from pbem.bot.train import FASTEST, line_ahead
from pbem.game.entry_exit import entry_hexes
from pbem.game.figures import armament, movement_points, weapon_of
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.attack import MISSILES
from pbem.rules.movement.train import trains_of

_SLACK = 6  # hexes lost to the ground, and to having to fire before a second move
_DAWDLES = (0, 0.35, 0.7)
_HORIZON, _WHOLE_RUN = 8, 40  # the most turns to look ahead
_STRAYS, _SURE = 1.5, 1.9  # a runner may stray, so a shot goes from no chance to certain over these hexes
_TREADS_A_TURN = 4  # a guess at the treads that an Ogre loses each turn on the way


class Objective(NamedTuple):
    """Where a runner is going."""

    field: CostField
    prize: Unit | None = None  # what it has come to destroy; None if it is leaving the map
    cuts: bool = False  # it is going to cut a train's track


def gun_range(view: State, unit: Unit) -> int:
    """Return the range of the unit's longest weapon that it can fire every turn."""
    lasting = (weapon for weapon in armament(view, unit) if weapon not in MISSILES)
    return max((weapon_of(view, unit, weapon).range for weapon in lasting), default=0)


class StrikeRange(NamedTuple):
    """How far a unit moves in each phase, and how far it then fires."""

    move: int
    second_move: int
    range: int

    def within(self, turn: int) -> int:
        """Return the farthest that it could hit in its next turn, numbered 0, or in a later one."""
        return self.range + self.move + turn * (self.move + self.second_move)

    def shots(self, lane: list[dict[Hex, int]], hex: Hex) -> Iterator[float]:
        """Yield the chance of a shot from this hex at each stop. `lane` has the ranges from each stop."""
        for turn, away in enumerate(lane):
            yield min(max((self.within(turn) - away[hex] + _STRAYS) / _SURE, 0), 1)


def reach_of(view: State, unit: Unit) -> StrikeRange:
    return StrikeRange(movement_points(view, unit), view.type_of(unit).second_move, gun_range(view, unit))


class Courses:
    """The objectives and courses of one side's units, for one turn."""

    def __init__(self, goals: Goals) -> None:
        self.view, self.goals = goals.view, goals
        self.navigator = Navigator(goals.view, goals)
        self.quarry = [foe for foe in goals.view.enemies(goals.side) if goals.is_quarry(foe)]
        self.cuts = self._in_time([site.ground.place for site in self.navigator.sites if site.stops_train])
        self._objectives: dict[tuple[object, ...], Objective | None] = {}
        self._onward: dict[tuple[int, Hex], Hex] = {}

    def _in_time(self, cuts: list[Hex]) -> list[Hex]:
        """Return those of these rail hexes that the side's fastest unit could get to before the train."""
        if not cuts:
            return []
        view, side = self.view, self.goals.side
        force = [unit for unit in view.force(side) if speed(view, unit)]
        starts = [unit.hex for unit in force if unit.hex] or entry_hexes(view, Unit("", side, ""))
        away, pace = (
            distances(view.board, starts),
            max((speed(view, unit) for unit in force), default=FASTEST),
        )
        turns: dict[Hex, float] = {}
        for train in (lead for foe in self.quarry for lead in trains_of(view, foe.side)):
            wait = max(train.due - max(view.turn, 1), 0)
            turns |= {
                hex: wait + 1 + n / (FASTEST + 1) for n, hex in enumerate(line_ahead(view, train).hexes)
            }
        return [hex for hex in cuts if away.get(hex, 0) <= pace * turns.get(hex, 0) - _SLACK] or cuts

    def objective(self, unit: Unit) -> Objective | None:
        """Return what the unit runs for, or None if it has nothing to do but fight."""
        view = self.view
        if not speed(view, unit) or unit.stuck:
            return None
        if (key := (unit.type, gun_range(view, unit))) not in self._objectives:
            self._objectives[key] = self._find(unit)
        found = self._objectives[key]
        starts = [unit.hex] if unit.hex else entry_hexes(view, unit)
        return found if found and any(hex in found.field.cost for hex in starts) else None

    def _find(self, unit: Unit) -> Objective | None:
        view = self.view
        if self.goals.should_escape(unit) and (flight := self.navigator.flight(unit)):
            return Objective(flight.field)
        if not self.quarry or not (armament(view, unit) or unit.treads):
            return None
        seen = [foe.hex for foe in self.quarry if foe.hex]
        hexes = self.cuts or [
            near for hex in seen for near in hexes_within(view.board, hex, gun_range(view, unit))
        ]
        if not hexes:
            return None
        field = costs_to_goals(view, unit, dict.fromkeys(hexes, 0), ())
        return Objective(field, self.quarry[0], bool(self.cuts))

    def course(
        self, unit: Unit, start: Hex | None = None, unharmed: bool = False, dawdle: float = 0
    ) -> list[Hex]:
        """Return where the unit would end each coming turn, up to the one in which it arrives.

        It sets out from `start`, or else from where it is. The list is empty if the unit is no runner.
        An Ogre is expected to slow on the way, and is followed for only a few turns, unless `unharmed`.
        `dawdle` is the share of its first turn's move that it does not use.
        """
        if not (objective := self.objective(replace(unit, hex=start) if start else unit)):
            return []
        view, to_go = self.view, objective.field.cost
        hex, spare = start or unit.hex, -dawdle * speed(view, unit)
        if hex is None:
            gates = [gate for gate in entry_hexes(view, unit) if gate in to_go]
            gates = [gate for gate in gates if to_go[gate] <= min(map(to_go.__getitem__, gates)) + 1]
            hex, spare = gates[len(gates) // 2], spare - 1
        stops: list[Hex] = []
        while (
            hex in to_go and len(stops) < (_WHOLE_RUN if unharmed else _HORIZON) and (to_go[hex] or not stops)
        ):
            if unit.treads and stops and not unharmed:
                unit = replace(unit, treads=max(unit.treads - _TREADS_A_TURN, 1))
            spare += speed(view, unit)
            while spare > 0.5 and to_go[hex]:
                onward = self._step(unit, hex, objective)
                spare -= max(to_go[hex] - to_go[onward], 0.5)
                hex = onward
            stops.append(hex)
        return stops

    def timings(self, unit: Unit, start: Hex | None = None) -> list[list[Hex]]:
        """Return the unit's course at full speed and, if it is fast enough to time its run, slower ones."""
        dawdles = _DAWDLES if self.view.type_of(unit).second_move else (0,)
        return [course for dawdle in dawdles if (course := self.course(unit, start, dawdle=dawdle))]

    def _step(self, unit: Unit, hex: Hex, objective: Objective) -> Hex:
        if (key := (id(objective), hex)) not in self._onward:
            spots, to_go = self.view.board.spots, objective.field.cost
            x, y = spots[(objective.prize and objective.prize.hex) or hex]

            def remoteness(near: Hex) -> tuple[float, int]:
                return to_go[near], 3 * (spots[near].x - x) ** 2 + (spots[near].y - y) ** 2

            ways = (near for near, _ in going_of(self.view, unit).steps(hex) if near in to_go)
            self._onward[key] = min(ways, key=remoteness, default=hex)
        return self._onward[key]
