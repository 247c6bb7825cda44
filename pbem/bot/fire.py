"""Chooses a turn's attacks greedily, each time taking the best expected gain for the strength used."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from pbem.bot.goals import Goals
from pbem.bot.ground_targets import GroundObjective, sites_of
from pbem.bot.targets import BotTarget, Gun, guns_of, name_of, site_mark, targets_on
from pbem.game import ground
from pbem.game.apply import apply
from pbem.game.events import TerrainChanged
from pbem.game.figures import armament
from pbem.game.state import State
from pbem.rules.combat.attack import MISSILES
from pbem.rules.combat.lasers import line_fault
from pbem.rules.engine.odds import AUTOMATIC, chances, odds_of

_PRICES = {"missile": 3.5, "rack": 1.5}  # a missile is kept unless its expected gain is more than this
_PER_LINE = 6  # the most guns in one order against treads or a building, to keep it readable


class _Attack(NamedTuple):
    bargain: float  # the expected gain for each point of attack strength
    guns: list[Gun]


class FirePlan:
    """Assigns a side's guns to targets for one fire phase.

    `shaken` holds the ids of enemies that this turn's rams may have destroyed. `beaten` holds those that its
    overruns should have destroyed, which are not fired at.
    """

    def __init__(self, view: State, goals: Goals, shaken: set[str], beaten: set[str]) -> None:
        self.view, self.side = view, goals.side
        own = list(view.force(goals.side))
        guns = [gun for unit in own for gun in guns_of(view, unit)]
        guns.sort(key=lambda gun: (gun.weapon == "missile", gun.range, gun.attack))
        foes = (foe for foe in goals.foes() if foe.id not in beaten)
        marks = [mark for foe in foes for mark in targets_on(view, goals, foe)]
        marks += map(site_mark, sites_of(goals))
        self.able = {mark: able for mark in marks if (able := self._able(guns, mark))}
        for mark in self.able:
            mark.tried = bool(mark.unit and mark.unit.id in shaken)
        team = (unit for side in view.scenario.team_of(self.side) for unit in view.force(side))
        self.strafed = {(unit.id, view.units[foe].hex) for unit in team for foe in unit.activity.ap_targets}
        self.fired: set[str] = set()

    def orders(self) -> list[str]:
        """Return the `fire` orders. Afterwards, `fired` holds the ids of the units that they use."""
        lines = []
        wearing: dict[str, list[Gun]] = {}
        best = {mark: attack for mark in self.able if (attack := self._best(mark))}
        while best:
            mark = max(best, key=lambda mark: best[mark].bargain)
            guns = best[mark].guns
            if mark.wear:
                wearing.setdefault(mark.name, []).extend(guns)
            else:
                lines.append(f"fire {firers(self.view, guns)} at {mark.name}{self._fallback(guns, mark)}")
            self._commit(guns, mark)
            for other, (_, theirs) in list(best.items()):
                if other is mark or not other.left or any(gun in theirs for gun in guns):
                    del best[other]
                    best |= {other: attack} if (attack := self._best(other)) else {}
        for target, guns in wearing.items():
            lines += [
                f"fire {firers(self.view, guns[n : n + _PER_LINE])} at {target}"
                for n in range(0, len(guns), _PER_LINE)
            ]
        return lines

    def _able(self, guns: list[Gun], mark: BotTarget) -> list[Gun]:
        """Return the guns that can hit the target without endangering friends."""
        view, distance = self.view, self.view.board.distance
        able = [gun for gun in guns if distance(gun.hex, mark.hex) <= gun.range]
        if mark.site and (on_the_spot := [g for g in guns if g.hex in mark.site.posts and g.weapon != "ap"]):
            able = on_the_spot
        if not able:
            return []
        if mark.unit and ground.submerged(view, mark.unit):
            able = [g for g in able if g.weapon in MISSILES or view.type_of(view.units[g.unit]).howitzer]
        if self._endangers_friends(mark):
            alone = (
                len(view.friends_at(mark.hex, self.side)) == 1 and mark.hex not in view.board.river_bridges()
            )
            able = [gun for gun in able if gun.hex == mark.hex and (alone or self._outright([gun], mark))]
        return [gun for gun in able if (mark.soft or gun.weapon != "ap") and self._sees(gun, mark)]

    def _endangers_friends(self, mark: BotTarget) -> bool:
        """Whether an attack could harm friends, by spillover (7.12) or by dropping their bridge."""
        view, friends = self.view, self.view.friends_at(mark.hex, self.side)
        if mark.site and mark.site.ground.feature == "bridge":
            return bool(friends) and mark.site.ground.place == mark.hex
        return view.scenario.rules == "gev" and any(view.type_of(unit).kind != "ogre" for unit in friends)

    def _sees(self, gun: Gun, mark: BotTarget) -> bool:
        """Whether the gun has a line of fire to the target, which only a laser can lack."""
        unit = self.view.units[gun.unit]
        return not self.view.type_of(unit).laser or not (mark.site or line_fault(self.view, unit, mark.hex))

    def _outright(self, guns: list[Gun], mark: BotTarget) -> bool:
        """Whether the guns stand where they destroy this ground target automatically."""
        return bool(mark.site and guns[0].hex in mark.site.posts)

    def _strength(self, guns: list[Gun], mark: BotTarget) -> float:
        halved = mark.unit and ground.submerged(self.view, mark.unit)  # 7.144
        return sum(gun.attack for gun in guns) / (2 if halved else 1)

    def _odds(self, guns: list[Gun], mark: BotTarget) -> str | None:
        return AUTOMATIC if self._outright(guns, mark) else odds_of(self._strength(guns, mark), mark.defense)

    def _share(self, guns: list[Gun], mark: BotTarget) -> float:
        """Return how much of the target this attack is expected to destroy."""
        if mark.wear:
            return mark.wear * self._strength(guns, mark)
        kill, harm = chances(self.view, odds) if (odds := self._odds(guns, mark)) else (0, 0)
        return kill + harm * mark.lesser

    def _promise(self, guns: list[Gun], mark: BotTarget) -> float:
        """Return the attack's expected gain, in victory points."""
        return self._share(guns, mark) * min(mark.left, 1) * mark.worth

    def _best(self, mark: BotTarget) -> _Attack | None:
        attacks = []
        for guns in self._groups(self.able[mark], mark) if mark.left > 0 else ():
            promise = self._promise(guns, mark)
            if promise > self._price(guns, mark):
                # AP guns have no other use, so they go first. Ties go to the larger expected gain.
                first = promise / 1000 + 1000 * (guns[0].weapon == "ap")
                attacks.append(_Attack(promise / sum(gun.attack for gun in guns) + first, guns))
        return max(attacks, key=lambda attack: attack.bargain, default=None)

    def _price(self, guns: list[Gun], mark: BotTarget) -> float:
        """Return what the attack must gain to be worth its missiles."""
        # An Ogre that cannot move will find no better use for one.
        return sum(_PRICES.get(gun.weapon, 0) for gun in guns if self.view.units[gun.unit].treads)

    def _groups(self, able: list[Gun], mark: BotTarget) -> Iterator[list[Gun]]:
        """Yield the groups of guns that are worth considering for one attack on the target."""
        heavy = [gun for gun in able if gun.weapon != "ap"]
        yield from ([gun] for gun in {gun.attack: gun for gun in reversed(heavy)}.values())
        for count in range(2, len(heavy) + 1) if not mark.wear else ():
            if self._odds(heavy[: count - 1], mark) == AUTOMATIC:
                break
            yield heavy[:count]
        yield from self._strafing(able, mark)

    def _strafing(self, able: list[Gun], mark: BotTarget) -> Iterator[list[Gun]]:
        """Yield the AP guns to fire at the target, if any can."""
        strafing = [gun for gun in able if gun.weapon == "ap" and self._may_strafe(gun, mark)]
        # Only one AP attack is allowed (7.051), so use a fair share of the guns, up to a sure kill.
        if strafing:
            rivals = sum(m.left > 0 and not m.tried and strafing[0] in guns for m, guns in self.able.items())
            share = max(len(strafing) // max(rivals, 1), ceil(mark.defense))
            yield strafing[: min(share, max(1, ceil(5 * mark.defense)))]

    def _may_strafe(self, gun: Gun, mark: BotTarget) -> bool:
        """Whether the AP gun may attack the target's hex, given the AP attacks already made there."""
        if "moriya-flamethrowers" in self.view.scenario.options:  # one attack among all Ogres (Moriya V)
            return all(hex != mark.hex for _, hex in self.strafed)
        return (gun.unit, mark.hex) not in self.strafed

    def _fallback(self, guns: list[Gun], mark: BotTarget) -> str:
        """Return an `else` clause with a second target, if an earlier order may have destroyed the first."""
        if not mark.tried or guns[0].weapon == "ap":
            return ""
        others = [
            other
            for other, able in self.able.items()
            if other is not mark and all(gun in able for gun in guns) and self._promise(guns, other) > 0
            if not self._outright(guns, other)
        ]
        return f" else {max(others, key=lambda other: self._promise(guns, other)).name}" if others else ""

    def _commit(self, guns: list[Gun], mark: BotTarget) -> None:
        """Record a chosen attack: use up its guns, and reduce what is expected to be left of the target."""
        share = self._share(guns, mark)
        if mark.unit and mark.unit.sp:
            mark.left = max(0, mark.left - share)
        elif not mark.wear and self._odds(guns, mark) == AUTOMATIC:
            mark.left = max(0, mark.left - 1)
        else:  # some of the target is always left, so spare guns still get an order with a fallback
            mark.left -= min(share * min(mark.left, 1), 0.9 * mark.left)
        mark.tried = True
        if mark.site and self._outright(guns, mark):
            self._cut(mark.site)
        for gun in guns:
            for able in self.able.values():
                if gun in able:
                    able.remove(gun)
            self.fired.add(gun.unit)
            if gun.weapon == "ap":
                self.strafed.add((gun.unit, mark.hex))

    def _cut(self, site: GroundObjective) -> None:
        """Cut a road, rail or bridge in the plan, and drop the targets that then need no attack.

        A bridge takes with it whatever is on its span (13.021), and one cut is enough to stop a train.
        """
        place = site.ground
        apply(self.view, TerrainChanged(place.place, "cut"))
        for mark in self.able:
            falls = place.feature == "bridge" and mark.hex == place.place
            if falls or (site.stops_train and mark.site and mark.site.stops_train):
                mark.left = 0


def firers(view: State, guns: list[Gun]) -> str:
    """Return the guns as a `fire` order names them."""
    names = []
    for (id, weapon), count in Counter((gun.unit, gun.weapon) for gun in guns).items():
        name = name_of(view, view.units[id])
        if weapon == "squad" or (weapon == "gun" and count == armament(view, view.units[id])["gun"]):
            names.append(name)
        else:
            names.append(f"{name} {weapon}" if count == 1 and weapon != "ap" else f"{name} {count} {weapon}")
    return ", ".join(names)
