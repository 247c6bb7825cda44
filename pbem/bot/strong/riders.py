"""Mounts infantry for a long march, and sets it down when the enemy is near (5.11)."""

from pbem.bot.movement import can_move
from pbem.bot.strong.going import speed
from pbem.bot.strong.missions.errands import Missions
from pbem.game import ground
from pbem.game.apply import apply
from pbem.game.events import Dismounted
from pbem.game.figures import armament
from pbem.game.scenario.tables import UNKNOWN
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import check
from pbem.rules.engine.ids import next_id
from pbem.rules.engine.play import Play

_FAR, _NEAR = 8, 5  # hexes from an armed enemy: infantry mounts beyond one, and dismounts within the other
_MOST_MOUNTS = 20  # counters in a turn, since each is checked


def mount_orders(missions: Missions) -> list[str]:
    """Return the orders to mount idle infantry on faster vehicles in its hex, and apply them to the plan."""
    plan, side, orders = missions.view, missions.aims.side, []
    if plan.scenario.rules != "gev":  # a rider would break the stacking limit (5.021)
        return []
    walkers = [unit for unit in plan.force(side) if unit.squads and _is_idle(plan, unit)]
    for infantry in [unit for unit in walkers if not _enemy_within(plan, unit, _FAR)][:_MOST_MOUNTS]:
        for carrier in [unit for unit in plan.force(side) if unit.hex == infantry.hex]:
            kind, rider = plan.type_of(carrier), plan.units[infantry.id]
            if rider.riding or kind.inside or not kind.carries or speed(plan, carrier) <= speed(plan, rider):
                continue
            room = kind.carries - sum(one.squads for one in plan.riders(carrier))
            if (
                room < 1
                or not _is_idle(plan, carrier)
                or (carrier.gate, carrier.due) != (rider.gate, rider.due)
            ):
                continue
            part = rider.id if room >= rider.squads else next_id(Play(plan, side, None), rider.type)
            lines = [f"split {rider.id} {room} as {part}"] * (part != rider.id) + [
                f"mount {part} on {carrier.id}"
            ]
            if (checked := check(plan, side, read_sheet("\n".join([*lines, "pause"])))).accepted:
                orders += lines
                for event in checked.events:
                    apply(plan, event)
    return orders


def dismount_orders(missions: Missions) -> list[str]:
    """Return the orders to set down riders whose carrier has stalled, or is a tank about to fight."""
    plan, aims, orders = missions.view, missions.aims, []
    for rider in [unit for unit in plan.force(aims.side) if unit.riding and unit.squads and unit.hex]:
        carrier = plan.units[rider.riding or ""]
        kind = plan.type_of(carrier)
        if rider.activity.handled or kind.kind == "train" or ground.in_water(plan, carrier):
            continue
        fights = not kind.second_move and not aims.quits and _enemy_within(plan, carrier, _NEAR)
        if fights or carrier.disabled or carrier.stuck:
            apply(plan, Dismounted(rider.id, carrier.id))
            orders.append(f"dismount {rider.id}")
    return orders


def _is_idle(plan: State, unit: Unit) -> bool:
    return can_move(plan, unit) and not (unit.activity.spent or unit.activity.handled or unit.hidden)


def _enemy_within(plan: State, unit: Unit, distance: int) -> bool:
    foes = (
        foe.hex for foe in plan.enemies(unit.side) if foe.hex and (armament(plan, foe) or foe.type == UNKNOWN)
    )
    return bool(unit.hex) and any(plan.board.distance(unit.hex or hex, hex) <= distance for hex in foes)
