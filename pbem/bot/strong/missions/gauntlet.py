"""The fire that an Ogre would draw on the rest of its run."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.bot.strong.aims import Aims
from pbem.bot.strong.courses import StrikeRange, reach_of
from pbem.bot.strong.going import ranges, speed
from pbem.bot.strong.ogre_parts import RUNNING_TREAD
from pbem.game.figures import printed_strength
from pbem.game.units import Unit

_LINGERING = 0.1  # the turns of fire expected even from an enemy that has been left behind
_ON_FOOT = 0.35  # the share of infantry's fire that counts: AP guns thin it out


class _Gunner(NamedTuple):
    id: str
    hex: Hex
    bite: float  # the worth of the treads that it destroys in a turn (7.132)
    reach: StrikeRange


class Gauntlet:
    """The enemies that lie between a side's Ogres and their objectives."""

    def __init__(self, aims: Aims) -> None:
        self.aims, self.view = aims, aims.view

    def dread(self) -> dict[str, float]:
        """Return each enemy's worth by the treads that it threatens, if Ogres' runs decide the game."""
        aims, found = self.aims, dict[str, float]()
        mobile = [unit for unit in self.view.force(aims.side) if speed(self.view, unit)]
        if not aims.by_points and all(unit.treads and aims.own.objective(unit) for unit in mobile):
            for ogre in mobile:
                for id, worth in self._fire(aims.own.course(ogre, unharmed=True)[:-1], 0):
                    found[id] = max(found.get(id, 0), worth)
        return found

    def toll(self, ogre: Unit, hex: Hex) -> float:
        """Return the worth of the treads that the Ogre would lose after it had stopped here and gone on."""
        return sum(worth for _, worth in self._fire(self.aims.own.course(ogre, hex, unharmed=True)[:-1], 1))

    def _fire(self, stops: list[Hex], first_turn: int) -> Iterator[tuple[str, float]]:
        away = [ranges(self.view.board, stop) for stop in stops]
        for id, hex, bite, reach in self._gunners:
            turns = sum(far[hex] <= reach.within(turn) for turn, far in enumerate(away, first_turn))
            yield id, bite * (turns + _LINGERING)

    @cached_property
    def _gunners(self) -> list[_Gunner]:
        view = self.view
        return [
            _Gunner(
                foe.id,
                foe.hex,
                RUNNING_TREAD * attack / 3 * (_ON_FOOT if foe.squads else 1),
                reach_of(view, foe),
            )
            for foe in self.aims.foes()
            if foe.hex and not foe.treads and (attack := printed_strength(view, foe))
        ]
