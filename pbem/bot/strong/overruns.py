"""Plans overruns, by playing each fight out in averages. The attackers can still fire afterwards (4.02)."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, inf, log

from pbem.board.hexes import Hex
from pbem.bot.distances import walk
from pbem.bot.movement import can_move
from pbem.bot.strong.aims import SHOT, Aims
from pbem.bot.strong.exchange import Body, Exchange, wearing
from pbem.bot.strong.going import going_of
from pbem.bot.strong.missions.errands import Missions
from pbem.bot.strong.ogre_parts import part_worths
from pbem.bot.strong.trains import own_track
from pbem.game import ground
from pbem.game.figures import printed_defense
from pbem.game.units import Unit
from pbem.rules.combat.attack import MISSILES
from pbem.rules.combat.buildings import harm_to
from pbem.rules.engine.odds import odds_of
from pbem.rules.movement.overrun_fire import overrun_strength, targets_among, weapons_of
from pbem.rules.movement.overrun_rounds import SHOTS_AT_A_BUILDING
from pbem.rules.movement.routes import allowance
from pbem.rules.movement.stacking import has_room

_MOST_ATTACKERS = 4
_MOST_HEXES = 40  # of the enemy's that are considered, the richest first
_DEADLY = log(3)  # at 1-1, one unit in three survives, since a D also destroys (7.112)
_RAM = 6  # the strength that an Ogre's ram counts for (8.052)
_ROUNDS = 4
_BY_FIRE = 0.3  # the share of the defenders that plain fire would have destroyed at no cost
_EXPOSED = 0.4  # the share of a lone unit's danger that counts, since the rest of the force follows
_MARGIN = 1.0  # what an overrun must gain


@dataclass(slots=True)
class _Fighter:
    """A vehicle, a squad or an Ogre in an overrun."""

    strength: float
    rate: float  # fire of strength `s` leaves `exp(-rate * s)` of it
    worth: float
    defense: float = 0
    left: float = 1


def overrun_orders(missions: Missions, survival: dict[str, float]) -> Iterator[list[str]]:
    """Yield the orders for each overrun that should pay, and apply its moves to the plan.

    The defenders' ids are added to `survival`, with their chance of it.
    """
    aims, plan = missions.aims, missions.view
    walls = {foe.hex for foe in aims.foes() if foe.hex}
    barred = walls | plan.mines_known_to(aims.side)
    free = [
        unit
        for unit in plan.force(aims.side)
        if unit.hex and can_move(plan, unit) and not (unit.activity.spent or unit.under or plan.riders(unit))
        if weapons_of(plan, unit) and not aims.should_withdraw(unit)
    ]
    track = own_track(plan, aims.side)
    hexes = dict.fromkeys(foe.hex for foe in sorted(aims.foes(), key=aims.worth, reverse=True) if foe.hex)
    exchange = None
    for hex in [hex for hex in hexes if hex not in track and _is_open(aims, hex)][:_MOST_HEXES]:
        paths = {u.id: path for u in free if (path := _path(aims, u, hex, barred))}
        if not paths:
            continue
        exchange = exchange or Exchange(aims, (), {})
        party, left = _party(missions, exchange, hex, [plan.units[id] for id in paths])
        orders = []
        for unit in party:
            free.remove(unit)
            orders += [f"move {unit.id} {' '.join(paths[unit.id][:-1])}"] * (len(paths[unit.id]) > 1)
            walk(plan, unit.id, paths[unit.id])
        if party:
            survival |= {foe.id: left for foe in plan.enemies_at(hex, aims.side) if not foe.sp}
            yield [*orders, f"overrun {hex} with {', '.join(unit.id for unit in party)}"]


def _is_open(aims: Aims, hex: Hex) -> bool:
    plan = aims.view
    kinds = {plan.type_of(foe).kind for foe in plan.enemies_at(hex, aims.side)}
    return not (
        plan.board.terrain[hex] == "water" or kinds & {"ogre", "unknown"} or plan.friends_at(hex, aims.side)
    )


def _path(aims: Aims, unit: Unit, hex: Hex, barred: set[Hex]) -> tuple[Hex, ...]:
    plan = aims.view
    points = allowance(plan, unit, False)
    if not unit.hex or plan.board.distance(unit.hex, hex) > points + 1 or ground.in_water(plan, unit):
        return ()
    way = going_of(plan, unit).ways(unit.hex, points, barred - {hex}).get(hex)
    return way.path if way and not way.hazard and has_room(plan, unit, hex) else ()


def _party(missions: Missions, exchange: Exchange, hex: Hex, near: list[Unit]) -> tuple[list[Unit], float]:
    """Return the attackers that gain most by the overrun, if any do, and the defenders' chance to survive."""
    aims, plan = missions.aims, missions.view
    foes = plan.enemies_at(hex, aims.side)
    near.sort(key=lambda unit: -_bargain(_fighters(aims, unit, foes[0], False)))
    best: tuple[float, list[Unit], float] = _MARGIN, [], 1
    for count in range(1, min(len(near), _MOST_ATTACKERS) + 1):
        party = near[:count]
        attackers = [one for unit in party for one in _fighters(aims, unit, foes[0], False)]
        defenders = [one for foe in foes for one in _fighters(aims, foe, party[0], True)]
        for _ in range(_ROUNDS):
            _volley(defenders, attackers)
            _volley(attackers, defenders)
        won = sum(one.worth * (1 - one.left) for one in defenders)
        won += sum(_shelling(aims, party, foe) for foe in foes if foe.sp)
        lost = sum(one.worth * (1 - one.left) for one in attackers)
        lost += sum(_aftermath(missions, exchange, unit, hex) for unit in party)
        by_fire = min(_BY_FIRE * won, SHOT * sum(map(aims.firepower, party)))
        if (gain := won - by_fire - aims.caution * lost) > best[0]:
            best = gain, party, max((one.left for one in defenders), default=1)
    return best[1:]


