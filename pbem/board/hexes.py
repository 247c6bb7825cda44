"""Geometry of flat-topped hexes in north-south columns."""

import re
from typing import Literal, NamedTuple, TypeAlias

Hex: TypeAlias = str
"""A hex by its printed number, column then row: "0822"."""

Edge: TypeAlias = Literal["north", "south", "east", "west"]

_NUMBER = re.compile(r"(?:([A-Z][A-Z0-9]*)-)?([0-9]{3,4})")


class Spot(NamedTuple):
    """A hex's position on the whole board, as coordinates.

    `x` is the column. `y` counts half hexes: twice the row, plus one in a column that is set half a hex
    lower.
    """

    x: int
    y: int

    def around(self) -> tuple["Spot", ...]:
        """The six neighbouring spots, clockwise from the north."""
        x, y = self
        steps = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
        return tuple(Spot(x + dx, y + dy) for dx, dy in steps)


def distance(a: Spot, b: Spot) -> int:
    """Return the number of hex steps between two spots."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return (dx + dy) // 2 if dy > dx else dx


def hex_name(text: str) -> Hex | None:
    """Return a typed hex number ("822", "g1-0822") in its printed form, or None if it is not a hex number."""
    if len(text) == 4 and text.isascii() and text.isdigit():
        return str(text)
    match = _NUMBER.fullmatch(text.strip().upper())
    if not match:
        return None
    sheet, number = match.groups()
    return f"{sheet}-{number.zfill(4)}" if sheet else number.zfill(4)


def column_and_row(hex: Hex) -> tuple[int, int]:
    return int(hex[-4:-2]), int(hex[-2:])
