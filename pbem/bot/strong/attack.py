"""Plans the Ogre's turn, scoring each path in treads by the fire that the Ogre would draw up to the CP."""

import random
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.bot.destinations import Navigator
from pbem.bot.fire import FirePlan
from pbem.bot.goals import PRIZE, Goals
from pbem.bot.ogre import OgrePath, OgrePathSearch
from pbem.bot.strong.ogre_route import Siege, ranges
from pbem.bot.targets import Gun, guns_of
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.figures import printed_defense, printed_strength
from pbem.game.units import Unit
from pbem.rules.engine.odds import chances, odds_of

MOST_NODES = 4000
"""The most paths that one turn's search may visit."""

_HEX = 1.2  # the worth, in treads, of each hex nearer to the CP
_IMPATIENCE = 0.03  # added to `_HEX` for each turn played, so that the Ogre cannot be kept circling
_LINGERING = 0.1  # the turns of fire expected even from a unit that seems to be out of the fight
_REELING = 0.85  # the share of a disabled unit's later fire that counts: it may not live to recover
_INFANTRY = 0.35  # the share of infantry's fire that counts: AP guns thin it out, and it is left behind
_RAM_TREAD = 0.7  # the cost of a tread spent on a ram, where a tread that may be shot away costs 1
_KEPT = 2  # missiles kept for the CP: they save the last and costliest turns of the run
_SLOWED = 1.0  # the worth, in treads, of a movement point, which a ram may cost
_MISSILE = 1.0  # the treads that a missile must save to be worth firing
_POINTS = 3.0  # victory points for each tread, since `FirePlan` counts in victory points
_WIN = 1000.0


class _Threat(NamedTuple):
    """The danger that one defender poses to an Ogre that stops in a given hex."""

    unit: Unit
    distance: int
    treads: float  # the treads that the defender is expected to destroy
    lesser: float  # the share of those treads that a D result on the defender saves


def attack_orders(siege: Siege, rng: random.Random) -> list[str]:
    """Return the Ogre's move and fire orders for this turn."""
    plan, ogre = siege.view, siege.ogre
    goals, outlook = Goals(plan, ogre.side), _Outlook(siege)
    search = OgrePathSearch(plan, Navigator(plan, goals), ogre, set())
    outcomes: dict[tuple[object, ...], OgrePath] = {}
    for path in islice(search.paths(OgrePath(ogre, 0, 0)), MOST_NODES):
        if path.ogre.hex in siege.to_go:
            outcomes.setdefault((path.ogre.hex, *sorted(map(repr, path.harm))), path)
    if not outcomes:
        return []
    best = max(outcomes.values(), key=lambda path: outlook.worth(path) + rng.random() / 100)
    for event in (ev.Placed(best.ogre), *best.harm):
        apply(plan, event)
    fire = FirePlan(plan, goals, {e.unit for e in best.harm if isinstance(e, ev.Disabled)}, set())
    outlook.aim(fire, best)
    return [f"move {ogre.id} {' '.join(best.words)}"] * bool(best.words) + fire.orders()


