"""The borders and names of the maps that make up a joined board."""

from collections.abc import Collection, Iterable
from functools import partial
from math import dist

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.report.maps.geometry import Layout, Point, polyline
from pbem.report.maps.lettering import width_of

TAG_SIZE = 30


class Tag(Struct, frozen=True):
    """A label with the name of one map of a joined board."""

    name: str
    at: Point
    width: int


def sheet_of(hex: Hex) -> str:
    """Return the name of the map that a hex is on: 'G1' for G1-0822, or '' on a board of one map."""
    return hex.rpartition("-")[0]


def borders(layout: Layout) -> str:
    """Return the SVG path along the hexsides where two maps meet."""
    board = layout.board
    return "".join(
        polyline(layout.side_between(hex, other))
        for hex in (board.spots if board.sheets[1:] else ())
        for other in board.neighbours(hex)
        if sheet_of(hex) < sheet_of(other)
    )


def sheets_of(layout: Layout, hexes: Iterable[Hex]) -> dict[str, list[Hex]]:
    """Return these hexes by the map that they are on, in the board's reading order."""
    found: dict[str, list[Hex]] = {name: [] for name in layout.board.sheets}
    for hex in hexes if len(found) > 1 else ():
        found[sheet_of(hex)].append(hex)
    return {name: some for name, some in found.items() if some}


def tags(layout: Layout, hexes: Iterable[Hex], filled: Collection[Hex]) -> list[Tag]:
    """Return a tag with each map's name, in the hex not `filled` that is nearest the middle of its part."""
    found = []
    for name, some in sheets_of(layout, hexes).items():
        xs, ys = zip(*(layout.centres[hex] for hex in some), strict=True)
        middle = (sum(xs) / len(xs), sum(ys) / len(ys))
        if free := [layout.centres[hex] for hex in some if hex not in filled]:
            at = min(free, key=partial(dist, middle))
            found.append(Tag(name, at.plus(0, 10), round(width_of(name, TAG_SIZE)) + 14))
    return found
