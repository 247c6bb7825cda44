"""Works out where each unit should go, and how far away that is."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from pbem.board.hexes import Edge, Hex
from pbem.bot.distances import CostField, costs_to_goals, edge_hexes, hexes_within
from pbem.bot.goals import LATE, PRIZE, Goals
from pbem.bot.ground_targets import sites_of
from pbem.game import ground
from pbem.game.entry_exit import entry_hexes, escape_edges
from pbem.game.figures import armament, movement_points
from pbem.game.scenario.tables import UnitType
from pbem.game.state import State
from pbem.game.units import Unit

UNREACHABLE = 999
_PATIENCE = 12  # the turns that a side with nothing in reach waits for the enemy to come
# In movement points: the longest detour to an unarmed enemy, and a raider's handicap on an armed one.
_MOST_PULL, _RAIDERS_DETOUR = 12, 40


class Destination(NamedTuple):
    """The hexes that a unit is making for, given as the cost of reaching them from each hex of the map."""

    field: CostField
    exits: dict[Hex, Edge]  # the hexes and edges to leave the map by; empty unless the unit is leaving

    def cost(self, hex: Hex | None) -> float:
        """Return the cost of getting there from `hex`, or `UNREACHABLE`."""
        return self.field.cost.get(hex or "", UNREACHABLE)


class Navigator:
    """Chooses a destination for each of a side's units. Its cache is valid for one movement phase."""

    def __init__(self, view: State, goals: Goals) -> None:
        self.view = view
        self.goals = goals
        self.sites = sites_of(goals)
        self._hunts: dict[tuple[object, ...], Destination] = {}
        self._flights: dict[tuple[object, ...], Destination] = {}

    def heading(self, unit: Unit, reach: int | None = None) -> Destination | None:
        """Return the unit's way off the map if it should leave, or else its way to a target.

        `reach` is how near to the target it must get. The result is None if the unit has nowhere to go.
        """
        goals = self.goals
        leaves = goals.should_escape(unit) or goals.should_withdraw(unit)
        found = (self.flight(unit) if leaves else None) or self.hunt(unit, reach)
        return found or (self.flight(unit) if self._gives_up else None)

    def flight(self, unit: Unit) -> Destination | None:
        """Return the unit's way off the map, by an edge that scores if any does, or None."""
        if (key := (unit.type, self._crawls(unit))) not in self._flights:
            view, paying = self.view, self.goals.paying_edges(unit)
            exits = {
                hex: edge
                for hex in edge_hexes(view.board)
                for edge in escape_edges(view, unit, hex)
                if not paying or None in paying or edge in paying
            }
            self._flights[key] = Destination(self._flood(unit, dict.fromkeys(exits, 0)), exits)
        return self._if_open(unit, self._flights[key])

    def hunt(self, unit: Unit, reach: int | None = None) -> Destination | None:
        """Return the unit's way to within `reach` of a target, or None if it can attack nothing."""
        view, kind = self.view, self.view.type_of(unit)
        if not (armament(view, unit) or kind.kind == "ogre"):
            return None
        if reach is None:
            reach = 1 if kind.kind == "ogre" or (kind.carries and view.riders(unit)) else kind.range
        key = (kind.mobility, kind.kind, kind.howitzer, reach, self._crawls(unit))
        if key not in self._hunts:
            posts: dict[Hex, float] = {}
            for handicap, hexes in sorted(self._targets(kind, reach), reverse=True):
                posts.update(dict.fromkeys(hexes, handicap))
            if kind.mobility in ("infantry", "ogre"):  # they cannot fire from the water (7.144)
                posts = {hex: cost for hex, cost in posts.items() if view.board.terrain[hex] != "water"}
            self._hunts[key] = Destination(self._flood(unit, posts), {})
        return self._if_open(unit, self._hunts[key])

    def claim(self, hex: Hex) -> None:
        """Note that a unit has stopped in `hex`, so no other comes for the ground target it can destroy."""
        if taken := next((site for site in self.sites if hex in site.posts), None):
            rest = (site for site in self.sites if site is not taken)
            self.sites = [site for site in rest if not (site.stops_train and taken.stops_train)]
            self._hunts.clear()

    @cached_property
    def can_fight(self) -> bool:
        """Whether any of the side's mobile units can reach a target, or an enemy has yet to enter the map."""
        view, side = self.view, self.goals.side
        mobile = (unit for unit in view.force(side) if movement_points(view, unit) and not unit.stuck)
        return any(map(self.hunt, mobile)) or any(foe.hex is None for foe in view.enemies(side))

    @property
    def _gives_up(self) -> bool:
        """Whether units with no target should leave the map, because the game has stalled.

        They need not if a ceasefire can end the game, or if there is something to guard.
        """
        view = self.view
        if view.scenario.ceasefire or self.goals.wards or view.turn < _PATIENCE:
            return False
        return view.turn >= LATE or not self.can_fight

    def _targets(self, kind: UnitType, reach: int) -> Iterator[tuple[float, tuple[Hex, ...]]]:
        """Yield a handicap for each target, and the hexes from which it can be attacked.

        The handicap is in movement points, and is lower for a target that is worth more.
        """
        view, goals = self.view, self.goals
        racing = any(site.stops_train for site in self.sites)
        for foe in goals.foes():
            if foe.hex and (kind.howitzer or not ground.submerged(view, foe)):
                handicap = self._handicap(foe)
                if goals.is_quarry(foe) and not (racing and foe.speed):
                    # Only an Ogre, or a unit chasing a train, can afford to pass other targets by.
                    dashes = kind.kind == "ogre" or view.type_of(foe).kind == "train"
                    handicap = -PRIZE if dashes else -_MOST_PULL / 2
                yield handicap, hexes_within(view.board, foe.hex, reach)
        for site in self.sites:
            hexes = site.posts or hexes_within(view.board, site.ground.place, reach)
            yield -PRIZE if site.stops_train else -site.worth / 2, hexes

    def _handicap(self, foe: Unit) -> float:
        view = self.view
        if armament(view, foe):  # a raider has better things to do than fight
            return _RAIDERS_DETOUR if self.sites and not self.goals.wards else 0
        if not self.goals.by_points:
            return 0
        return -min(self.goals.worth(foe) // 2, _MOST_PULL)

    def _if_open(self, unit: Unit, heading: Destination) -> Destination | None:
        """Return the destination if the unit can reach it, or else None."""
        starts = [unit.hex] if unit.hex else entry_hexes(self.view, unit)
        return heading if any(hex in heading.field.cost for hex in starts) else None

    def _crawls(self, unit: Unit) -> bool:
        """Whether the unit can never pass an immobile friend: it moves one hex a turn, with no stacking."""
        return self.view.scenario.rules == "ogre" and movement_points(self.view, unit) < 2

    def _flood(self, unit: Unit, goals: dict[Hex, float]) -> CostField:
        view = self.view
        walls = view.mines_known_to(unit.side)
        if self._crawls(unit):
            walls |= {u.hex for u in view.force(unit.side) if u.hex and not movement_points(view, u)}
        return costs_to_goals(view, unit, goals, walls)
