"""Sets guards against the enemy's runners, and values a hex by the turns of fire that a guard would get."""

from collections.abc import Callable, Mapping
from functools import cached_property
from operator import mul
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.bot.distances import costs_to_goals, hexes_within
from pbem.bot.strong.aims import SHOT, Aims
from pbem.bot.strong.courses import Objective, gun_range, reach_of
from pbem.bot.strong.going import NO_WAY, ranges, speed
from pbem.game.figures import armament, printed_strength
from pbem.game.units import Unit

_FIRE = 0.7  # the worth of a later turn of fire, for each point of attack strength
_TOGETHER = 3  # runners this near to one another count as one party
_BLOCK = 3  # the worth of filling a hex from which the prize could be hit next turn

# These are in turns of fire.
_FADING = 0.93  # each turn's, relative to the turn before
_ON_ARRIVAL = 0.3  # a shot at a runner that has had its own shot at the prize
_HOMING = 0.035  # each hex from where the runner will be
_DEPTH, _SHALLOW = 3, 0.2  # each hex nearer to the runner's edge than this, since it would jump past


class Party(NamedTuple):
    """Enemy runners that are on much the same course."""

    leader: Unit
    course: list[Hex]
    worth: float


class Guards:
    """A side's defense against runners, for one turn."""

    def __init__(self, aims: Aims) -> None:
        self.aims, self.view = aims, aims.view
        self._to_meet: dict[tuple[str, str, Hex], dict[Hex, float]] = {}

    @cached_property
    def charges(self) -> dict[str, Party]:
        """By id, the party that each mobile, armed unit guards against. Those with least choice go first."""
        view, aims, parties = self.view, self.aims, self._parties()
        lanes = [[ranges(view.board, stop) for stop in party.course] for party in parties]
        shots = {
            unit.id: [
                0.1 + sum(reach_of(view, unit).shots(lane, unit.hex)) if unit.hex else 1 for lane in lanes
            ]
            for unit in view.force(aims.side)
            if parties and speed(view, unit) and (armament(view, unit) or unit.treads)
        }
        charges, met = {}, [0.0] * len(parties)
        for id in sorted(shots, key=lambda id: sum(shots[id]) / max(shots[id])):
            needs = [
                turns * party.worth / (party.worth + fire) / len(party.course)
                for turns, party, fire in zip(shots[id], parties, met, strict=True)
            ]
            best = needs.index(max(needs))
            charges[id] = parties[best]
            met[best] += SHOT * aims.firepower(view.units[id]) * shots[id][best]
        return charges

    def _parties(self) -> list[Party]:
        view, parties = self.view, list[Party]()
        for id, course in self.aims.runners.items():
            party = Party(foe := view.units[id], course, foe.treads or self.aims.worth(foe))
            near = (
                other for other in parties if view.board.distance(other.course[0], course[0]) <= _TOGETHER
            )
            if other := next(near, None):
                parties.remove(other)
                party = min(other, party, key=lambda one: len(one.course))._replace(
                    worth=other.worth + party.worth
                )
            parties.append(party)
        return parties

    def worth_to(self, unit: Unit) -> Callable[[Hex], float]:
        """Return the worth of each hex to a unit that has a charge."""
        view, party = self.view, self.charges[unit.id]
        rival = self.aims.rivals[party.leader.side]
        if not (objective := rival.objective(party.leader)):
            return lambda hex: 0
        reach, timings = reach_of(view, unit), []
        for course in rival.timings(party.leader):
            weights = [_FADING ** (turn + 1) for turn in range(len(course))]
            weights[-1] *= _ON_ARRIVAL if objective.prize else 0
            timings.append((weights, [ranges(view.board, stop) for stop in course]))
        to_edge = {} if objective.prize else objective.field.cost
        depth = min(_DEPTH, to_edge.get(party.leader.hex or "", NO_WAY) - 2)
        first, meeting = party.course[0], party.course[:2][-1]
        to_go = self._way_to(unit, first if to_edge.get(meeting, depth) < depth else meeting)
        fire = _FIRE * printed_strength(view, unit) / (3 if unit.treads else 1)
        homing, firing_line = _HOMING * self.aims.impatience, self._firing_line(party.leader, objective)
        block = _BLOCK / len(party.course) * (2 if unit.squads else 1)

        def worth(hex: Hex) -> float:
            shots = [sum(map(mul, weights, reach.shots(lane, hex))) for weights, lane in timings]
            turns = (min(shots) + sum(shots) / len(shots)) / 2  # the runner chooses its timing
            turns -= _SHALLOW * max(depth - to_edge.get(hex, depth), 0) + homing * to_go.get(hex, NO_WAY)
            return fire * turns + block * (hex in firing_line)

        return worth

    def _firing_line(self, runner: Unit, objective: Objective) -> tuple[Hex, ...]:
        """Return the hexes from which a runner could hit its prize, if a guard in one would keep it out."""
        view, prize = self.view, objective.prize
        if not (prize and prize.hex) or objective.cuts or runner.treads or view.scenario.uses_overruns:
            return ()
        return hexes_within(view.board, prize.hex, gun_range(view, runner))

    def _way_to(self, unit: Unit, hex: Hex) -> Mapping[Hex, float]:
        kind = self.view.type_of(unit)
        if (key := (kind.mobility, kind.kind, hex)) not in self._to_meet:
            beside = dict.fromkeys(hexes_within(self.view.board, hex, 1), 0)
            self._to_meet[key] = costs_to_goals(self.view, unit, beside, ()).cost
        return self._to_meet[key]
