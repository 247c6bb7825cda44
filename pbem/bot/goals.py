"""Works out what a side is playing for, from the scenario's victory levels and awards."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from pbem.board.hexes import Edge
from pbem.game.figures import armament, movement_points
from pbem.game.scenario.objectives import Award, Criterion, Feat
from pbem.game.scenario.tables import BUILDING
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat import damage

PRIZE = 100
"""What a unit that decides the game is worth, in victory points."""
LATE = 30
"""From this turn on, a side looks for a way to end the game."""

_FACE_DOWN, _FACE_DOWN_BUILDING = 4, 20  # the guessed worth of a face-down unit and of a face-down building
_OUTMATCHED = 2.5  # a side is outmatched by an enemy this many times as strong
_LIMPING = 0.7  # an Ogre withdraws below this share of its treads; any later, it would not get home
_RAID_TURNS = 0.6  # a raid's turns for each row of the map, if the enemy's reinforcements never end


class Goals:
    """What one side wants to destroy, to guard and to get off the map, and what each enemy is worth.

    A cached property keeps the value of its first use, so make a new `Goals` for each turn.
    """

    def __init__(self, view: State, side: str) -> None:
        scenario = view.scenario
        self.view = view
        self.side = side
        wanted = [
            test
            for level in scenario.victory
            if level.winner and scenario.allied(side, level.winner)
            for test in level.when
        ]
        self._prizes = {(test.side, test.type) for test in wanted if test.type and _asks(test, "destroyed")}
        self._escapers = {
            test.type
            for test in wanted
            if scenario.allied(side, test.side) and (test.escaped or _asks(test, "escaped"))
        }
        self.by_points = any(test.lead is not None for level in scenario.victory for test in level.when)

    def foes(self) -> list[Unit]:
        """Return the enemy units that are on the map."""
        return [unit for unit in self.view.enemies(self.side) if unit.hex]

    def awards(self, feat: Feat) -> list[Award]:
        """Return the awards that this side or an ally gets for the feat."""
        allied = self.view.scenario.allied
        return [a for a in self.view.scenario.awards if a.feat == feat and allied(self.side, a.side)]

    def is_prize(self, unit: Unit) -> bool:
        """Whether the unit is a prize: one of a type that this side's victory levels ask it to destroy."""
        return (unit.side, unit.type) in self._prizes

    def is_quarry(self, foe: Unit) -> bool:
        """Whether an enemy is a prize, a face-down counter that may be one, or a train worth points."""
        if self.view.type_of(foe).kind == "unknown":
            return foe.side in self._hiding_prizes
        return self.is_prize(foe) or (self.view.type_of(foe).kind == "train" and self._bounty(foe) > 0)

    @cached_property
    def _hiding_prizes(self) -> set[str]:
        """The sides that were given more prize units than have been seen."""
        view = self.view
        seen = Counter((unit.side, unit.type) for unit in view.units.values())
        given: Counter[tuple[str, str]] = Counter()
        for side in view.scenario.sides:
            for piece in side.setup.given if side.setup else ():
                given[side.name, piece.type] += piece.count
        return {prize[0] for prize in self._prizes if seen[prize] < max(given[prize], 1)}

    @cached_property
    def has_quarry(self) -> bool:
        return any(map(self.is_quarry, self.view.enemies(self.side)))

    @cached_property
    def attacks(self) -> bool:
        """Whether the scenario sends this side after anything but the enemy's fighting units."""
        wants = (a for a in self.view.scenario.awards if a.side == self.side and a.worth(1) > 0)
        return any(side != self.side for side, _ in self._prizes) or any(a.feat != "escape" for a in wants)

    @cached_property
    def wards(self) -> list[Unit]:
        """The side's own units that it has to guard."""
        view, scenario = self.view, self.view.scenario
        rivals = [Goals(view, name) for name in scenario.side_names if not scenario.allied(name, self.side)]
        return [
            unit
            for unit in view.force(self.side)
            if view.type_of(unit).kind in ("cp", "train") or any(rival.is_prize(unit) for rival in rivals)
        ]

    def escape_awards(self, unit: Unit) -> list[Award]:
        """Return the awards that this side could get for the unit's escape."""
        return [a for a in self.awards("escape") if a.type in ("", unit.type) and a.of in ("", unit.side)]

    def paying_edges(self, unit: Unit) -> frozenset[Edge | None]:
        """Return the map edges by which the unit scores for leaving. None in the set stands for any edge."""
        return frozenset(award.edge for award in self.escape_awards(unit) if award.worth(1) > 0)

    def should_escape(self, unit: Unit) -> bool:
        """Whether the unit's escape scores, or would help to win with nothing left to destroy first."""
        named = not self._escapers.isdisjoint(("", unit.type))
        return (named and not self.has_quarry) or bool(self.paying_edges(unit))

    def should_withdraw(self, unit: Unit) -> bool:
        """Whether the unit should leave the map, to deny the enemy its victory points."""
        kind = self.view.type_of(unit)
        idle = not (armament(self.view, unit) or kind.launched or kind.kind == "ogre")
        limps = unit.treads < _LIMPING * kind.treads and not (self._stands or self.has_quarry)
        return self.by_points and (idle or limps or self._retreats)

    @property
    def _stands(self) -> bool:
        """Whether the side never withdraws, because it has units to guard or gets reinforcements."""
        return bool(self.wards or self.view.scenario.side(self.side).reinforcements)

    @cached_property
    def _retreats(self) -> bool:
        """Whether the whole side should withdraw, because it is late or the side is outmatched."""
        view, scenario = self.view, self.view.scenario
        if self._stands:
            return False
        endless = any(side.reinforcements for side in scenario.sides)
        rows = max(spot.y for spot in view.board.spots.values()) / 2
        if view.turn >= (min(LATE, _RAID_TURNS * rows) if endless else LATE):
            return True
        return self.outmatched and not self.has_quarry

    @cached_property
    def outmatched(self) -> bool:
        """Whether the enemy's fighting strength is far greater than this side's."""
        view = self.view
        return self._might(view.enemies(self.side)) > _OUTMATCHED * self._might(view.force(self.side))

    def _might(self, units: Iterable[Unit]) -> float:
        """Return the total worth of the armed, mobile units. Infantry counts half, because it is slow."""
        view = self.view
        fighters = (unit for unit in units if armament(view, unit) and movement_points(view, unit))
        return sum(damage.worth(view, unit) / (2 if unit.squads else 1) for unit in fighters)

    def worth(self, foe: Unit) -> float:
        """Return what destroying an enemy unit is worth, in victory points."""
        if self.is_prize(foe):
            return PRIZE
        if self.view.type_of(foe).kind == "unknown":
            return _FACE_DOWN_BUILDING if foe.type == BUILDING else _FACE_DOWN
        return max(damage.worth(self.view, foe) + self._bounty(foe), 1)

    def _bounty(self, foe: Unit) -> int:
        """Return the points that the scenario's awards add for destroying this unit."""
        awards = (a for a in self.awards("destroyed") if a.type in ("", foe.type) and a.of in ("", foe.side))
        return sum(award.worth(self.view.turn) for award in awards)


def _asks(test: Criterion, status: str) -> bool:
    return status in (test.all, test.any)
