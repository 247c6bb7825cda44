"""What each unit is worth to the strong player, read from the victory conditions.

Worths are in victory points. Where points do not decide the game they are only a scale.
"""

from functools import cached_property

from pbem.bot.goals import PRIZE, Goals
from pbem.bot.strong.stance import Stance
from pbem.game.state import State
from pbem.game.trains import REAR, moving
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.missiles import MISSILE_POINTS

SHOT = 0.75
"""What a point of attack strength gains in a turn of fire."""

_WIN = 10 * PRIZE
_UNSCORED = 0.5  # the share of its victory points that a unit is worth if points decide nothing
_URGENCY = 4.5  # added to the worth of a runner that is one turn from its prize
_RAIDER = 4.8  # the turns of fire that are lost with a unit that has to plunder, or to come home

# The share of its worth that a guard keeps, since the runner will not wait for a better chance.
_BEFORE_AN_OGRE = 0.34  # an Ogre destroys a few guards a turn wherever they stand
_BEFORE_A_PRIZE, _BEFORE_AN_EDGE = 0.8, 0.6
_LAST_DITCH = 3  # turns: any nearer to the end, and a guard is worth still less; half that without an Ogre


class Aims(Stance):
    """One side's stance, with the worth of every unit in this position."""

    def __init__(self, view: State, side: str) -> None:
        super().__init__(view, side)
        self.dread: dict[str, float] = {}  # by id: an enemy's worth, where an Ogre's run has set it

    def worth(self, foe: Unit) -> float:
        if self.is_prize(foe):  # the rear of a moving train is lost with its front (9.03)
            return _WIN / 5 if moving(foe) and foe.id.endswith(REAR) else _WIN
        if self.view.type_of(foe).kind == "unknown":
            return super().worth(foe)
        if foe.id in self.dread:
            return self.dread[foe.id]
        worth = self._in_a_fight(foe) + self._bounty(foe)
        if foe.id in self.runners:
            rival = self.rivals[foe.side]
            if (objective := rival.objective(foe)) and objective.prize:
                worth += _URGENCY / len(self.runners[foe.id])
            worth += escape_points(rival.goals, foe)
        return max(worth, 0.5)

    def stake(self, unit: Unit) -> float:
        """Return what this side would lose with one of its units."""
        if any(rival.goals.is_prize(unit) for rival in self.rivals.values()):
            return PRIZE
        worth = self._in_a_fight(unit) + escape_points(self, unit)
        if (self.raids and not self.quits) or self.must_come_home:
            worth += _RAIDER * SHOT * self.firepower(unit)
        return max(worth * self._guards_share, 0.2)

    def _in_a_fight(self, unit: Unit) -> float:
        """Return the unit's points and its next shot: its worth to either side, whatever it is doing."""
        points = damage.worth(self.view, unit) * (1 if self.by_points else _UNSCORED)
        missile = MISSILE_POINTS * bool(self.view.type_of(unit).launched)
        return points + SHOT * (self.firepower(unit) + missile)

    @cached_property
    def _guards_share(self) -> float:
        if self.by_points or not self.wards:
            return _BEFORE_AN_EDGE if self.runners else 1
        shares = (
            _BEFORE_AN_OGRE * min(len(course) / _LAST_DITCH, 1)
            if self.view.units[id].treads
            else min(2 * len(course) / _LAST_DITCH, _BEFORE_A_PRIZE)
            for id, course in self.runners.items()
        )
        return min(shares, default=1)


def escape_points(goals: Goals, unit: Unit, later: int = 0) -> int:
    """Return the most points that the unit would score by leaving the map now, or some turns `later`."""
    return max((award.worth(goals.view.turn + later) for award in goals.escape_awards(unit)), default=0)
