"""Where the hexes lie on one map, or on several maps joined at their edges (2.001, 2.002)."""

import re
from typing import NamedTuple, TypeAlias

from pbem.board.hexes import Hex, Spot
from pbem.board.stored_map import MapSpec
from pbem.errors import InputError

SHEET_NAME = re.compile(r"[A-Z][A-Z0-9]{0,11}")

Numbers: TypeAlias = dict[str, Hex]
"""The hexes of one map, keyed by the number printed in each."""


class Numbering(NamedTuple):
    """The position of each hex on a board, and the printed hex numbers of each of the board's maps."""

    spots: dict[Hex, Spot]
    sheets: dict[str, Numbers]


def lay_out(spec: MapSpec) -> Numbering:
    """Name every hex of a map and work out its position.

    Joined maps are taken in reading order, each column by column. A shared hex is named by the first map to
    hold it.
    """
    sheets = spec.sheets or (("",),)
    across, down = len(sheets[0]), len(sheets)
    _check(spec, across, down)
    width, height = (spec.columns - 1) // across, (spec.rows - 1) // down
    names: dict[Spot, Hex] = {}
    numbers: dict[str, Numbers] = {}
    for south, band in enumerate(sheets):
        for east, sheet in enumerate(band):
            prefix = f"{sheet}-" if across * down > 1 else ""
            numbers[sheet] = {}
            for column in range(1, width + 2):
                low = (column % 2 == 0) == (spec.low_columns == "even")
                for row in range(1, height + 2 - (low and spec.short_low_columns)):
                    spot = Spot(column + east * width, 2 * (row + south * height) + low)
                    number = f"{column:02}{row:02}"
                    numbers[sheet][number] = names.setdefault(spot, prefix + number)
    return Numbering({hex: spot for spot, hex in names.items()}, numbers)


def _check(spec: MapSpec, across: int, down: int) -> None:
    names = [name for band in spec.sheets for name in band]
    if not across or any(len(band) != across for band in spec.sheets):
        raise InputError("Every row of `sheets` needs the same number of maps, and at least one.")
    if len(set(names)) < len(names) or not all(map(SHEET_NAME.fullmatch, names)):
        raise InputError("Each of the `sheets` needs a name of its own, such as G1.")
    fits = (spec.columns - 1) % (2 * across) == 0 and (spec.rows - 1) % down == 0
    if len(names) > 1 and not (fits and spec.low_columns == "even" and spec.short_low_columns):
        raise InputError(
            "Maps in `sheets` must be cut like the G.E.V. maps: an odd number of columns, "
            "with the even ones lower and one hex shorter."
        )
