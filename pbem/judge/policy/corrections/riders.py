"""Corrections to who rides what: `mount INF1 on TRAIN1 rear` and `dismount INF1`."""

from collections.abc import Iterator

from pbem.errors import InputError
from pbem.game.events import RiderAmended
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.judge.policy.corrections import trains, units
from pbem.judge.policy.corrections.editor import PositionEditor
from pbem.rules.engine.play import Play
from pbem.rules.movement.riding import bulk, room_on


def mount(editor: PositionEditor, unit: Unit, name: str, half: str) -> None:
    """Put a unit on a carrier, wherever the unit was. This also brings back a lost unit."""
    state, carrier = editor.state, editor.unit(name)
    if is_train := editor.is_train(carrier):
        meant = trains.named(editor, carrier, half)[0]
        carrier = min(
            meant, key=lambda one: (not one.hex, _room(state, one) < bulk(state, unit), one.hex != unit.hex)
        )
    kind = state.type_of(unit).kind
    if not state.type_of(carrier).carries or (is_train and carrier.weapons["gun"]):
        raise InputError(f"{carrier.id} can carry nothing (5.111, 9.031).")
    if kind != "infantry" and not (is_train and kind in ("armor", "transport")):
        raise InputError(
            f"{unit.id} cannot ride {carrier.id}. Infantry can ride, and vehicles on a train (9.07)."
        )
    if unit.side != carrier.side:
        raise InputError(f"{unit.id} and {carrier.id} are of different sides.")
    if not carrier.hex:
        raise InputError(f"{carrier.id} is not on the map. Move it to a hex first.")
    if unit.riding == carrier.id:
        raise InputError(f"{unit.id} is riding {carrier.id} already.")
    if carrier.riding or state.riders(unit):
        raise InputError(f"{carrier.id if carrier.riding else unit.id} cannot both ride and carry.")
    if unit.hidden != carrier.hidden:
        raise InputError(
            f"Only one of {unit.id} and {carrier.id} is face down, and riding would give it away."
        )
    if unit.hex != carrier.hex:
        units.put(editor, unit, carrier.hex)
    editor.emit_about(unit, RiderAmended(unit.id, carrier.id))
    editor.placed.append(carrier.id)


def dismount(editor: PositionEditor, unit: Unit) -> None:
    if not unit.riding or unit.fate:
        raise InputError(f"{unit.id} is not riding anything.")
    editor.emit_about(unit, RiderAmended(unit.id))
    editor.placed.append(unit.id)


def _room(state: State, carrier: Unit) -> float:
    return room_on(Play(state, carrier.side, None), carrier)


def faults(editor: PositionEditor) -> Iterator[str]:
    """Yield a fault for each carrier that has been given more riders than it has room for."""
    state, before = editor.state, editor.before.units
    boarded = (
        one for one in state.units.values() if one.id not in before or one.riding != before[one.id].riding
    )
    for id in dict.fromkeys(unit.riding for unit in boarded if unit.riding):
        if _room(state, state.units[id]) < 0:
            yield f"{id} has no room for all its riders (5.111, 9.07)."
