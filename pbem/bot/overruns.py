"""Plans the overruns that are clearly favourable. The attackers can still fire afterwards (4.02)."""

from pbem.board.hexes import Hex
from pbem.bot.destinations import Navigator
from pbem.bot.distances import walk
from pbem.bot.movement import can_move
from pbem.game import ground
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.attack import MISSILES
from pbem.rules.engine.odds import chances, odds_of
from pbem.rules.movement.overrun_fire import overrun_strength, targets_among, weapons_of
from pbem.rules.movement.routes import affordable, allowance, routes
from pbem.rules.movement.stacking import has_room

_MOST_ATTACKERS = 3
_ODDS = 2  # the least ratio of attack strength to defense, so as to finish in a round or two
_BARGAIN = 3  # the points to be won for each point that the defenders' first round is expected to take
_OGRE_LOSS = 0.5  # the points that an Ogre is expected to lose for each point of strength fired at it


def overrun_orders(navigator: Navigator, done: set[str], beaten: set[str]) -> list[str]:
    """Return the overrun orders and the moves that lead to them, and apply the moves to the plan.

    The attackers' ids are added to `done`, and the defenders' to `beaten`.
    """
    plan, goals, orders = navigator.view, navigator.goals, []
    free = [
        unit
        for unit in plan.force(goals.side)
        if unit.hex and can_move(plan, unit) and not plan.riders(unit)
        if (heading := navigator.heading(unit)) and not heading.exits
    ]
    for hex in dict.fromkeys(foe.hex for foe in sorted(goals.foes(), key=goals.worth, reverse=True)):
        if hex and (party := _party(navigator, hex, [unit for unit in free if unit.id not in done])):
            for name, path in party.items():
                orders += [f"move {name} {' '.join(path[:-1])}"] * (len(path) > 1)
                walk(plan, name, path)
            orders.append(f"overrun {hex} with {', '.join(party)}")
            done.update(party)
            beaten.update(foe.id for foe in plan.enemies_at(hex, goals.side))
    return orders


def _party(navigator: Navigator, hex: Hex, free: list[Unit]) -> dict[str, tuple[Hex, ...]]:
    """Return the fewest units that can take the hex cheaply, each with its path into it. May be empty."""
    plan, goals = navigator.view, navigator.goals
    foes = plan.enemies_at(hex, goals.side)
    if plan.board.terrain[hex] == "water" or any(plan.type_of(f).kind in ("ogre", "unknown") for f in foes):
        return {}
    near = [
        unit
        for unit in free
        if 0 < plan.board.distance(unit.hex or hex, hex) <= allowance(plan, unit, False)
        if has_room(plan, unit, hex) and not ground.in_water(plan, unit)
        if (heading := navigator.heading(unit)) and heading.cost(hex) <= heading.cost(unit.hex)
    ]
    if not near or plan.friends_at(hex, goals.side):
        return {}
    gain = sum(map(goals.worth, foes))
    needed = _ODDS * sum(target.defense for target in targets_among(plan, foes, cover=True))
    near = [unit for unit in near if _BARGAIN * _loss(plan, unit, foes) <= gain]
    strengths = {unit.id: _strength(plan, unit, foes) for unit in near}
    if sum(sorted(strengths.values())[-_MOST_ATTACKERS:]) < needed:
        return {}
    party: dict[str, tuple[Hex, ...]] = {}
    for unit in sorted(near, key=lambda unit: -strengths[unit.id]):
        if strengths[unit.id] and len(party) < _MOST_ATTACKERS and (path := _path(plan, unit, hex)):
            party[unit.id] = path
            if sum(map(strengths.__getitem__, party)) >= needed:
                return party
    return {}


def _strength(plan: State, unit: Unit, foes: list[Unit]) -> float:
    spared = MISSILES if all(foe.squads for foe in foes) else (*MISSILES, "ap")
    guns = sum(
        overrun_strength(plan, shot, foes[0]) for shot in weapons_of(plan, unit) if shot.weapon not in spared
    )
    rams = plan.type_of(unit).kind == "ogre" and len(foes) == 1 and not (foes[0].squads or foes[0].sp)
    return guns + 100 * rams  # a ram is sure to destroy the lone defender (8.052)


def _loss(plan: State, unit: Unit, foes: list[Unit]) -> float:
    """Return the points that the unit is expected to lose if all the defenders fire at it.

    In an overrun, a D result also destroys (7.112).
    """
    strength = sum(overrun_strength(plan, shot, unit) for foe in foes for shot in weapons_of(plan, foe))
    if plan.type_of(unit).kind == "ogre":
        return _OGRE_LOSS * strength
    odds = odds_of(strength, plan.type_of(unit).defense * (unit.squads or 1))
    return sum(chances(plan, odds)) * damage.worth(plan, unit) if odds else 0


def _path(plan: State, unit: Unit, hex: Hex) -> tuple[Hex, ...]:
    points = allowance(plan, unit, False)
    for route in routes(plan, unit, points, goal=hex):
        if route.path[-1:] == (hex,) and not route.risky and affordable(points, unit, route):
            return route.path
    return ()
