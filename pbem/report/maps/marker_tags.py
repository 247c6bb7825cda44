"""The tags that show an option's markers on a hex."""

from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.game.markers import shown_markers
from pbem.game.state import State
from pbem.report.maps.counters import DROP
from pbem.report.maps.geometry import Layout, Point
from pbem.report.maps.lettering import Label, fitted

_WIDE, _NARROW = 62, 23
_CORNERS = ((-35, 1), (35, 1), (-37, 20), (37, 20))  # beside a counter
_ROWS = ((0,), (-10, 10))  # in an empty hex


class MarkerTag(NamedTuple):
    """The tag that shows one marker, by its name or its initials."""

    at: Point
    label: Label
    width: int


def initials(name: str) -> str:
    """Return two letters for a marker's name: 'Hu' for 'hulk', and 'RD' for 'road damage'."""
    first, *rest = name.split()
    return (first[0] + rest[-1][0]).upper() if rest else first[:2].capitalize()


def sign(name: str) -> MarkerTag:
    """Return a narrow tag with the marker's initials, at the origin, for the legend or a crowded hex."""
    return MarkerTag(Point(0, 0), fitted(initials(name), 13, _NARROW - 4), _NARROW)


def marker_tags(view: State, layout: Layout, filled: Collection[Hex]) -> list[MarkerTag]:
    """Return the tags for the markers on the map.

    An empty hex has room for two names in full. Otherwise the tags show initials, which the legend explains.
    """
    found = []
    for hex, markers in groupby(shown_markers(view), lambda marker: marker.hex):
        names, centre = list(dict.fromkeys(marker.name for marker in markers)), layout.centres[hex]
        if hex in filled or len(names) > len(_ROWS):
            corners = zip(names, _CORNERS, strict=False)
            found += [sign(name)._replace(at=centre.plus(*corner)) for name, corner in corners]
        else:
            rows = zip(names, _ROWS[len(names) - 1], strict=True)
            found += [
                MarkerTag(centre.plus(0, DROP + dy), fitted(name, 13, _WIDE - 6), _WIDE) for name, dy in rows
            ]
    return found
