"""Corrections to a unit: its hex, its figures and its status, and whether it is in the game at all."""

import re
from collections.abc import Iterator
from typing import cast, get_args

from pbem.board.hexes import Hex
from pbem.errors import InputError, suggestion
from pbem.game.events import Amended, Condition, Placed, Removed
from pbem.game.state import State
from pbem.game.trains import MOST_GUNS
from pbem.game.units import COUNTER_SQUADS, Unit, new_unit
from pbem.judge.policy.corrections.editor import PositionEditor
from pbem.orders.words import part_named
from pbem.rules.movement.stacking import has_room, stacking_limit
from pbem.rules.movement.terrain import passable
from pbem.rules.turn.victory import sides_in_play
from pbem.text import listed

_FIGURE = r"([a-z]+) ?(?:= ?|to )?(-?[0-9]{1,6})[, ]*"


def move(editor: PositionEditor, unit: Unit, where: str) -> None:
    hex = _hex_for(editor, unit, where)
    if hex == unit.hex:
        raise InputError(f"{unit.id} is at {hex} already.")
    for one in (unit, *([] if unit.fate else editor.state.riders(unit))):
        put(editor, one, hex)
    editor.placed.append(unit.id)


def put(editor: PositionEditor, unit: Unit, hex: Hex) -> None:
    editor.emit_about(unit, Amended(unit.id, hex), Amended(unit.alias or unit.id, hex))


def status_in(rest: str) -> Condition | None:
    """Return the status that the end of a `set` line gives, if it gives one."""
    status = rest.removeprefix("status ").removeprefix("to ")
    return cast(Condition, status) if status in get_args(Condition) else None


def set_unit(editor: PositionEditor, unit: Unit, rest: str) -> None:
    if unit.fate:
        raise InputError(f"{unit.id} is {unit.fate}. To bring it back, move it to a hex first.")
    if status := status_in(rest):
        _set_status(editor, unit, status)
    elif re.fullmatch(f"(?:{_FIGURE})+", rest):
        _set_figures(editor, unit, {name: int(number) for name, number in re.findall(_FIGURE, rest)})
    else:
        raise InputError(f"Give figures, as `treads 30`, or one of {listed(get_args(Condition))}.")


def _set_status(editor: PositionEditor, unit: Unit, status: Condition) -> None:
    state, until = editor.state, None
    kind = state.type_of(unit)
    if status == "disabled":
        if kind.kind in ("infantry", "ogre", "building"):
            raise InputError(f"{unit.id} cannot be disabled: a {kind.name} never is (7.11).")
        has_moved = state.order.index(unit.side) < state.order.index(state.to_move or unit.side)
        until = state.turn + has_moved + 1
    cover = Amended(unit.alias or unit.id, status=status) if status == "destroyed" else None
    editor.emit_about(unit, Amended(unit.id, status=status, until=until), cover)


def _set_figures(editor: PositionEditor, unit: Unit, figures: dict[str, int]) -> None:
    kind = editor.state.type_of(unit)
    full = {"treads": kind.treads, "sp": kind.sp, "squads": COUNTER_SQUADS * (kind.kind == "infantry")}
    full |= {"gun": MOST_GUNS} if kind.kind == "train" else kind.weapons
    full = {name: most for name, most in full.items() if most}
    figures = {name if name in full else part_named(name) or name: n for name, n in figures.items()}
    for name, number in figures.items():
        if name not in full:
            has = f" It has {listed(full)}." if full else ""
            raise InputError(f"{unit.id} has no figure `{name}`.{has}")
        least, most = int(name in ("squads", "sp")), max(full[name], unit.sp * (name == "sp"))
        if not least <= number <= most:
            raise InputError(f"{unit.id} can have {name} from {least} to {most}.")
    if "squads" in figures and unit.riding and figures["squads"] > unit.squads:
        raise InputError(f"{unit.id} is riding {unit.riding}, so it cannot be given more squads.")
    editor.emit_about(unit, Amended(unit.id, figures=figures))
    editor.placed += [unit.id] * ("squads" in figures)


def add(editor: PositionEditor, side: str, type: str, where: str, name: str) -> None:
    unit = fresh_unit(editor, side, type, name)
    hex = _hex_for(editor, unit, where)
    editor.emit(Placed(new_unit(editor.state.type_of(unit), unit.id, unit.side, unit.type, hex)))
    editor.known.add(unit.id)
    editor.placed.append(unit.id)


def fresh_unit(editor: PositionEditor, side: str, type: str, name: str) -> Unit:
    """Return the unit that an `add` line asks for, in no hex yet."""
    state, type, id = editor.state, type.upper(), name.upper()
    kinds = state.scenario.tables.units
    if type not in kinds:
        raise InputError(f"There is no type of unit `{type}`.{suggestion(type, kinds)}")
    if kinds[type].kind == "dummy":
        raise InputError("A correction cannot add a dummy.")
    if not re.fullmatch(r"[A-Z]{1,9}[0-9]{1,3}", id):
        raise InputError(f"`{id}` cannot be an id. Give letters and then a number, as HVY9.")
    if any(id in (unit.id, unit.alias) for unit in state.units.values()):
        raise InputError(f"The id {id} is taken.")
    unit = new_unit(kinds[type], id, state.scenario.side(side).name, type, None)
    if unit.side not in sides_in_play(state):
        raise InputError(f"{unit.side} is out of the game.")
    return unit


def remove(editor: PositionEditor, unit: Unit) -> None:
    editor.emit_about(unit, Removed(unit.id), Removed(unit.alias or unit.id))


def _hex_for(editor: PositionEditor, unit: Unit, typed: str) -> Hex:
    state, hex = editor.state, editor.hex(typed)
    if state.terrain_at(hex) == "crater" or (state.type_of(unit).move and not can_enter(state, unit, hex)):
        raise InputError(f"{unit.id} cannot be in {hex}, which is {state.terrain_at(hex)}.")
    return hex


def can_enter(state: State, unit: Unit, hex: Hex) -> bool:
    """Return whether the terrain lets the unit into the hex from any direction."""
    return any(passable(state, unit, origin, hex) for origin in (None, *state.board.neighbours(hex)))


def faults(editor: PositionEditor) -> Iterator[str]:
    """Yield the faults of the units' final places."""
    state = editor.state
    for unit in (state.units[id] for id in dict.fromkeys(editor.placed) if id in state.units):
        if not unit.hex or unit.riding:
            continue
        if not has_room(state, unit, unit.hex):
            _, rule, limit = stacking_limit(state)
            yield f"There is no room for {unit.id} in {unit.hex}. {limit} ({rule})."
        enemies = [enemy for enemy in state.enemies_at(unit.hex, unit.side) if not enemy.sp]
        ogre_there = any(state.type_of(one).kind == "ogre" for one in (unit, *enemies))
        if enemies and (state.scenario.uses_overruns or not ogre_there):
            yield f"{unit.id} cannot share {unit.hex} with the enemy {enemies[0].id}."
    if gone := [side for side in sides_in_play(editor.before) if side not in sides_in_play(state)]:
        yield f"This would put {listed(gone)} out of the game. To end it with a ruling, use `pbem end`."
