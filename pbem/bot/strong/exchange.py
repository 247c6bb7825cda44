"""A smooth model of one exchange of fire: this side's shots now, and the enemy's reply next turn.

Fire wears a target down exponentially, which is close to the Combat Results Table. Each enemy shares its
fire among the units that it can reach, so a crowd is safer than a lone unit.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import exp, log
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.bot.distances import hexes_within
from pbem.bot.strong.aims import SHOT, Aims
from pbem.bot.strong.going import around, going_of
from pbem.bot.targets import BotTarget
from pbem.game.figures import armament, movement_points, weapon_of
from pbem.game.scenario.tables import UNKNOWN
from pbem.game.units import Unit
from pbem.rules.combat.damage import next_turn
from pbem.rules.engine.play import Play

CERTAIN = 99.0
"""A strength of fire that leaves nothing of its target."""
FARTHEST = 10
"""Weapons of longer range, which are lasers, reach every hex alike and so have no bearing on a move."""

_SILENCED = log(3)  # at 1-1, one armor unit in three is left able to fire
_DETOUR = 0.3  # the share of a runner's fire that counts where it must leave its course
_MENACE = 0.4  # the share of a target's next shot that counts in choosing it
_RAM = 4  # the attack strength that each of an Ogre's two rams counts for
_FACE_DOWN = (2, 2, 2)  # a guess at a face-down counter's attack, move and range
_SHARED = 0.08  # the least share of its own expected loss that a unit in a crowd counts


@dataclass(slots=True, eq=False)
class Threat:
    """The fire of one enemy's guns of one range."""

    strength: float
    soft_only: bool
    live: float = 0  # the strength that should survive this turn's fire
    drawn: float = 0  # the total appeal of the units that it can reach
    margin: float = 0  # what a point of its strength gains against those units


@dataclass(slots=True, eq=False)
class Prey:
    """A target in the model, with the strength of the fire so far meant for it."""

    hex: Hex
    value: float
    rate: float  # the fraction `exp(-rate * load)` of its value is left
    silence: float  # likewise for its own fire
    defense: float
    soft: bool
    menace: float = 0  # what its next shot is worth
    load: float = 0
    threats: list[Threat] = field(default_factory=list)

    def gain(self, attack: float) -> float:
        """Return what this much more fire at it would gain."""
        gain = (self.value + self.menace) * exp(-self.rate * self.load) * (1 - exp(-self.rate * attack))
        return gain if 2 * (attack + self.load) >= self.defense else gain / 2

    def add(self, attack: float) -> None:
        self.load += attack
        for threat in self.threats:
            threat.live = threat.strength * exp(-self.silence * max(self.load, 0))


class Body(NamedTuple):
    """One of this side's units in a hex, as the enemy's guns see it."""

    hex: Hex
    stake: float
    rate: float
    soft: bool


def wearing(defense: float, lesser: float) -> float:
    """Return the rate at which fire wears down a target, if a D is worth `lesser` of a kill."""
    return -log(1 - (1 + lesser) / 3) / defense if defense else 5.0