def _bargain(fighters: list[_Fighter]) -> float:
    """Return the strength that an attacker brings, for what a point of the defenders' fire would cost it."""
    risk = sum(one.worth * one.rate for one in fighters)
    return sum(one.strength for one in fighters) / risk if risk else inf


def _fighters(aims: Aims, unit: Unit, against: Unit, defends: bool) -> list[_Fighter]:
    plan = aims.view
    spared = MISSILES if against.squads else (*MISSILES, "ap")
    strength = sum(
        overrun_strength(plan, s, against) for s in weapons_of(plan, unit) if s.weapon not in spared
    )
    if unit.treads:
        worth = part_worths(aims, unit)["treads"] * unit.treads * 1.5
        return [_Fighter(strength + _RAM, 1 / 3 / unit.treads, worth)]
    worth, count = aims.worth(unit) if defends else aims.stake(unit), unit.squads or 1
    target = next(targets_among(plan, [unit], defends), None)
    if not target:
        return [_Fighter(strength, 0, 0)] * bool(strength)
    rate = _DEADLY / max(target.defense, 0.2)
    return [_Fighter(strength / count, rate, worth / count, target.defense) for _ in range(count)]


def _volley(firers: list[_Fighter], targets: list[_Fighter]) -> None:
    strength = sum(firer.strength for firer in firers)
    targets = [target for target in targets if odds_of(strength, target.defense)]
    for firer in firers:
        shots = max(round(firer.strength / 4), 1)
        for _ in range(shots) if targets else ():
            target = max(targets, key=lambda one: one.left * one.worth * one.rate)
            target.left *= 1 - firer.left * (1 - exp(-target.rate * firer.strength / shots))


def _shelling(aims: Aims, party: list[Unit], building: Unit) -> float:
    """Return the worth of the harm that the attackers would do to a building in the hex (11.042)."""
    plan = aims.view
    shots = tuple(s for unit in party for s in weapons_of(plan, unit) if s.weapon not in (*MISSILES, "ap"))
    harm = SHOTS_AT_A_BUILDING * harm_to(plan, shots, building, "overrun") if shots else 0
    return aims.worth(building) * min(harm / building.sp, 1)


def _aftermath(missions: Missions, exchange: Exchange, unit: Unit, hex: Hex) -> float:
    """Return what the unit should lose by ending its move in the hex, beyond what it would where it is."""
    aims, plan, mission = missions.aims, missions.view, missions.of(unit)
    assert unit.hex
    astray = max(mission[unit.hex] - mission[hex], 0)
    if unit.treads:
        return astray
    stake, rate = aims.stake(unit), wearing(printed_defense(plan, unit), 0.5)
    danger = exchange.danger(Body(hex, stake, rate, bool(unit.squads)), alone=True)
    return astray + _EXPOSED * danger / (2 if plan.type_of(unit).second_move else 1)
