"""What the strong player buys: the most fighting strength for the price, and speed where its aim needs it."""

import random
from collections import Counter

from pbem.bot.goals import Goals
from pbem.game.scenario.forces import Setup
from pbem.game.scenario.tables import UnitType
from pbem.game.state import State

_TASTE = 12  # a type's chance is its merit to this power, so that the best is usual but not certain
_CROWD = 250  # counters of one type get in each other's way: this many would halve its merit
_RACING, _MARCHING = 2.5, 0.3  # the powers of its speed that count in a merit
_CRAWLERS = 2  # bought if a cruise missile could win the game, or hit a crowd
_PACKED = 12  # enemy counters within three hexes of one of them make such a crowd
_HORDE = 30  # and so will this many armor units that have yet to set up
_SCOUTS = 5  # hovercraft bought to cut a train's track


class Shopper:
    """One side's purchases."""

    def __init__(self, view: State, side: str, rng: random.Random) -> None:
        self.view, self.rng = view, rng
        self.setup = view.scenario.side(side).setup or Setup()
        goals, foes = Goals(view, side), list(view.enemies(side))
        self.races = self.setup.reserve and (goals.has_quarry or goals.attacks)
        self.chases = any(goals.is_quarry(foe) and view.type_of(foe).kind == "train" for foe in foes)
        crowds = (sum(unit.side == foe.side for unit in view.near(foe.hex, 3)) for foe in foes if foe.hex)
        rivals = (one.setup for one in view.scenario.sides if not view.scenario.allied(side, one.name))
        unseen = not foes and any(setup and setup.armor >= _HORDE for setup in rivals)
        self.bombards = goals.has_quarry or unseen or max(crowds, default=0) >= _PACKED
        self._bought: Counter[str] = Counter()

    def pick(self, codes: list[str]) -> str:
        """Return the type to buy next."""
        units = self.view.scenario.tables.units
        crawlers = [code for code in codes if units[code].launched and self._bought[code] < _CRAWLERS]
        if crawlers and self.bombards:
            codes = crawlers
        races = self.races or (self.chases and self._bought.total() < _SCOUTS)
        merits = [self._merit(code, races) / (1 + self._bought[code] / _CROWD) for code in codes]
        best = max(merits)
        code = self.rng.choices(codes, [(merit / best) ** _TASTE for merit in merits])[0]
        self._bought[code] += 1
        return code

    def _merit(self, code: str, races: bool) -> float:
        """Return firepower times toughness over the price squared: Lanchester's measure of an army."""
        kind = self.view.scenario.tables.units[code]
        if kind.laser or kind.treads:  # a tower sees further, and one large Ogre beats two small ones
            return max(kind.range + kind.treads, 1) / 100
        attack = kind.attack * kind.guns + self.setup.riders.get(code, 0) / 2
        merit = attack * kind.defense**1.1 / (kind.cost or 1) ** 2 * (kind.range + kind.move + 1) ** 0.5
        return float(merit * _pace(kind) ** (_RACING if races else _MARCHING)) + 1e-6


def _pace(kind: UnitType) -> float:
    return (kind.move + kind.second_move + 0.5) / 3.5
