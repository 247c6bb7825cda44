"""Chooses every unit's move together, by improving one unit's choice at a time until none gains by a change.

The search runs twice, from a bold plan and from a wary one, since a strike pays only if many join it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, TypeAlias

from pbem.board.hexes import Hex
from pbem.bot.ogre_paths import OgrePath
from pbem.bot.strong.exchange import CERTAIN, Body, Exchange, Prey
from pbem.game.units import Unit

MOST_NODES = 300_000
"""Once a search has tried this many moves, it starts no further round of improvement."""
OFF = ""
"""The hex of a unit that has left the map, or has yet to enter it."""

_BOTHER = 0.005  # what a move must gain to be worth a line of the sheet
_BOLD = 0.1  # the share of its caution with which the bold plan begins
_CROWD = 0.12  # the share of its stake that a unit under fire risks for each friend in its hex

_Shot: TypeAlias = tuple[Prey, float]  # a target, and the strength fired at it


class ReadyGun(NamedTuple):
    """One of a unit's guns."""

    attack: float
    range: int
    soft_only: bool = False
    price: float = 0  # what a shot must gain


class PossibleMove(NamedTuple):
    """One move that a unit could make."""

    hex: Hex
    words: tuple[str, ...]  # what follows the unit's id in its order
    gain: float  # from rams, less the risk of the terrain
    rests: Sequence[tuple[float, Hex]]  # where it could then end the turn, each with its worth, best first
    fires: bool = True
    rammed: tuple[Prey, ...] = ()
    run: OgrePath | None = None  # the move in full, if it is an Ogre's in a game with ramming


class ChosenMove(NamedTuple):
    """A unit's part in a plan."""

    option: PossibleMove
    rest: Hex
    worth: float  # of the option and the resting place, without any fire
    shots: tuple[_Shot, ...] = ()


@dataclass(slots=True, eq=False)
class Mover:
    """A unit as the search sees it."""

    unit: Unit
    bulk: int
    guns: list[ReadyGun]
    options: list[PossibleMove]  # the first is to stay
    bodies: Mapping[Hex, Body]


