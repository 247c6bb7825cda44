"""Damage that a scenario starts with, stated in bulk so that it suits any board (13.01, 13.02)."""

import re
from typing import Literal

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.board.map import Board
from pbem.board.map_draft import MapDraft
from pbem.errors import InputError

_ROWS = re.compile(r"\s*(\d{1,2})\s*(?:[-–—]\s*(\d{1,2})\s*)?")


class Ruins(Struct, frozen=True):
    """One `[[map.ruins]]` table: an area of the map, and what in that area starts damaged or destroyed."""

    sheet: str = ""
    rows: str = ""
    keep: str = ""
    towns: Literal["rubble", "damaged"] | None = None
    bridges: bool = False
    rails: bool = False


def apply_ruins(draft: MapDraft, ruins: Ruins) -> None:
    """Apply one `[[map.ruins]]` table to the draft's towns, bridges and railroads."""
    area = _area(draft.bare, ruins)
    towns = {hex for hex in area if draft.terrain[hex] == "town"}
    if ruins.towns == "rubble":
        draft.terrain |= dict.fromkeys(towns, "rubble")
        draft.damage["damaged"] -= towns
    elif ruins.towns == "damaged":
        draft.damage["damaged"] |= towns
    if ruins.bridges:
        ways = draft.links("roads") | draft.links("rails")
        draft.damage["cut"] |= {hex for way in ways for hex in way & area if draft.terrain[hex] == "water"}
        draft.hexsides["cut_bridges"] |= {way for way in ways & draft.hexsides["streams"] if way <= area}
    if ruins.rails:
        draft.damage["cut"] |= {hex for link in draft.links("rails") for hex in link & area}


def _area(board: Board, ruins: Ruins) -> set[Hex]:
    """Return the hexes in the table's `sheet` and `rows`, less those in `keep`."""
    first, last = 1, board.spec.rows
    if ruins.rows:
        span = _ROWS.fullmatch(ruins.rows)
        if not span or (first := int(span[1])) > (last := int(span[2] or span[1])):
            raise InputError(f"`rows` cannot be `{ruins.rows}`. Write it as 9-23.")
    places = (board.places_on(sheet) for sheet in ([ruins.sheet] if ruins.sheet else board.sheets or [""]))
    area = {hex for sheet in places for hex, (_, row) in sheet.items() if first <= row <= last}
    return area - set(board.read_hexes(ruins.keep, "keep", ruins.sheet.strip()))
