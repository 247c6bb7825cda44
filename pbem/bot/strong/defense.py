"""Plans the defense's turn: wait ahead of the Ogre and just beyond its guns, then strike together."""

import random

from pbem.board.hexes import Hex
from pbem.bot.distances import walk
from pbem.bot.fire import FirePlan
from pbem.bot.goals import Goals
from pbem.bot.movement import can_move
from pbem.bot.strong.ogre_parts import part_worths
from pbem.bot.strong.ogre_route import Siege, ranges
from pbem.game.apply import apply
from pbem.game.events import PhaseBegan
from pbem.game.figures import armament, printed_strength
from pbem.game.units import Unit
from pbem.rules.movement.routes import reach
from pbem.rules.movement.stacking import has_room

# A hex is scored in turns of fire that the unit would get from there.
_FADING = 0.8  # the weight of each turn's fire, relative to the turn before
_LIFE = 2.5  # turns of fire that are lost with a unit
_KILLS = 0.15  # units that the Ogre destroys in a turn, for each point of its guns
_DETOUR = 0.4  # the share of the danger that counts if the Ogre must leave its course to hit the hex
_RAMMED = 0.15  # the penalty for standing on the Ogre's course
_HOMING = 0.03  # the penalty for each hex of distance from where the Ogre will be


def defense_orders(siege: Siege, side: str, rng: random.Random) -> list[str]:
    """Return the defense's moves, fire orders and second moves for this turn."""
    plan = siege.view
    stations = _Stations(siege, side, rng)
    orders = stations.moves(second=False)
    fire = FirePlan(plan, Goals(plan, side), set(), set())
    worths = part_worths(
        siege, max((sum(gun.attack for gun in guns) for guns in fire.able.values()), default=0)
    )
    for mark in fire.able:
        mark.worth = worths[mark.name.rpartition(" ")[2]]
    orders += fire.orders()
    apply(plan, PhaseBegan("second movement"))
    return orders + stations.moves(second=True)


class _Stations:
    """Chooses the hex to which each defender moves, given the Ogre's expected course."""

    def __init__(self, siege: Siege, side: str, rng: random.Random) -> None:
        self.plan, self.side, self.rng = siege.view, side, rng
        plan, ogre, hex = siege.view, siege.ogre, siege.ogre.hex or ""
        self.now = ranges(plan.board, hex)
        self.later = [ranges(plan.board, stop) for stop in siege.course(hex, ogre.treads)]
        self.speed = siege.speed(ogre.treads)
        arms = armament(plan, ogre)
        self.guns = [(siege.weapons[name], n, name == "ap") for name, n in arms.items() if name != "missile"]
        self.strikers = sum(self._can_strike(unit) for unit in plan.force(side))

    def moves(self, second: bool) -> list[str]:
        plan, orders = self.plan, []
        movers = [unit for unit in plan.force(self.side) if unit.hex and can_move(plan, unit, second)]
        # Those with the fewest hexes to fire from choose first.
        movers.sort(key=lambda unit: (plan.type_of(unit).range, self.now[unit.hex or ""]))
        for unit in movers:
            routes = reach(plan, unit, second)
            worths = {hex: self._worth(unit, hex, second) + self.rng.random() / 1000 for hex in routes}
            ranked = sorted(worths, key=worths.__getitem__, reverse=True)
            end = next(hex for hex in ranked if hex == unit.hex or has_room(plan, unit, hex))
            if path := routes[end].path:
                walk(plan, unit.id, path)
                orders.append(" ".join(("second move" if second else "move", unit.id, *path)))
        return orders

    def _can_strike(self, unit: Unit) -> bool:
        kind = self.plan.type_of(unit)
        near = unit.hex and self.now[unit.hex] <= kind.move + kind.range
        return bool(near and not unit.disabled and printed_strength(self.plan, unit))

    def _worth(self, unit: Unit, hex: Hex, second: bool) -> float:
        kind = self.plan.type_of(unit)
        spare = 0 if second else kind.second_move
        worth = float(not second and self.now[hex] <= kind.range)
        weight, radius = 1.0, spare + kind.range
        for away in self.later[:-1]:
            weight, radius = weight * _FADING, radius + kind.move
            # The Ogre may stray, so a hex to spare is worth something.
            worth += weight * min(max((radius - away[hex] + 1.5) / 2.5, 0), 1)
            radius += kind.second_move
        meeting = self.later[min(1, len(self.later) - 1)]
        life = min(_LIFE, 0.7 * (len(self.later) - 1))  # near the end, a unit is not worth saving
        rammed = self.now[hex] + self.later[0][hex] + 2 * spare <= self.speed
        return worth - _RAMMED * rammed - life * self._danger(unit, hex, spare) - _HOMING * meeting[hex]

    def _danger(self, unit: Unit, hex: Hex, spare: int) -> float:
        """Estimate the chance of losing the unit in this hex. Units that strike together share the risk."""
        now, then = self.now[hex] + spare, self.later[0][hex] + spare
        fire = 0.0
        for gun, count, soft_only in self.guns:
            if (unit.squads or not soft_only) and now <= self.speed + gun.range:
                fire += gun.attack * count * (1 if then <= gun.range else _DETOUR)
        company = max(self.strikers, 2)
        return min(_KILLS * fire / company, 0.8)
