"""The order pad: a page on which a side taps out its next sheet. It is made from that side's view alone."""

from typing import Any

from pbem.board.hexes import Hex
from pbem.errors import InputError
from pbem.game.state import State
from pbem.game.trains import is_cargo
from pbem.game.units import Unit
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import sanitized
from pbem.report.document.condition import remarks
from pbem.report.document.phrases import in_sheet_order, units_of
from pbem.report.maps.captions import stats, turn_caption
from pbem.report.pad.enemy_hexes import EnemyHexTables
from pbem.report.pad.fire_tables import FireTables, launchers
from pbem.report.pad.move_tables import MoveTables
from pbem.report.pad.order_buttons import order_buttons
from pbem.report.pages.board_drawing import BoardDrawing, marks_of
from pbem.report.pages.bundle import bundle
from pbem.report.table.setup.setup_tables import SetupTables, bulk
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.stacking import stacking_limit
from pbem.rules.movement.steps import mobile_unit
from pbem.text import listed


def render_pad(briefing: Briefing, judge: str = "", packed: bool = False) -> str:
    """Return the order pad as one HTML file. `judge` is the address that it mails the sheet to.

    A `packed` pad is about a third of the size. Raises `InputError` unless the game is waiting for the
    briefing's reader.
    """
    view, side = briefing.view, briefing.side
    if view.result:
        raise InputError(f"{briefing.game} is over, so there are no orders to write.")
    if briefing.halt:
        raise InputError(briefing.halt)
    if side is None or side not in view.awaiting:
        waiting = f"{briefing.game} is waiting for {listed(view.awaiting) or 'no sheet'}"
        raise InputError(f"{waiting}. There is a pad only for a side whose turn it is.")
    board_drawing, code = BoardDrawing(view), f" code {briefing.code}" if briefing.code else ""
    units = [unit for name in view.scenario.side_names for unit in units_of(view, name) if not unit.fate]
    shown = [_shown(view, side, unit, board_drawing) for unit in units if unit.hex or unit.side == side]
    room, _, limit = stacking_limit(view)
    data = {
        "game": briefing.game,
        "side": side,
        "subject": f"{briefing.game} turn {view.turn}{code}",
        "judge": judge,
        "salt": briefing.wants_salt,
        "phase": view.phase,
        "map": board_drawing.data(),
        "marks": marks_of(view),
        "units": shown,
        "room": room,
        "crowded": limit,
    }
    data |= _turn(view, side, shown) if view.turn else {"shop": SetupTables(view, side, board_drawing).data()}
    title = sanitized(f"{briefing.game}: {turn_caption(view)}")
    return bundle("pad/turn" if view.turn else "pad/setup", data, title, packed, **board_drawing.drawing())


def _shown(view: State, side: str, unit: Unit, board_drawing: BoardDrawing) -> dict[str, Any]:
    weapons = [f"{count} {name}" for name, count in in_sheet_order(unit.weapons) if unit.treads and count]
    about = [view.type_of(unit).name, stats(view, unit), *weapons, *remarks(view, unit)]
    return {
        "id": unit.id,
        "type": unit.type,
        "own": unit.side == side,
        "enemy": not view.scenario.allied(side, unit.side),
        "hex": unit.hex,
        "riding": unit.riding,
        "face": board_drawing.face(view, unit),
        "about": sanitized(", ".join(filter(None, about))),
        "bulk": 0 if is_cargo(view, unit) else bulk(view, unit),
    }


def _turn(view: State, side: str, shown: list[dict[str, Any]]) -> dict[str, Any]:
    """Add what it can do to each of the side's units in `shown`, and return the tables that they share."""
    move_tables, enemy_hexes, fire_tables = (
        MoveTables(view),
        EnemyHexTables(view, side),
        FireTables(view, side),
    )
    for counter in (counter for counter in shown if counter["own"]):
        unit = view.units[counter["id"]]
        kind = view.type_of(unit)
        hexes: set[Hex] = {unit.hex} if unit.hex else set()
        if still := _why_still(view, unit):
            counter["still"] = still
        else:
            counter["walk"], hexes = move_tables.of(unit)
            counter["contacts"] = enemy_hexes.add(unit, hexes)
        counter |= {
            "errands": order_buttons(view, unit),
            "arms": fire_tables.arms(unit, hexes),
            "shelters": kind.inside,  # its riders cannot fire
            "shares": kind.kind == "ogre" or view.scenario.uses_overruns,  # it may stop in an enemy's hex
        }
    return {
        "walks": move_tables.data(),
        "contacts": enemy_hexes.by_type,
        "gunnery": fire_tables.data(),
        "missiles": launchers(view, side),
    }


def _why_still(view: State, unit: Unit) -> str:
    if view.type_of(unit).kind == "train":
        return "The train keeps to the rails. With no order it goes its shorter distance."
    try:
        mobile_unit(Play(view, unit.side, None), unit.id)
    except Illegal as fault:
        return f"{unit.id} is riding {unit.riding}." if unit.riding else sanitized(fault.message)
    return ""
