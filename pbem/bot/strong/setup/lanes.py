"""The courses that an enemy's runners might take, as a side sees them while it sets up."""

from collections.abc import Iterator
from math import exp
from operator import mul

from pbem.board.hexes import Hex
from pbem.bot.goals import Goals
from pbem.bot.strong.courses import Courses, StrikeRange, reach_of
from pbem.bot.strong.going import ranges
from pbem.game.entry_exit import entry_hexes
from pbem.game.state import State
from pbem.game.units import Unit, new_unit
from pbem.rules.setup.placement import zone_hexes

_GATES = 7  # the starting hexes tried for each type of runner
_MOST_TYPES = 3
_SPREAD, _SPREAD_TO_A_PRIZE = 3.2, 0.5  # how strongly a guard prefers a lane that few others reach
_LONGEST = 6  # a laser's range counts for no more, since the ground blocks its line


class Lanes:
    """The likely courses of a side's enemies, and the fire that guards could bring on each."""

    def __init__(self, plan: State, side: str) -> None:
        self.plan, self.side = plan.copy(), side
        self.converge = False  # the lanes lead to one prize, and not to an edge
        self._lanes: list[list[dict[Hex, int]]] = []  # for each stop but the last, the distances from it
        self._shots: dict[tuple[str, Hex], list[float]] = {}
        for rival in plan.scenario.side_names:
            if not plan.scenario.allied(rival, side):
                courses = Courses(Goals(self.plan, rival))
                for course in (course for start in self._starts(rival) for course in courses.timings(*start)):
                    self.converge = bool(courses.quarry)
                    self._lanes.append([ranges(plan.board, stop) for stop in course[:-1]])

    def fire_from(self, hexes: list[Hex], code: str, guards: list[Unit]) -> dict[Hex, float]:
        """Return the turns of fire that a unit of this type would get from each hex, on the average lane.

        A lane counts for less the more of these `guards` can reach it. With no lanes, the result is empty.
        """
        if not self._lanes:
            return {}
        met = [0.0] * len(self._lanes)
        for unit in guards:
            strength = self.plan.type_of(unit).attack * (unit.squads or 1)
            met = [
                fire + strength * more
                for fire, more in zip(met, self._from(unit.type, unit.hex or ""), strict=True)
            ]
        spread = _SPREAD_TO_A_PRIZE if self.converge else _SPREAD
        needs = [exp(-spread * fire / (max(met) + 1)) for fire in met]
        return {hex: sum(map(mul, needs, self._from(code, hex))) / sum(needs) for hex in hexes}

    def _from(self, code: str, hex: Hex) -> list[float]:
        if (code, hex) not in self._shots:
            reach = StrikeRange(0, 0, 1)  # a mine, a crater or a dummy belongs in the lane itself
            if (kind := self.plan.scenario.tables.units.get(code)) and kind.kind != "dummy":
                reach = reach_of(self.plan, new_unit(kind, "", self.side, code, hex))
                reach = reach._replace(range=min(reach.range, _LONGEST))
            self._shots[code, hex] = [sum(reach.shots(lane, hex)) for lane in self._lanes]
        return self._shots[code, hex]

    def _starts(self, rival: str) -> Iterator[tuple[Unit, Hex]]:
        """Yield each type of the rival's vehicles, or the fastest if it has none yet, with its starts."""
        plan, types = self.plan, self.plan.scenario.tables.units
        known = {unit.type: unit for unit in plan.force(rival) if plan.type_of(unit).move and not unit.squads}
        fastest = max(types, key=lambda code: types[code].move + types[code].second_move)
        for unit in [*known.values()][:_MOST_TYPES] or [new_unit(types[fastest], "", rival, fastest, None)]:
            gates = [unit.hex] if unit.hex else entry_hexes(plan, unit) or sorted(zone_hexes(plan, rival))
            chosen = (gates[(len(gates) - 1) * step // (_GATES - 1)] for step in range(_GATES) if gates)
            yield from ((unit, gate) for gate in dict.fromkeys(chosen))
