"""What the order pad says about a hex or a unit. The words are the table's."""

import re
from typing import Any

from markupsafe import Markup
from msgspec import to_builtins

from pbem.game.markers import shown_markers
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.document.blocks import sanitized
from pbem.report.document.vocabulary import Reword
from pbem.report.pages.board_drawing import BoardDrawing
from pbem.report.table import looking
from pbem.report.table.answers import block_in
from pbem.report.table.unit_types import bulk

_LABELS = re.compile(r' data-unit="[^"]*" data-hex="0" transform="translate\(0 0\)"')  # for a report's map


class PadDrawing(BoardDrawing):
    """A board whose faces are numbered. Their usual names are digests, which do not compress."""

    def __init__(self, view: State) -> None:
        super().__init__(view)
        self._numbers: dict[str, str] = {}

    def face(self, view: State, unit: Unit) -> str:
        return self._numbers.setdefault(super().face(view, unit), f"f{len(self._numbers)}")

    def drawing(self) -> dict[str, Any]:
        faces = (one.replace(name, self._numbers.get(name, name)) for name, one in self.faces.drawn().items())
        return {"ground": self.ground, "faces": [Markup(_LABELS.sub("", face)) for face in faces]}


def terrain_words(view: State, say: Reword) -> dict[str, Any]:
    """Return each distinct description of a hex, and the number of each hex's, in the order of the hexes."""
    board = view.board
    apart = {*board.road_hexes, *board.rail_hexes, *view.terrain, *(hex for _, hex, _ in view.mines)}
    apart.update(*board.ridges, *board.streams, [marker.hex or "" for marker in shown_markers(view)])
    words: dict[str, int] = {}
    alike: dict[str, int] = {}  # a large map has too many hexes to describe each
    numbers = []
    for hex in sorted(board.spots):
        if (key := hex if hex in apart else view.terrain_at(hex)) not in alike:
            alike[key] = words.setdefault(looking.terrain_in_words(view, hex), len(words))
        numbers.append(alike[key])
    return {"words": [say(sanitized(one)) for one in words], "numbers": numbers}


def shown_unit(view: State, side: str, unit: Unit, drawing: BoardDrawing, say: Reword) -> dict[str, Any]:
    """Return what every pad knows about a unit."""
    return {
        "id": unit.id,
        "name": say(sanitized(looking.name_in_full(view, unit))),
        "own": unit.side == side,
        "enemy": not view.scenario.allied(side, unit.side),
        "hex": unit.hex,
        "riding": unit.riding,
        "face": drawing.face(view, unit),
        "brief": say(sanitized(looking.in_brief(view, unit))),
        "about": to_builtins([block_in(say, sanitized(one)) for one in looking.description(view, unit)]),
        "bulk": bulk(view, unit),
    }
