"""The shapes of moves, and the places of rams, overruns and mine explosions."""

from collections.abc import Collection
from math import hypot

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.report.maps.action import Trail, Turn
from pbem.report.maps.counters import DROP, Livery
from pbem.report.maps.geometry import Layout, Point, polyline, rounded

_SHORT = 3  # points: a move of two hexes


class Arrow(Struct, frozen=True):
    """The arrow for one unit's move. `path` and `head` are SVG path data."""

    livery: Livery
    start: Point
    path: str
    head: str
    is_short: bool  # so that its shape recurs


class Layer(Struct, frozen=True):
    """The shapes that show one turn's moves and collisions."""

    latest: bool
    arrows: list[Arrow]
    rams: list[Point]
    overruns: list[Point]
    mines: list[Point]


def layers(
    turns: list[Turn], layout: Layout, looks: dict[str, Livery], filled: Collection[Hex]
) -> list[Layer]:
    """Return a layer for each turn. Lines stop short of `filled` hexes, which hold a counter or wreck."""
    return [
        Layer(
            turn is turns[-1],
            [
                _arrow(trail, layout, looks[trail.side], filled, 18 if turn is turns[-1] else 12)
                for trail in turn.trails.values()
            ],
            [layout.centres[hex] for hex in turn.rams if hex not in turn.overruns],
            [layout.centres[hex] for hex in turn.overruns],
            [layout.centres[hex] for hex in turn.mines],
        )
        for turn in turns
    ]


def _rim(centre: Point, other: Point, gap: float) -> Point:
    """Return the point `gap` beyond where the line to `other` leaves a counter at `centre`."""
    dx, dy = abs(other.x - centre.x), abs(other.y - centre.y)
    return centre.towards(other, min(33, hypot(dx, dy) / max(dx / 28, dy / 25)) + gap)


def _arrow(trail: Trail, layout: Layout, livery: Livery, filled: Collection[Hex], head_length: int) -> Arrow:
    points = [layout.centres[hex].plus(0, DROP) for hex in trail.hexes]
    if trail.entered:
        points.insert(0, layout.beyond(trail.hexes[0], trail.entered))
    if trail.left:
        points.append(layout.beyond(trail.hexes[-1], trail.left))
    before, tip = points[-2:]
    if trail.hexes[-1] in filled and not trail.left:
        from_north = before.x == tip.x and before.y < tip.y
        tip = tip.plus(0, -39) if from_north else _rim(tip, before, 1)  # the hex number is in the way
    barbs = (tip.towards(before, head_length, side * 0.6 * head_length) for side in (1, -1))
    shaft = rounded([*points[:-1], tip.towards(before, head_length - 4)])
    return Arrow(livery, points[0], shaft, polyline((tip, *barbs)) + "Z", len(points) <= _SHORT)
