"""Assigns the strong player's guns to targets, with further targets in case the first has fallen."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from math import ceil

from pbem.bot.fire import FirePlan, firers
from pbem.bot.strong.aims import Aims
from pbem.bot.strong.ogre_parts import part_worths
from pbem.bot.strong.trains import own_track
from pbem.bot.targets import BotTarget, Gun, site_mark, targets_on
from pbem.game.figures import printed_defense
from pbem.game.units import Unit
from pbem.rules.combat.attack import MISSILES
from pbem.rules.engine.odds import chances

_DISABLED = 0.56  # what a D is worth, as a share of a kill: it cannot fire, and a second D kills
_SILENT = 0.8  # the share of its worth that a disabled unit keeps, since it has no shot to lose
_SPILL = 0.12  # the share of the rest of a stack that spillover fire is expected to cost (7.12)
_MISSILE = 1.5  # what a missile must gain to be worth firing
_KEPT_MISSILE = 7.6  # and one that is kept for the prize: about what a howitzer is worth
_SPARE_MISSILES = 2  # kept for the prize beyond those that it needs, since some are shot away
_OWN_TRACK = 0.3  # the share of its worth that a target keeps if a miss could cut our track
_STUNNED = 1.3  # a D silences a unit, though it counts for only part of a kill
_FALLBACKS = 2


def appraise(aims: Aims, marks: list[BotTarget]) -> None:
    """Give each target the worth that the strong player sees in it."""
    view, parts = aims.view, {}
    scars = "terrain-damage" in view.scenario.options
    track = own_track(view, aims.side) if scars else ()
    for mark in marks:
        if not (foe := mark.unit):
            continue
        if view.type_of(foe).kind == "ogre":
            if foe.id not in parts:
                parts[foe.id] = part_worths(aims, foe)
            mark.worth = parts[foe.id].get(mark.name.rpartition(" ")[2], mark.worth)
            continue
        if foe.disabled:
            mark.worth *= _SILENT
        elif mark.lesser and not foe.squads:
            mark.lesser = _DISABLED
        if view.scenario.rules == "gev" and not foe.sp:
            others = (other for other in view.enemies_at(mark.hex, aims.side) if other.id != foe.id)
            mark.worth += _SPILL * sum(min(aims.worth(u), 15) for u in others if not (u.sp or u.treads))
        if mark.hex in track:
            mark.worth *= _OWN_TRACK


def all_targets(aims: Aims) -> list[BotTarget]:
    """Return everything that the side could attack, appraised."""
    marks = [mark for foe in aims.foes() for mark in targets_on(aims.view, aims, foe)]
    appraise(aims, marks)
    return [*marks, *map(site_mark, aims.own.navigator.sites)]


def spare_missiles(aims: Aims, ogre: Unit) -> float:
    """Return how many missiles the Ogre can fire now, and still have enough for its prize."""
    held = ogre.weapons.get("missile", 0)
    objective = aims.own.objective(ogre)
    if not (objective and (prize := objective.prize)) or aims.by_points:
        return held
    attack = aims.view.scenario.tables.weapons["missile"].attack or 1
    needed = ceil(prize.sp / (2 * attack)) if prize.sp else printed_defense(aims.view, prize) // 2
    return held - needed - _SPARE_MISSILES


def missile_price(gun: Gun, spare: float) -> float:
    """Return what a shot must gain, if its Ogre has this many missiles to spare."""
    if gun.weapon == "missile":
        return _MISSILE if spare >= 1 else _KEPT_MISSILE
    return _MISSILE / 2 * (gun.weapon == "rack")


class Volleys(FirePlan):
    """One fire phase's attacks."""

    def __init__(self, aims: Aims, shaken: set[str], beaten: set[str]) -> None:
        super().__init__(aims.view, aims, shaken, beaten)
        self.aims = aims
        appraise(aims, list(self.able))
        choices = Counter(gun for guns in self.able.values() for gun in dict.fromkeys(guns))
        for guns in self.able.values():  # a gun with few targets is used first, and a missile last
            guns.sort(key=lambda gun: (gun.weapon in MISSILES, choices[gun]))
        ogres = (unit for unit in aims.view.force(aims.side) if unit.weapons.get("missile"))
        self._spare = {ogre.id: spare_missiles(aims, ogre) for ogre in ogres}
        self._gone = {mark: 0.5 * mark.tried for mark in self.able}  # the chance that it has fallen
        self._before = {mark: mark.left for mark in self.able}

    def next_order(self) -> list[str]:
        """Return just the first of the orders, or none, for a player who will see its result."""
        attacks = {mark: attack for mark in self.able if (attack := self._best(mark))}
        mark = max(attacks, key=lambda mark: attacks[mark].bargain, default=None)
        if mark is None or mark.wear:
            return self.orders()[:1]
        return [f"fire {firers(self.view, attacks[mark].guns)} at {mark.name}"]

    def survival(self) -> dict[str, float]:
        """Return, by each target's name, the chance that the orders leave it able to fire."""
        return {m.name: (m.left / left) ** (_STUNNED if m.lesser else 1) for m, left in self._before.items()}

    def _price(self, guns: list[Gun], mark: BotTarget) -> float:
        mobile = (gun for gun in guns if self.view.units[gun.unit].treads)  # else it has no better use
        return sum(missile_price(gun, self._spare.get(gun.unit, 0)) for gun in mobile)

    def _groups(self, able: list[Gun], mark: BotTarget) -> Iterator[list[Gun]]:
        """Yield single guns, and the fewest that reach 1-2 and 1-1. Longer odds gain less for each gun."""
        heavy = [gun for gun in able if gun.weapon != "ap"]
        yield from ([gun] for gun in {gun.attack: gun for gun in reversed(heavy)}.values())
        sums = list(accumulate(gun.attack for gun in heavy[:12]))
        for needed in (mark.defense / 2, mark.defense, 2 * mark.defense) if not mark.wear else ():
            if (count := next((n for n, total in enumerate(sums, 1) if total >= needed), 0)) > 1:
                yield heavy[:count]
        yield from self._strafing(able, mark)

    def _fallback(self, guns: list[Gun], mark: BotTarget) -> str:
        if not mark.tried or guns[0].weapon == "ap":
            return ""
        gains = {
            other: self._promise(guns, other)
            for other, able in self.able.items()
            if other is not mark and all(gun in able for gun in guns) and not self._outright(guns, other)
        }
        others = [other for other in gains if gains[other] > self._price(guns, other)]
        others.sort(key=gains.__getitem__, reverse=True)
        count = next((n for n, other in enumerate(others, 1) if not other.tried), _FALLBACKS)
        if others and not others[0].wear:
            others[0].left *= 1 - self._gone[mark] * self._share(guns, others[0])
            others[0].tried = True
        return "".join(f" else {other.name}" for other in others[: min(count, _FALLBACKS)])

    def _commit(self, guns: list[Gun], mark: BotTarget) -> None:
        if not mark.wear and (odds := self._odds(guns, mark)):
            self._gone[mark] += (1 - self._gone[mark]) * chances(self.view, odds)[0] / max(mark.left, 1) ** 2
        for gun in guns:
            if gun.weapon == "missile":
                self._spare[gun.unit] -= 1
        super()._commit(guns, mark)
