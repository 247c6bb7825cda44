"""The shapes of shots, which run from the firer's counter to the target's."""

from collections.abc import Mapping
from math import dist

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.report.maps.action import FireLine, Result, ShotGroup, Turn
from pbem.report.maps.counters import DROP, Counter
from pbem.report.maps.geometry import Layout, Point, Window, polyline
from pbem.report.maps.stacking import Stack

_CORNER = Point(37, 3)  # of a hex, beside any counter in it


class Tracer(Struct, frozen=True):
    """The line drawn for the shots from one hex at another."""

    path: str
    start: Point
    end: Point
    result: Result
    latest: bool

    def within(self, window: Window) -> bool:
        return all(window.holds(end, Point(0, 0)) for end in (self.start, self.end))


def tracers(turns: list[Turn], layout: Layout, stacks: Mapping[Hex, Stack]) -> list[Tracer]:
    """Return the turns' shots in drawing order: the latest turn's over the others, and hits over misses."""
    found = [
        _tracer(line, group, turn is turns[-1], layout, stacks)
        for turn in turns
        for line, group in turn.fire.items()
    ]
    return sorted(found, key=lambda tracer: (tracer.latest, tracer.result == "hit"))


def _tracer(
    line: FireLine, group: ShotGroup, latest: bool, layout: Layout, stacks: Mapping[Hex, Stack]
) -> Tracer:
    origin, target = (layout.centres[hex] for hex in line)
    side = 1 if target.x > origin.x else -1
    start = _end(origin, stacks.get(line.origin), group.firers, side)
    # Within one column, a shot keeps to the west, clear of the hex numbers.
    end = _end(target, stacks.get(line.target), group.targets, -1 if target.x == origin.x else -side)
    path = polyline((start, end))
    if layout.board.distance(*line) > 1:  # an arc is not mistaken for a move
        length = dist(start, end)
        bow = -side if target.x != origin.x else 1 if target.y > origin.y else -1
        path = f"M{start}Q{start.towards(end, length / 2, bow * (14 + length / 10))} {end}"
    return Tracer(path, start, end, group.result, latest)


def _end(centre: Point, stack: Stack | None, units: list[str], side: int) -> Point:
    """Return where a shot meets the first of these units that is still in the hex, on its east or west side.

    If all have moved on, the shot keeps off the counters that are there now.
    """
    if not stack:
        return centre.plus(0, DROP)
    row = next(filter(None, map(stack.row_of, units)), None)
    if row is None:
        return centre.plus(side * _CORNER.x, _CORNER.y)
    if isinstance(row, Counter) and row.form == "full":
        return row.at.plus(-22 if row.badges else side * 22, -15)
    if not isinstance(row, Counter) and row.alone:
        return centre.plus(side * 19, -3)
    return row.at.plus(side * (row.width / 2 - 1), 0)