class Search:
    """The search for one movement phase."""

    def __init__(self, exchange: Exchange, movers: list[Mover], room: int) -> None:
        """`room` is the stacking limit, in squads."""
        self.exchange, self.movers, self.room = exchange, movers, room
        self.spills = exchange.view.scenario.rules == "gev"  # 7.12
        self.nodes = 0
        self._plan: dict[Mover, ChosenMove] = {}
        self._first: Counter[Hex] = Counter()  # the room taken in each hex after this move
        self._last: Counter[Hex] = Counter()  # and after any second move
        self._stay()

    def best_plan(self) -> dict[Mover, ChosenMove]:
        """Return each unit's choice in the better of the bold plan and the wary one."""
        caution = self.exchange.aims.caution
        self._improve(caution, alone=True)
        if not any(
            self.exchange.covering.get(hex) for m in self.movers for o in m.options for _, hex in o.rests
        ):
            return self._plan
        wary = self._improve(caution), dict(self._plan)
        self._stay()
        self._improve(_BOLD * caution)
        self._improve(caution)
        bold = self._improve(caution), self._plan
        return max(wary, bold, key=lambda plan: plan[0])[1]

    def _stay(self) -> None:
        for mover in self.movers:
            stay = mover.options[0]
            self._take_back(mover)
            self._make(
                mover, ChosenMove(stay, stay.hex, next(worth for worth, hex in stay.rests if hex == stay.hex))
            )

    def _improve(self, caution: float, alone: bool = False) -> float:
        """Let each unit choose again, and return the worth of the plan."""
        for mover in self.movers if alone or self.nodes < MOST_NODES else ():
            self._take_back(mover)
            self._make(mover, self._choose(mover, caution, alone))
        bodies = (mover.bodies[choice.rest] for mover, choice in self._plan.items() if choice.rest)
        return self.exchange.settle(bodies) + sum(choice.worth for choice in self._plan.values())

    def _make(self, mover: Mover, choice: ChosenMove, sign: int = 1) -> None:
        self._plan[mover] = choice
        self._first[choice.option.hex] += sign * mover.bulk
        self._last[choice.rest] += sign * mover.bulk
        for prey, attack in choice.shots:
            prey.add(sign * attack)
        if choice.rest:
            self.exchange.expose(mover.bodies[choice.rest], sign)

    def _take_back(self, mover: Mover) -> None:
        if mover in self._plan:
            self._make(mover, self._plan[mover], -1)

    def _choose(self, mover: Mover, caution: float, alone: bool) -> ChosenMove:
        exchange, room, last = self.exchange, self.room - mover.bulk, self._last
        gains: dict[Prey, float] = {}
        ranked = []
        for option in mover.options:
            if not option.hex or self._first.get(option.hex, 0) <= room:
                gain, shots = self._shoot(mover, option, gains)
                gain += option.gain - _BOTHER * bool(option.words)
                ranked.append((gain + option.rests[0][0], gain, option, shots))
        ranked.sort(key=lambda entry: -entry[0])
        self.nodes += len(mover.options) * max(len(mover.guns), 1)
        dangers = {OFF: 0.0}
        best, chosen = -inf, self._plan[mover]
        for most, gain, option, shots in ranked:
            if most <= best:
                break
            for worth, hex in option.rests:
                if gain + worth <= best:
                    break
                if hex not in dangers:
                    self.nodes += 1 + len(exchange.covering.get(hex, ())) // 8
                    dangers[hex] = (
                        self._danger(mover, hex, caution, alone) if last.get(hex, 0) <= room else inf
                    )
                if gain + worth - dangers[hex] > best:
                    best, chosen = (
                        gain + worth - dangers[hex],
                        ChosenMove(option, hex, option.gain + worth, shots),
                    )
        return chosen

    def _danger(self, mover: Mover, hex: Hex, caution: float, alone: bool) -> float:
        crowd = self._last.get(hex, 0) / 3 * self.spills
        if hex not in self.exchange.covering:
            return 0.01 * crowd
        body = mover.bodies[hex]
        return caution * self.exchange.danger(body, alone) + _CROWD * crowd * min(body.stake, 10)

    def _shoot(
        self, mover: Mover, option: PossibleMove, gains: dict[Prey, float]
    ) -> tuple[float, tuple[_Shot, ...]]:
        """Return what the unit's fire would gain after this move, and how it would be spent.

        `gains` keeps what a unit with one gun gains from each target.
        """
        if len(mover.guns) == 1 and not option.rammed:
            gain, shot = self._best_shot(mover.guns[0], option, gains)
            return gain, (shot,) if shot else ()
        total, shots = 0.0, list[_Shot]()
        for prey in option.rammed:
            total += prey.gain(attack := 2 * prey.defense + 1)
            prey.load += attack
            shots.append((prey, attack))
        for gun in mover.guns:
            gain, shot = self._best_shot(gun, option, {})
            if shot:
                total += gain
                shot[0].load += shot[1]  # only so that the next gun sees it
                shots.append(shot)
        for prey, attack in shots:
            prey.load -= attack
        return total, tuple(shots)

    def _best_shot(
        self, gun: ReadyGun, option: PossibleMove, gains: dict[Prey, float]
    ) -> tuple[float, _Shot | None]:
        best, shot = gun.price, None
        if not option.fires:
            return 0, None
        for prey in self.exchange.in_range(gun.range).get(option.hex, ()):
            if prey not in gains:
                gains[prey] = prey.gain(gun.attack) if prey.soft or not gun.soft_only else 0
            if gains[prey] > best:
                best, shot = gains[prey], (prey, gun.attack)
        for prey in () if gun.soft_only else self.exchange.on_the_spot.get(option.hex, ()):
            if (gain := prey.gain(CERTAIN)) > best:
                best, shot = gain, (prey, CERTAIN)
        return best - gun.price, shot
