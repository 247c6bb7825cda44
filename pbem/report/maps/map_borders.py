"""The borders and names of the maps that make up a joined board."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.report.maps.geometry import Layout, Point, polyline
from pbem.report.maps.lettering import width_of

TAG_SIZE = 30


class Tag(NamedTuple):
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


def tags(layout: Layout, hexes: Collection[Hex], filled: Collection[Hex]) -> list[Tag]:
    """Return tags with each map's name, in two opposite corners of its visible part and clear of counters."""
    free = defaultdict(list)
    for hex in hexes:
        if sheet_of(hex) and hex not in filled:
            free[sheet_of(hex)].append(layout.centres[hex].plus(0, 10))
    return [
        Tag(name, at, round(width_of(name, TAG_SIZE)) + 14)
        for name, points in sorted(free.items())
        for at in sorted({corner(points, key=lambda p: (p.x + p.y, p.x)) for corner in (min, max)})
    ]
