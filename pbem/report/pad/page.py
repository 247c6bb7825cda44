"""The order pad: a page on which a side taps out its next sheet. It is made from that side's view alone."""

import json
from hashlib import blake2s
from typing import Any

from pbem.errors import InputError
from pbem.game.state import State
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import sanitized
from pbem.report.document.phrases import units_of
from pbem.report.document.vocabulary import own_words
from pbem.report.maps.captions import turn_caption
from pbem.report.pad.looks import PadDrawing, shown_unit, terrain_words
from pbem.report.pages.board_drawing import BoardDrawing, marks_of
from pbem.report.pages.bundle import bundle
from pbem.rules.engine import hooks
from pbem.rules.movement.stacking import stacking_limit
from pbem.rules.options import load
from pbem.text import listed

# The rules whose changes reach the pad's tables whole, or do not bear on a sheet before its dice.
_FOLLOWED = {"allowance", "armed", "cannot_ram", "cannot_hit", "defender", "disable", "levels", "suffer"}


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
    load(view.scenario.options)
    drawing, code = PadDrawing(view), f" code {briefing.code}" if briefing.code else ""
    data = _position(view, side, drawing)
    data |= {
        "mark": blake2s(json.dumps([view.turn, data]).encode(), digest_size=8).hexdigest(),
        "game": briefing.game,
        "subject": f"{briefing.game} turn {view.turn}{code}",
        "judge": judge,
        "salt": briefing.wants_salt,
    }
    title, folder = (
        sanitized(f"{briefing.game}: {turn_caption(view)}"),
        "pad/turn" if view.turn else "pad/setup",
    )
    return bundle(folder, data, title, packed, shares=("panels",), **drawing.drawing())


def _position(view: State, side: str, drawing: BoardDrawing) -> dict[str, Any]:
    """Return all that a draft depends on. A mail needs only one kind of pad, so only that is imported."""
    say, (room, _, limit) = own_words(view), stacking_limit(view)
    units = [unit for name in view.scenario.side_names for unit in units_of(view, name) if not unit.fate]
    shown = [shown_unit(view, side, unit, drawing, say) for unit in units if unit.hex or unit.side == side]
    data = {
        "side": side,
        "phase": view.phase,
        "map": drawing.data(),
        "terrain": terrain_words(view, say),
        "marks": marks_of(view),
        "units": shown,
        "room": room,
        "crowded": limit,
        "unknown": _not_followed(view) if view.turn else [],
    }
    if view.turn:
        from pbem.report.pad.turn_tables import turn_tables

        return data | turn_tables(view, side, shown)
    from pbem.report.table.setup.setup_tables import SetupTables

    return data | {"shop": SetupTables(view, side, drawing).data()}


def _not_followed(view: State) -> list[str]:
    """Return the options that can make a turn come out otherwise than the pad shows. It does know mines."""
    return [
        one for one in view.scenario.options if one != "mines" and hooks.changed.get(one, set()) - _FOLLOWED
    ]
