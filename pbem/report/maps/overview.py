"""The whole of a large board, reduced to a phone's width, with lettering that can still be read."""

from math import ceil
from typing import NamedTuple

from pbem.board.hexes import Hex, column_and_row
from pbem.report.maps.geometry import (
    CAPTION_HEIGHT,
    HALF_HEIGHT,
    LETTERING,
    PITCH,
    RADIUS,
    WIDTH,
    Layout,
    Point,
    Window,
)

_MOST_COLUMNS = 23  # one G.E.V. map
_MOST_NUMBERED = 16  # in more columns than this, a hex is too narrow for its number or a unit's id
_SIDE_MARGIN = 6  # in the picture
_GRAIN = 3  # a length that is a whole number of pixels in the lightest picture


class Overview(NamedTuple):
    """How a board is reduced. One that is too wide for that is cut into strips, from west to east."""

    strips: tuple[Window, ...]
    zoom: Point
    fine: bool  # whether each hex has room for its number or an id

    @property
    def lettering(self) -> float:
        """The font size, on the board, that comes out as LETTERING in the picture."""
        return round(LETTERING / min(self.zoom), 1)

    @property
    def height(self) -> int:
        """The height of a strip in the picture, with its caption."""
        return CAPTION_HEIGHT + ceil(self.strips[0].height * self.zoom.y)

    def numbers(self, hex: Hex) -> bool:
        """Return whether the hex shows its number. Where they do not all fit, one hex in six does."""
        column, row = column_and_row(hex)
        return self.fine or (column % 2 == 0 and (row + column // 2) % 3 == 0)


def overview_of(layout: Layout, above: int, below: int) -> Overview:
    """Return the board's overview, with margins of these heights on the board."""
    count = max(1, ceil((layout.columns - 1) / (_MOST_COLUMNS - 1)))
    step = ceil((layout.columns - 1) / count)  # two strips share a column, as two joined maps do
    across = step * PITCH + 2 * RADIUS
    # Hexes that are a whole number of pixels apart are drawn alike, which makes a much smaller file.
    pitch = min(PITCH, (WIDTH - 2 * _SIDE_MARGIN) * PITCH // across // _GRAIN * _GRAIN)
    zoom = Point(pitch / PITCH, round(pitch * HALF_HEIGHT / PITCH / _GRAIN) * _GRAIN / HALF_HEIGHT)
    width, height = round(WIDTH / zoom.x), above + int(layout.height) + below
    lefts = (n * step * PITCH - (width - across) // 2 for n in range(count))
    strips = tuple(Window("", left, -above, width, height) for left in lefts)
    return Overview(strips, zoom, step < _MOST_NUMBERED)