class Exchange:
    """The targets and threats of one turn, and the fire and the units so far set against them."""

    def __init__(self, aims: Aims, marks: Iterable[BotTarget], survival: Mapping[str, float]) -> None:
        """`survival` gives, by a target's name, the share of its fire that earlier orders should leave."""
        self.aims, self.view = aims, aims.view
        self.prey: dict[str, Prey] = {}
        self.on_the_spot: dict[Hex, list[Prey]] = defaultdict(list)  # what falls to any shot from the hex
        self._also_at: list[tuple[Hex, Prey]] = []
        self._in_range: dict[int, dict[Hex, list[Prey]]] = {}
        for mark in marks:
            self._add_prey(mark)
        self.threats: list[Threat] = []
        self.covering: dict[Hex, list[Threat]] = defaultdict(list)
        for foe in self.view.enemies(aims.side):
            for name, strength, soft_only, zone in self._guns(foe):
                prey = self.prey.get(name) or self.prey.get(foe.id)
                strength *= survival.get(name, survival.get(foe.id, 1))
                self.threats.append(threat := Threat(strength, soft_only, strength))
                if prey and (prey.defense or not foe.treads):  # shooting off treads silences nothing
                    prey.threats.append(threat)
                    prey.menace += _MENACE * SHOT * strength * (not soft_only)
                for hex in zone:
                    self.covering[hex].append(threat)

    def _add_prey(self, mark: BotTarget) -> None:
        if mark.wear:  # nearly in proportion to the fire
            value, rate = 1.5 * mark.worth * mark.left, mark.wear / mark.left / 1.5
        else:
            value, rate = mark.worth * mark.left, wearing(mark.defense, mark.lesser) / mark.left
        armor = mark.unit and not mark.unit.squads and mark.lesser and mark.defense
        prey = Prey(
            mark.hex, value, rate, _SILENCED / mark.defense if armor else rate, mark.defense, mark.soft
        )
        name = "the track" if mark.site and mark.site.stops_train else mark.name  # one cut is enough
        prey = self.prey.setdefault(name, prey)
        self._also_at.append((mark.hex, prey))
        for hex in mark.site.posts if mark.site else ():
            self.on_the_spot[hex].append(prey)

    def _guns(self, foe: Unit) -> Iterator[tuple[str, float, bool, set[Hex]]]:
        """Yield the name, strength and softness of each kind of gun, with the hexes it can hit next turn."""
        view = self.view
        turn = next_turn(Play(view, self.aims.side, None), foe.side)
        if (foe.disabled_until or 0) > turn or foe.asleep or foe.crippled or (foe.due > turn and not foe.hex):
            return
        points = 0 if foe.stuck or foe.due > turn else movement_points(view, foe)
        guns = [
            (weapon, figures.attack * count / (2 if weapon == "missile" else 1), figures.range)
            for weapon, count in armament(view, foe).items()
            if (figures := weapon_of(view, foe, weapon)).range <= FARTHEST
        ]
        if foe.type == UNKNOWN:
            guns, points = [("gun", _FACE_DOWN[0], _FACE_DOWN[2])], _FACE_DOWN[1]
        if foe.treads:
            guns.append(("treads", 2 * _RAM, 0))
        if not guns:
            return
        mover = view.units[foe.riding] if foe.riding else foe
        points = movement_points(view, mover) if foe.riding else points
        hexes = going_of(view, mover).ways_of(view, mover, points)
        course = self.aims.runners.get(foe.id) if foe.treads else None
        for weapon, strength, reach in guns:
            name, zone = f"{foe.id} {weapon}", around(view.board, hexes, reach)
            if course:
                ahead = hexes_within(view.board, course[0], max(reach, 1))
                yield name, strength * (1 - _DETOUR), weapon == "ap", zone.intersection(ahead)
            yield name, strength * (_DETOUR if course else 1), weapon == "ap", zone

    def in_range(self, reach: int) -> dict[Hex, list[Prey]]:
        """Return, for each hex from which a gun of this range has a target, those targets."""
        if reach not in self._in_range:
            found = self._in_range[reach] = {}
            for centre, prey in self._also_at:
                for hex in hexes_within(self.view.board, centre, reach):
                    found.setdefault(hex, []).append(prey)
        return self._in_range[reach]

    def expose(self, body: Body, sign: int = 1) -> None:
        """Put a unit where the enemy can fire at it, or with a `sign` of -1 take it away again."""
        appeal = sign * _appeal(body)
        for threat in self.covering.get(body.hex, ()):
            if body.soft or not threat.soft_only:
                threat.drawn += appeal

    def danger(self, body: Body, alone: bool = False) -> float:
        """Return what the side would lose by exposing one more unit, or what that unit would if `alone`."""
        appeal, load, relief = _appeal(body), 0.0, 0.0
        for threat in self.covering.get(body.hex, ()):
            if body.soft or not threat.soft_only:
                if alone or threat.drawn < 1e-6:
                    load += threat.live
                else:
                    load += (part := threat.live * appeal / (appeal + threat.drawn))
                    relief += part * threat.margin
        loss = body.stake * (1 - exp(-body.rate * load))
        return max(loss - relief, _SHARED * loss)

    def settle(self, bodies: Iterable[Body]) -> float:
        """Return the fire's gain less the loss of these exposed units, and bring the margins up to date."""
        balance = sum(prey.value * (1 - exp(-prey.rate * prey.load)) for prey in self.prey.values())
        for threat in self.threats:
            threat.margin = 0
        for body in bodies:
            appeal = _appeal(body)
            threats = [t for t in self.covering.get(body.hex, ()) if body.soft or not t.soft_only]
            left = exp(-body.rate * sum(threat.live * appeal / threat.drawn for threat in threats))
            balance -= self.aims.caution * body.stake * (1 - left)
            for threat in threats:
                threat.margin += body.stake * body.rate * left * appeal / threat.drawn
        return balance


def _appeal(body: Body) -> float:
    """Return how much of an enemy's fire the unit draws, compared with others: what a first shot gains."""
    return body.stake * min(body.rate, 1)
