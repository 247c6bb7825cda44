"""How the counters in a hex share it with each other, and with the tag of any unit that was lost there."""

from collections import defaultdict

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.maps.action import Loss
from pbem.report.maps.counters import DROP, STACKED_WIDTH, Counter, Livery, counter, stacked
from pbem.report.maps.geometry import LETTERING, Point, Window
from pbem.report.maps.lettering import CAPITAL, Label, fitted, width_of

MOST_ROWS = 4  # more would be too low for their lettering
_TOP, _DEPTH = -18, 54  # the part of a hex below its number
_TAG_HEIGHT = 15
_CROSS = 12


class StackTag(Struct, frozen=True):
    """A row that stands for units with no counter: those lost in the hex, or those that do not fit in it."""

    units: list[str]
    at: Point
    width: int
    height: float
    name: Label
    livery: Livery
    alone: bool = False  # whether it has the hex to itself
    indent: int = 0  # the room left of the name, for a cross

    @property
    def name_at(self) -> Point:
        """The middle of the name's baseline, from the tag's centre."""
        return Point(self.indent / 2, self.name.size * CAPITAL / 2)


class Stack(Struct, frozen=True):
    """All that is drawn in one hex for its units. Each has its own row, so none covers another."""

    counters: list[Counter]
    more: StackTag | None
    lost: StackTag | None

    @property
    def rows(self) -> list[Counter | StackTag]:
        return [*self.counters, *filter(None, (self.more, self.lost))]

    @property
    def name_boxes(self) -> list[Window]:
        """The rectangles of the ids, which nothing may cover."""
        return [_name_box(row) for row in self.rows]

    def row_of(self, id: str) -> Counter | StackTag | None:
        """Return the counter or tag that stands for this unit, if one in this hex does."""
        tags = (tag for tag in (self.more, self.lost) if tag and id in tag.units)
        return next((one for one in self.counters if one.unit.id == id), next(tags, None))


def stacks_of(
    view: State,
    units: dict[Hex, list[Unit]],
    losses: list[Loss],
    centres: dict[Hex, Point],
    looks: dict[str, Livery],
) -> dict[Hex, Stack]:
    """Return the stack in each hex that holds a unit, or in which one was lost."""
    lost = defaultdict(list)
    for loss in losses:
        lost[loss.hex].append(loss)
    return {
        hex: _stack(view, units.get(hex, []), lost[hex], centres[hex], looks)
        for hex in sorted({*units, *lost})
    }


def _stack(
    view: State, units: list[Unit], losses: list[Loss], centre: Point, looks: dict[str, Livery]
) -> Stack:
    if not units:
        return Stack([], None, _lost(losses, centre.plus(0, 21), _TAG_HEIGHT, looks, alone=True))
    if len(units) == 1 and not losses:
        return Stack([counter(view, units[0], looks[units[0].side], centre.plus(0, DROP))], None, None)
    rows, depth, lost = min(len(units), MOST_ROWS), float(_DEPTH), None
    if losses and rows < MOST_ROWS:  # or else only the legend names them, for the living come first
        height = min(_TAG_HEIGHT, _DEPTH / (rows + 1))
        depth -= height
        lost = _lost(losses, centre.plus(0, _TOP + depth + height / 2), height, looks, alone=False)
    height = depth / rows
    spots = [centre.plus(0, _TOP + (row + 0.5) * height) for row in range(rows)]
    more = None
    if len(units) > rows:
        rest = units[rows - 1 :]
        name = fitted(f"+{len(rest)}", LETTERING, STACKED_WIDTH - 4)
        more = StackTag(
            [unit.id for unit in rest], spots.pop(), STACKED_WIDTH, height, name, looks[rest[0].side]
        )
    counters = [
        stacked(view, unit, looks[unit.side], at, height) for unit, at in zip(units, spots, strict=False)
    ]
    return Stack(counters, more, lost)


def _lost(losses: list[Loss], at: Point, height: float, looks: dict[str, Livery], alone: bool) -> StackTag:
    """Return the tag of a hex's losses, named for the last of them."""
    *others, last = losses
    words = last.unit + (f"+{len(others)}" if others else "")
    indent = 0 if alone else _CROSS
    name = fitted(words, LETTERING, STACKED_WIDTH - 3 - indent)
    return StackTag(
        [loss.unit for loss in losses], at, STACKED_WIDTH, height, name, looks[last.side], alone, indent
    )


def number_box(centre: Point, signed: bool) -> Window:
    """Return the rectangle of a hex's number, which stands further right if it is beside a terrain's sign."""
    return Window("", int(centre.x) - (11 if signed else 20), int(centre.y) - 34, 40, 15)


def _name_box(row: Counter | StackTag) -> Window:
    name, (x, y) = row.name, row.at.plus(*row.name_at)
    width, height = width_of(name.text, name.size) * name.squeeze, name.size * CAPITAL
    return Window("", round(x - width / 2), round(y - height), round(width), round(height))
