"""Gives each unit its errand: to leave, shelter, picket, rush a prize, guard against runners, or hunt."""

import random
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Literal, TypeAlias

from pbem.board.hexes import Edge, Hex
from pbem.bot.distances import distances
from pbem.bot.strong.aims import SHOT, Aims, escape_points
from pbem.bot.strong.courses import Objective
from pbem.bot.strong.going import NO_WAY, ranges, speed
from pbem.bot.strong.missions.gauntlet import Gauntlet
from pbem.bot.strong.missions.guarding import Guards
from pbem.bot.strong.missions.hunting import Hunt
from pbem.bot.strong.missions.pickets import off_the_ring, picketed
from pbem.bot.strong.trains import own_track
from pbem.game.figures import armament, movement_points
from pbem.game.units import Unit

_Errand: TypeAlias = Literal["leave", "shelter", "picket", "rush", "guard", "hunt"]
_Worth: TypeAlias = Callable[[Hex], float]

_HUNT = 0.3  # a turn's march towards a fight, as a share of a turn's fire
_RUSH, _FLEE = 0.6, 0.25  # a turn's march towards a prize and towards the edge, as shares of the unit's stake
_OGRE_HEX = 2.9  # each hex of an Ogre's run
_OGRE_PATIENCE = 40  # the turn by which that has doubled, so that an Ogre cannot be kept circling
_DEADLINE = 5  # an award for escaping that falls within this many turns makes a unit hurry
_SAFE, _SHELTER = 14, 60  # up to so many hexes from the enemy, each is worth this fraction of a unit's stake
_CUTTERS = 5  # the units that race to cut a train's track, in a game with other things to play for
_TO_THE_TRACK = 8  # a turn of that race: the train is worth more than any of them
_CHANCE = 0.002  # so that equal hexes are chosen at random


class Mission(dict[Hex, float]):
    """What each hex is worth to a unit as the end of its turn, worked out when it is first asked for."""

    def __init__(self, worth: _Worth, exits: Mapping[Hex, Edge], gone: float) -> None:
        self.worth, self.exits = worth, exits
        self.gone = gone  # the worth of leaving the map at one of the exits

    def __missing__(self, hex: Hex) -> float:
        self[hex] = found = self.worth(hex)
        return found


class Missions:
    """The missions of one side's units, for one turn."""

    def __init__(self, aims: Aims, rng: random.Random) -> None:
        self.aims, self.view, self.rng = aims, aims.view, rng
        self.gauntlet, self.guards, self.hunt = Gauntlet(aims), Guards(aims), Hunt(aims)
        aims.dread = self.gauntlet.dread()
        self._track = own_track(aims.view, aims.side)
        self._shelled = {site.ground.place for site in aims.own.navigator.sites if not site.posts}
        self._given: dict[str, Mission] = {}
        self._shared: dict[tuple[object, ...], Mission] = {}

    def of(self, unit: Unit) -> Mission:
        """Return the unit's mission. Like units on like errands share one."""
        if unit.id not in self._given:
            errand = self._errand(unit)
            charge = self.guards.charges[unit.id].leader.id if errand == "guard" else None
            if (key := (errand, charge, unit.type, unit.squads, unit.treads and unit.id)) not in self._shared:
                self._shared[key] = self._mission(unit, errand)
            self._given[unit.id] = self._shared[key]
        return self._given[unit.id]

    def _errand(self, unit: Unit) -> _Errand:
        aims = self.aims
        if (aims.should_escape(unit) or aims.should_withdraw(unit)) and aims.own.navigator.flight(unit):
            return "leave"
        if aims.bides or not (armament(self.view, unit) or unit.treads):
            return "shelter"
        if unit.squads and picketed(aims):
            return "picket"
        if objective := aims.own.objective(unit):
            all_out = not (aims.by_points or aims.must_come_home)
            if all_out or unit.treads or (objective.cuts and unit.id in self._cutters):
                return "rush"
        return "guard" if unit.id in self.guards.charges else "hunt"

    @cached_property
    def _cutters(self) -> list[str]:
        own = self.aims.own
        turns = {u.id: len(course) for u in self.view.force(self.aims.side) if (course := own.course(u))}
        return sorted(turns, key=turns.__getitem__)[:_CUTTERS]

    def _mission(self, unit: Unit, errand: _Errand) -> Mission:
        aims, pace = self.aims, max(speed(self.view, unit), 1)
        exits: Mapping[Hex, Edge] = {}
        gone = 0.0
        if errand == "leave" and (flight := aims.own.navigator.flight(unit)):
            fading = (escape_points(aims, unit) - escape_points(aims, unit, _DEADLINE)) / _DEADLINE
            turn = (_OGRE_HEX * pace if unit.treads else _FLEE * aims.stake(unit)) + 2 * fading
            worth, exits, gone = (
                self._marching(flight.field.cost, turn / pace),
                flight.exits,
                turn * aims.impatience,
            )
        elif errand == "rush" and (objective := aims.own.objective(unit)):
            worth = self._rushing(unit, objective)
        elif errand == "shelter":
            worth = self._sheltering(unit)
        elif errand == "picket" and (prize := picketed(aims)):
            worth = self._picketing(unit, prize)
        elif errand == "guard":
            worth = self.guards.worth_to(unit)
        else:
            worth = self._hunting(unit)
        return Mission(
            lambda hex: worth(hex) - self._awkward(unit, hex) + _CHANCE * self.rng.random(), exits, gone
        )

    def _marching(self, to_go: Mapping[Hex, float], step: float) -> _Worth:
        return lambda hex: -step * self.aims.impatience * to_go.get(hex, NO_WAY)

    def _rushing(self, unit: Unit, objective: Objective) -> _Worth:
        to_go = objective.field.cost
        if not unit.treads:
            turn = _TO_THE_TRACK if objective.cuts and self.aims.by_points else _RUSH * self.aims.stake(unit)
            return self._marching(to_go, turn / speed(self.view, unit))
        step = _OGRE_HEX * (1 + self.view.turn / _OGRE_PATIENCE)
        return lambda hex: -step * to_go.get(hex, NO_WAY) - self.gauntlet.toll(unit, hex)

    def _hunting(self, unit: Unit) -> _Worth:
        """Value the march to a target and, if the side must force a fight, being able to fire next turn."""
        view, field = self.view, self.hunt.to_go(unit)
        fire = SHOT * max(self.aims.firepower(unit), 1) / (3 if unit.treads else 1)
        march = self._marching(field.cost, _HUNT * fire / max(speed(view, unit), 1))
        move, poised = movement_points(view, unit), fire * self.aims.forcing
        return lambda hex: march(hex) + poised * (field.left.get(hex, NO_WAY) <= move)

    def _sheltering(self, unit: Unit) -> _Worth:
        near = distances(self.view.board, (foe.hex for foe in self.aims.foes() if armament(self.view, foe)))
        each = self.aims.stake(unit) / _SHELTER
        return lambda hex: each * min(near.get(hex, 0), _SAFE)

    def _picketing(self, unit: Unit, prize: Hex) -> _Worth:
        away = ranges(self.view.board, prize)
        return lambda hex: -off_the_ring(away[hex]) * unit.squads

    def _awkward(self, unit: Unit, hex: Hex) -> float:
        """Return the cost of blocking the side's own train (9.06), of standing in a target, or of water."""
        wet = self.view.board.terrain[hex] == "water" and self.view.type_of(unit).mobility != "gev"
        return 2 * (hex in self._track) + (hex in self._shelled) + 0.3 * wet