class _Outlook:
    """Scores the Ogre's paths and targets by the treads that the defenders can be expected to destroy."""

    def __init__(self, siege: Siege) -> None:
        self.siege, self.view = siege, siege.view
        view = siege.view
        self.foes = [
            (foe, view.type_of(foe), printed_strength(view, foe) / 3, ranges(view.board, foe.hex))
            for foe in view.enemies(siege.ogre.side)
            if foe.hex and printed_strength(view, foe)
        ]
        guns = guns_of(view, replace(siege.ogre, hex=siege.post))  # it may not be on the map yet
        self.guns = sorted((gun for gun in guns if gun.weapon != "ap"), key=lambda gun: gun.range)
        _keep_missiles(self.guns)
        self.ap = [gun for gun in guns if gun.weapon == "ap"]
        self.longest = max((gun.range for gun in guns), default=0)
        self._threats: dict[Hex, list[_Threat]] = {}
        self._chances: dict[tuple[int, int], tuple[float, float]] = {}

    def worth(self, path: OgrePath) -> float:
        siege, hex = self.siege, path.ogre.hex or ""
        threats = self.threats(hex)
        if siege.to_post[hex] <= self.longest or siege.post in path.words:
            return _WIN + path.ogre.treads + siege.to_go[hex]
        left = {threat.unit.id: _spared(threat, path.harm) for threat in threats}
        price = self._shooting([t for t in threats if t.distance <= self.longest and left[t.unit.id]], left)
        fire = sum(threat.treads * left[threat.unit.id] for threat in threats)
        pace = _HEX + _IMPATIENCE * self.view.turn
        speed = siege.speed(path.ogre.treads)
        return _RAM_TREAD * path.ogre.treads + _SLOWED * speed - fire - price - pace * siege.to_go[hex]

    def aim(self, fire: FirePlan, path: OgrePath) -> None:
        """Revalue each target in the fire plan by the treads that it threatens."""
        threats = {threat.unit.id: threat for threat in self.threats(path.ogre.hex or "")}
        for mark, able in fire.able.items():
            if mark.unit and (threat := threats.get(mark.unit.id)):
                if not self.view.type_of(mark.unit).howitzer:
                    _keep_missiles(able)
                mark.worth = _POINTS * threat.treads * _spared(threat, path.harm)
                mark.lesser = mark.lesser if mark.unit.squads or mark.unit.disabled else threat.lesser
            elif mark.hex == self.siege.post:
                mark.worth = PRIZE * _WIN

    def threats(self, hex: Hex) -> list[_Threat]:
        if hex not in self._threats:
            stops = [hex, *self.siege.course(hex, self.siege.ogre.treads)[:-1]]
            found = self._threats[hex] = []
            for foe, kind, bite, away in self.foes:
                ready = late = _LINGERING
                radius, ordered_step = kind.move + kind.range, kind.move + kind.second_move
                for turn, stop in enumerate(stops):
                    ready += away[stop] <= radius
                    late += turn > 0 and away[stop] <= radius - ordered_step
                    radius += ordered_step
                disabling = 1 if foe.disabled else 1 - _REELING * late / ready
                lesser = 1 / foe.squads if foe.squads else disabling
                treads = bite * ready * (_INFANTRY if foe.squads else 1)
                found.append(_Threat(foe, away[hex], treads, lesser))
        return self._threats[hex]

    def _shooting(self, near: list[_Threat], left: dict[str, float]) -> float:
        """Reduce each threat's share in `left` by the Ogre's best shots, and return the missiles' price."""
        spare = len(self.ap)
        soft = [t for t in near if t.unit.squads and self.ap and t.distance <= self.ap[0].range]
        for threat in sorted(soft, key=lambda threat: -threat.treads / threat.unit.squads):
            used = min(spare, threat.unit.squads * (2 if len(soft) == 1 else 1))
            left[threat.unit.id] *= 1 - self._share(used, threat)
            spare -= used
        price = 0.0
        for gun in self.guns:
            cost = _MISSILE * (gun.weapon == "missile")
            if target := self._target(gun, near, left, cost):
                left[target.unit.id] *= 1 - self._share(gun.attack, target)
                price += cost
        return price

    def _target(self, gun: Gun, near: list[_Threat], left: dict[str, float], least: float) -> _Threat | None:
        best = None
        for threat in near:
            if threat.distance <= gun.range:
                gain = threat.treads * self._share(gun.attack, threat) * left[threat.unit.id]
                if gain > least:
                    best, least = threat, gain
        return best

    def _share(self, attack: int, threat: _Threat) -> float:
        key = (attack, printed_defense(self.view, threat.unit))
        if key not in self._chances:
            self._chances[key] = chances(self.view, odds) if (odds := odds_of(*key)) else (0, 0)
        kill, harm = self._chances[key]
        return kill + harm * threat.lesser


def _keep_missiles(guns: list[Gun]) -> None:
    """Remove from `guns` the missiles that are kept for the CP."""
    for missile in [gun for gun in guns if gun.weapon == "missile"][:_KEPT]:
        guns.remove(missile)


def _spared(threat: _Threat, harm: tuple[ev.Event, ...]) -> float:
    """Return the share of the threat that survives a path's rams."""
    left = 1.0
    for event in harm:
        if isinstance(event, ev.Destroyed) and event.unit == threat.unit.id:
            return 0
        if isinstance(event, ev.SquadsLost) and event.unit == threat.unit.id:
            left -= 1 / threat.unit.squads
        elif isinstance(event, ev.Disabled) and event.unit == threat.unit.id:
            left *= (1 - threat.lesser) / 2  # a rammed unit is as likely destroyed as disabled (6.02)
    return left
