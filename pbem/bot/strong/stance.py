"""How a side should play this position as a whole: boldly or warily, and whether to stay on the map."""

from collections.abc import Iterable
from functools import cached_property

from pbem.board.hexes import Hex
from pbem.bot.goals import LATE, Goals
from pbem.bot.strong.courses import Courses
from pbem.bot.strong.going import speed
from pbem.game.figures import armament, printed_strength
from pbem.game.scenario.objectives import VictoryLevel
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.turn.victory import lead_of, levels

_ON_FOOT = 0.6  # the share of infantry's firepower that counts, since it is seldom in range
_CAUTION = 1.35  # at first, a loss of the side's own weighs this much more than the enemy's
_HALF_CAUTION, _PATIENCE = 25, 12  # the turns by which caution has halved, and a march's worth has doubled
_SAFE_LEAD = 8  # points to spare for losses on the way home
_HOPELESS = 0.15  # a side with less of the enemy's strength than this saves what it can
_FORCING, _MOST_FORCING = 4, 1.5  # a force a quarter stronger counts its next turn of fire in full
_BIDING_TURNS = 4


class Stance(Goals):
    """One side's goals, with what every side is running for. Make a new one for each sheet."""

    def __init__(self, view: State, side: str) -> None:
        super().__init__(view, side)
        rivals = (name for name in view.scenario.side_names if not view.scenario.allied(side, name))
        self.own = Courses(Goals(view, side))
        self.rivals = {name: Courses(Goals(view, name)) for name in rivals}
        self.impatience = 1 + (view.turn / _PATIENCE) ** 2

    @cached_property
    def runners(self) -> dict[str, list[Hex]]:
        """By id, the expected course of each armed enemy that is after a prize or a map edge."""
        view, found = self.view, {}
        for foe in view.enemies(self.side):
            fights = printed_strength(view, foe) or foe.treads
            if fights and view.type_of(foe).kind != "train" and (course := self.rivals[foe.side].course(foe)):
                found[foe.id] = course
        return found

    def firepower(self, unit: Unit) -> float:
        """Return the attack strength that the unit brings to an average turn of a fight."""
        return printed_strength(self.view, unit) * (_ON_FOOT if unit.squads else 1)

    @cached_property
    def odds(self) -> float:
        """The fighting strength of this side's mobile units, as a multiple of the enemy's."""
        view = self.view

        def might(units: Iterable[Unit]) -> float:
            fighters = (unit for unit in units if speed(view, unit) and armament(view, unit))
            return sum(self.firepower(unit) + unit.treads / 4 for unit in fighters)

        return might(view.force(self.side)) / max(might(view.enemies(self.side)), 0.1)

    @cached_property
    def caution(self) -> float:
        """The weight of the side's own losses. It falls with time and with superiority, so stand-offs end."""
        superiority = min(max(self.odds, 1), 9) if self.by_points and not self.raids else 1
        return float(_CAUTION / (1 + (self.view.turn / _HALF_CAUTION) ** 4) / superiority**0.3)

    @cached_property
    def forcing(self) -> float:
        """The weight of next turn's fire. A stronger side that is not yet winning accepts the first blow."""
        if self.raids or not self._leads or lead_of(self.view, self.side) >= min(self._leads):
            return 0
        return min(max(_FORCING * (self.odds - 1), 0), _MOST_FORCING)

    @cached_property
    def raids(self) -> bool:
        """Whether the side plays for points while its enemy's reinforcements gather."""
        return self.by_points and any(self.view.scenario.side(name).reinforcements for name in self.rivals)

    @cached_property
    def must_come_home(self) -> bool:
        """Whether the side wins only if enough of its strength escapes."""
        return bool(self._wins) and all(any(test.escaped for test in level.when) for level in self._wins)

    @cached_property
    def bides(self) -> bool:
        """Whether the force keeps safe, since it must come home and a cruise missile may yet do the work."""
        early = self.view.turn <= _BIDING_TURNS
        return early and self.must_come_home and self.has_quarry and bool(self._crawlers)

    def stays_out(self, unit: Unit) -> bool:
        """Whether a unit should wait off the map. While the force bides, only a crawler enters, to fire."""
        if unit.hex or not self.bides:
            return False
        return unit.id != self._crawlers[0].id or not any(foe.hex for foe in self.own.quarry)

    def should_withdraw(self, unit: Unit) -> bool:
        idle = not (armament(self.view, unit) or self.view.type_of(unit).launched)
        return self.by_points and (self.quits or (idle and not (unit.treads and self.has_quarry)))

    @cached_property
    def quits(self) -> bool:
        """Whether the whole side should leave the map: to keep a win, or because nothing more can be won."""
        view, scenario = self.view, self.view.scenario
        if not self.by_points or self.runners or scenario.side(self.side).reinforcements:
            return False
        needed, lead = self._leads, lead_of(view, self.side) - self._forfeit - _SAFE_LEAD
        if needed and lead >= min(needed) and (self.odds < 1 or (self.raids and lead >= max(needed))):
            return True
        return not self.wards and (self.odds < _HOPELESS or view.turn >= LATE)

    @property
    def _forfeit(self) -> float:
        """The points that the enemy would score for the field, and for capturing whatever cannot leave it."""
        view, stays = self.view, self.view.scenario.side(self.side).stay
        left = [unit for unit in view.force(self.side) if not speed(view, unit) or unit.type in stays]

        def scored_by(rival: Goals) -> float:
            field = sum(award.worth(view.turn) for award in rival.awards("holding"))
            return field + sum(damage.worth(view, unit) + rival.worth(unit) for unit in left)

        return max((scored_by(rival.goals) for rival in self.rivals.values()), default=0)

    @cached_property
    def _wins(self) -> list[VictoryLevel]:
        allied = self.view.scenario.allied
        return [level for level in levels(self.view) if level.winner and allied(level.winner, self.side)]

    @cached_property
    def _leads(self) -> list[int]:
        """The leads in points at which the side's levels of victory begin."""
        tests = (test for level in self._wins for test in level.when)
        return [t.lead for t in tests if t.lead is not None and self.view.scenario.allied(t.side, self.side)]

    @cached_property
    def _crawlers(self) -> list[Unit]:
        return [unit for unit in self.view.force(self.side) if self.view.type_of(unit).launched]
