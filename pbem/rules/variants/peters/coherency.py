"""Coherency: a vehicle that recovers from being disabled must rejoin its group at full speed."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import MarkerSet, OptionApplied
from pbem.game.state import State
from pbem.game.units import Activity, Unit, id_order
from pbem.orders.model import Special
from pbem.rules.engine.names import on_map, own_unit
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.move import take_step
from pbem.rules.movement.routes import Route, reach
from pbem.rules.movement.stacking import has_room
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.turn import sequence
from pbem.rules.variants.peters.recovery import try_to_recover
from pbem.rules.variants.peters.size import is_vehicle
from pbem.text import counted, listed

OPTION = "peters-coherency"


def _group(state: State, unit_id: str) -> tuple[str, ...]:
    members = state.markers.get(f"group of {unit_id}")
    return members if isinstance(members, tuple) else (unit_id,)


@verb("group", OPTION, None, first=True)
def _form_group(play: Play, order: Special) -> None:
    """Carry out `group HVY1, HVY2`. No unit leaves a group, so naming a member adds to that group."""
    named = {own_unit(play, word).id for word in order.words if word not in ("AND", "WITH")}
    if len(named) < 2:
        raise Illegal(OPTION, "A group needs two units or more, as in: group HVY1, HVY2")
    members = tuple(sorted({id for name in named for id in _group(play.state, name)}, key=id_order))
    play.emit_secret(play.side, OptionApplied(OPTION, f"{listed(members)} form a group."))
    for id in members:
        play.emit_secret(play.side, MarkerSet(f"group of {id}", members))


def _straggling(unit: Unit) -> str:
    """Return the key of the marker which says that the unit must rejoin its group."""
    return f"{unit.id} is a straggler"


def _mates(state: State, unit: Unit) -> list[Unit]:
    """Return the other members of the unit's group that are on the map and not disabled."""
    members = (state.units.get(id) for id in _group(state, unit.id) if id != unit.id)
    return [mate for mate in members if mate and mate.hex and not mate.disabled]


def _gap(state: State, hex: Hex, mates: list[Unit]) -> int:
    """Return the distance from the hex to the nearest of `mates`: at least 1, and 1 if there are none."""
    return max(1, min((state.board.distance(hex, on_map(mate)) for mate in mates), default=1))


def _note_recovery(play: Play, before: Unit) -> None:
    """If the vehicle has just recovered, mark it as having to rejoin its group."""
    state, unit = play.state, play.unit(before.id)
    if unit.hex and not unit.disabled and is_vehicle(state, unit):
        play.emit_secret(unit.side, MarkerSet(_straggling(unit), 1))
        if _gap(state, unit.hex, mates := _mates(state, unit)) > 1:
            text = f"{unit.id} must now rejoin {listed((mate.id for mate in mates), 'or')} at full speed."
            play.emit_secret(unit.side, OptionApplied(OPTION, text))


@sequence.recover.modify(OPTION)
def _recover(rule: Callable[[Play, str], None], play: Play, side: str) -> None:
    disabled = [unit for unit in play.state.force(side) if unit.disabled]
    rule(play, side)
    for unit in disabled:
        _note_recovery(play, unit)


@try_to_recover.modify(OPTION)
def _try_to_recover(rule: Callable[[Play, Unit, int], None], play: Play, unit: Unit, needs: int) -> None:
    rule(play, unit, needs)
    _note_recovery(play, unit)


@sequence.end_phase.modify(OPTION)
def _end_phase(rule: Callable[[Play], None], play: Play) -> None:
    for id in [unit.id for unit in play.state.force(play.side) if _straggling(unit) in play.state.markers]:
        if play.state.phase != "fire" and play.unit(id).hex and not play.unit(id).disabled:
            _rejoin(play, play.unit(id))
    rule(play)


def _rejoin(play: Play, unit: Unit) -> None:
    """Check a recovered vehicle's move towards its group, or make the move if it had no order.

    This runs after the whole group has moved.
    """
    state, mates = play.state, _mates(play.state, unit)
    path, order = (*unit.activity.trail, on_map(unit)), play.moved_by.get(unit.id)
    if any(play.in_doubt(one.id, "place", "health") for one in (unit, *mates)):
        play.doubt(unit.id, *(() if order else ("place",)))
        return
    if not _with_group(play, unit, path):
        if order and play.checking:
            if fault := _too_slow(state, unit, path, mates):
                play.fail(fault, order)
        elif not order and state.phase == "movement":
            _go(play, unit, _best_route(state, unit, mates))
    if (moved := play.unit(unit.id)).hex and _with_group(play, moved, (*path, moved.hex)):
        play.emit_secret(play.side, MarkerSet(_straggling(unit)))


def _with_group(play: Play, unit: Unit, path: tuple[Hex, ...]) -> bool:
    """Whether the unit began next to its group, or has been next to it anywhere along `path`."""
    began = _mates(play.start, unit)
    if began and _gap(play.state, path[0], began) == 1:
        return True
    return any(_gap(play.state, hex, _mates(play.state, unit)) == 1 for hex in path)


def _best_route(state: State, unit: Unit, mates: list[Unit]) -> Route:
    """The safe path that ends nearest the group."""
    ends = {hex: route for hex, route in reach(state, unit).items() if has_room(state, unit, hex)}
    best = min(ends, key=lambda hex: (_gap(state, hex, mates), ends[hex].cost, hex), default=None)
    return ends[best] if best else Route(0, ())


def _too_slow(state: State, unit: Unit, path: tuple[Hex, ...], mates: list[Unit]) -> Illegal | None:
    """Return the refusal of a move that ends farther from the group than it could have, or else None.

    A GEV's second move need only end no farther from the group than it began.
    """
    fresh = replace(unit, hex=path[0], activity=Activity())
    best = (path[0], *(_best_route(state, fresh, mates).path if state.phase == "movement" else ()))[-1]
    gap = _gap(state, path[-1], mates)
    if gap <= _gap(state, best, mates):
        return None
    group = listed((mate.id for mate in mates), "or")
    short = f"This move leaves it {counted(gap, 'hex', 'hexes')} away"
    advice = "Leave out its second move." if best == path[0] else f"Write: move {unit.id} to {best}"
    advice = "Leave it where it is." if best == path[0] and state.phase == "movement" else advice
    return Illegal(
        OPTION, f"{unit.id} has recovered, and must rejoin {group} at full speed. {short}. {advice}"
    )


def _go(play: Play, unit: Unit, route: Route) -> None:
    """Move a vehicle that had no order along the route to its group."""
    if route.path:
        play.note(f"{unit.id} has no order, so it makes for its group by {' '.join(route.path)}.")
        play.emit_secret(play.side, OptionApplied(OPTION, f"{unit.id} makes for its group."))
    try:
        for hex in route.path:
            take_step(play, unit.id, OrderedStep(hex))
    except Illegal as fault:  # a mine or reaction fire has stopped it, or it has lost its orders
        if not play.checking:
            play.fail(fault, None)
    play.settle()
