"""Infantry on vehicles (5.11), and cargo on the train (9.07)."""

from pbem.game.events import Dismounted, Halted, Mounted
from pbem.game.state import State
from pbem.game.trains import cargo_room, halves, train_id
from pbem.game.units import COUNTER_SQUADS, Unit
from pbem.orders.model import Dismount, Mount
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import active_unit, own_unit
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.train import hexes_run
from pbem.text import counted, with_article


def mount(play: Play, order: Mount) -> None:
    """Carry out a `mount` line."""
    state, unit = play.state, active_unit(play, order.unit, "mount")
    carrier = own_unit(play, order.carrier)
    if " " not in order.carrier:
        carrier = _with_room(play, unit, carrier)
    kind = state.type_of(carrier)
    train = kind.kind == "train"
    if not unit.squads and not (
        train and unit.hex is None and state.type_of(unit).kind in ("armor", "transport")
    ):
        raise Illegal(
            "5.111", f"Only infantry can ride, and {unit.id} is {with_article(state.type_of(unit).name)}."
        )
    if not kind.carries or (train and carrier.weapons["gun"]):
        raise Illegal(
            "5.111", f"Infantry cannot ride {carrier.id}: only a HVY, LT, SHVY, GEVPC, TRUCK or HT."
        )
    if unit.riding or unit.activity.handled:
        raise Illegal("5.113", f"{unit.id} {'is riding already' if unit.riding else 'dismounted this turn'}.")
    if carrier.fate or carrier.hex != unit.hex or unit.activity.spent or carrier.activity.spent:
        advice = "Both must begin the turn in one hex, with `mount` written above their moves."
        if not (play.unsure(unit.id, "place") or play.unsure(carrier.id, "place")):
            raise Illegal("5.113", f"{unit.id} cannot mount {carrier.id}. {advice}")
    if train and carrier.hex and carrier.speed:
        raise Illegal("9.07", f"{train_id(carrier)} must be standing still to take anyone aboard.")
    room = room_on(play, carrier)
    if room < bulk(state, unit) and not any(
        play.unsure(one.id, "health") for one in (unit, *state.riders(carrier))
    ):
        raise _no_room(state, unit, carrier, max(room, 0))
    reveal(play, [unit, carrier])
    play.emit(Mounted(unit.id, carrier.id))


@hook
def bulk(state: State, unit: Unit) -> float:
    """Return the room that the unit takes on a carrier, in squads."""
    return cargo_room(state.type_of(unit), unit.squads)


def room_on(play: Play, carrier: Unit) -> float:
    """Return the room that is left on a carrier, in squads."""
    state = play.state
    return state.type_of(carrier).carries - sum(bulk(state, rider) for rider in state.riders(carrier))


def _no_room(state: State, unit: Unit, carrier: Unit, room: float) -> Illegal:
    if unit.squads:
        advice = f" To mount part of it, first write: split {unit.id} {int(room)}" if room >= 1 else ""
        return Illegal("5.111", f"{carrier.id} has room for {counted(int(room), 'more squad')}.{advice}")
    left = counted(2 * room // COUNTER_SQUADS / 2, "more armor unit")
    takes = f"{unit.id} counts as {bulk(state, unit) / COUNTER_SQUADS:g} (9.07)"
    return Illegal("5.111", f"{carrier.id} has room for {left}, and {takes}.")


def _with_room(play: Play, unit: Unit, carrier: Unit) -> Unit:
    """If the carrier is a train, return its half that is in the unit's hex and has room; else the carrier."""
    here = (half for half in halves(play.state, carrier) if half.hex == unit.hex)
    return next((half for half in here if room_on(play, half) >= bulk(play.state, unit)), carrier)


def dismount(play: Play, order: Dismount) -> None:
    """Carry out a `dismount` line."""
    state, unit = play.state, own_unit(play, order.unit)
    play.unsure(unit.id, "health")
    if unit.riding is None or unit.fate:
        raise Illegal("5.113", f"{unit.id} is not riding anything.")
    if unit.activity.handled:
        raise Illegal("5.113", f"{unit.id} cannot mount and dismount in one turn.")
    carrier = play.unit(unit.riding)
    play.unsure(carrier.id, "health", "place")
    train = state.type_of(carrier).kind == "train"
    if train:
        _check_unloading(play, unit, carrier)
    reveal(play, [unit])
    play.moved_by[unit.id] = order
    play.emit(Dismounted(unit.id, carrier.id, may_move=(train and bool(unit.squads)) or unit.hex is None))
    for half in halves(state, carrier) if train and not unit.squads and unit.hex else ():
        if not half.activity.halted:
            play.emit(Halted(half.id, "9.07"))


def _check_unloading(play: Play, unit: Unit, half: Unit) -> None:
    name = train_id(half)
    if hexes_run(play.state, half):
        raise Illegal("9.07", f"Units leave {name} at the start of the turn. Put this line above its move.")
    if not unit.squads and half.speed:
        raise Illegal("9.07", f"{name} must be standing still, at 0/1, for a vehicle to leave it.")
    if not unit.squads and half.activity.handled:
        raise Illegal("9.07", "Only one vehicle a turn may leave each half of the train.")
