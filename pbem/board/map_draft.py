"""An editable map, used while a map is put together from sheets, overlays and ruins."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import get_args

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.board.map import Board, Hexside, Terrain, board_of, hexside_name
from pbem.board.stored_map import MapSpec

HEXSIDE_KEYS = ("ridges", "streams", "cut_bridges")
LINE_KEYS = ("roads", "rails")
DAMAGE_KEYS = ("damaged", "cut")


class MapDraft:
    """A map's features in editable form, under the keys that list them in a map file.

    A draft starts as clear ground with the shape of `frame`.
    """

    def __init__(self, frame: MapSpec) -> None:
        self.frame = frame
        shape = (frame.columns, frame.rows, frame.low_columns, frame.short_low_columns)
        self.bare = board_of(MapSpec(*shape, sheets=frame.sheets))
        self.terrain = dict(self.bare.terrain)
        self.hexsides: dict[str, set[Hexside]] = {key: set() for key in HEXSIDE_KEYS}
        self.lines: dict[str, list[list[Hex]]] = {key: [] for key in LINE_KEYS}
        self.damage: dict[str, set[Hex]] = {key: set() for key in DAMAGE_KEYS}

    def add(self, board: Board, rename: Callable[[Hex], Hex] = str) -> None:
        """Lay another board's features over the draft. That board's clear hexes change nothing."""
        self.terrain |= {rename(hex): kind for hex, kind in board.terrain.items() if kind != "clear"}
        for key, hexsides in self.hexsides.items():
            found = board.read_hexsides(getattr(board.spec, key), key)
            hexsides.update(frozenset(map(rename, hexside)) for hexside in found)
        for key, lines in self.lines.items():
            lines += [list(map(rename, board.read_hexes(line, key))) for line in getattr(board.spec, key)]
        for key, hexes in self.damage.items():
            hexes.update(map(rename, board.read_hexes(getattr(board.spec, key), key)))

    def links(self, key: str) -> set[Hexside]:
        """Return the hexsides that the draft's "roads" or "rails" cross."""
        return {frozenset(pair) for line in self.lines[key] for pair in pairwise(line)}

    def unlink(self, key: str, links: Iterable[Hexside]) -> None:
        """Take stretches out of the roads or the rails, leaving the rest of each line."""
        gone, pieces = set(links), []
        for line in filter(None, self.lines[key]):
            pieces.append(line[:1])
            for a, b in pairwise(line):
                if {a, b} in gone:
                    pieces.append([])
                pieces[-1].append(b)
        self.lines[key] = [piece for piece in pieces if len(piece) > 1]

    def spec(self) -> MapSpec:
        """Return the draft as a stored map. The same features always give the same text."""
        hexes: dict[str, list[Hex]] = {kind: [] for kind in get_args(Terrain)}
        for hex, kind in self.terrain.items():
            hexes[kind].append(hex)
        del hexes["clear"]
        hexes |= {key: sorted(found) for key, found in self.damage.items()}
        hexes |= {key: sorted(map(hexside_name, found)) for key, found in self.hexsides.items()}
        lines = {key: tuple(" ".join(line) for line in found) for key, found in self.lines.items()}
        return replace(self.frame, **{key: " ".join(found) for key, found in hexes.items()}, **lines)
