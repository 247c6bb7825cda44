"""The shapes of moves, shots, rams and losses."""

from collections import defaultdict
from collections.abc import Collection
from math import dist, hypot
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.game.units import Unit
from pbem.report.maps.action import FireLine, Loss, Trail, Turn
from pbem.report.maps.counters import DROP, Livery
from pbem.report.maps.geometry import Layout, Point, polyline, rounded
from pbem.report.maps.lettering import Label, fitted


class Arrow(NamedTuple):
    """The arrow for one unit's move. `path` and `head` are SVG path data."""

    livery: Livery
    start: Point
    path: str
    head: str


class Tracer(NamedTuple):
    """The line drawn for the shots from one hex at another."""

    path: str
    end: Point | None  # where to mark the outcome, unless a badge does or there is no room
    hit: bool


class Layer(NamedTuple):
    """The shapes that show one turn's moves and attacks."""

    latest: bool
    arrows: list[Arrow]
    tracers: list[Tracer]
    rams: list[Point]
    overruns: list[Point]
    mines: list[Point]


class Wreck(NamedTuple):
    """The mark on a hex in which units were lost."""

    livery: Livery
    at: Point
    name: Label | None  # None where a counter leaves room only for a badge


def layers(
    turns: list[Turn], layout: Layout, looks: dict[str, Livery], filled: Collection[Hex]
) -> list[Layer]:
    """Return a layer for each turn. Lines stop short of `filled` hexes, which hold a counter or wreck."""
    return [
        Layer(
            turn is turns[-1],
            [_arrow(trail, layout, looks[trail.side], filled) for trail in turn.trails.values()],
            [_tracer(fire, hit, layout, filled) for fire, hit in turn.fire.items()],
            [layout.centres[hex] for hex in turn.rams if hex not in turn.overruns],
            [layout.centres[hex] for hex in turn.overruns],
            [layout.centres[hex] for hex in turn.mines],
        )
        for turn in turns
    ]


def hits(turns: list[Turn], layout: Layout, stacks: dict[Hex, list[Unit]]) -> list[Point]:
    """Return where to put a badge on each counter or stack that the latest turn hit, clear of its text."""
    struck = {fire.target for turn in turns[-1:] for fire, hit in turn.fire.items() if hit}
    return [
        layout.centres[hex].plus(*((37, DROP) if units[1:] else (-25, -10)))
        for hex, units in stacks.items()
        if hex in struck
    ]


def wrecks(
    losses: list[Loss], layout: Layout, looks: dict[str, Livery], occupied: Collection[Hex]
) -> list[Wreck]:
    """Return one wreck for each hex with losses, named for the last unit lost there."""
    by_hex = defaultdict(list)
    for loss in losses:
        by_hex[loss.hex].append(loss)
    found = []
    for hex, (*others, last) in by_hex.items():
        name = fitted(last.unit + (f"+{len(others)}" if others else ""), 13, 42)
        found.append(Wreck(looks[last.side], layout.centres[hex], None if hex in occupied else name))
    return found


def _rim(centre: Point, other: Point, gap: float) -> Point:
    """Return the point `gap` beyond where the line to `other` leaves a counter at `centre`."""
    dx, dy = abs(other.x - centre.x), abs(other.y - centre.y)
    return centre.towards(other, min(33, hypot(dx, dy) / max(dx / 28, dy / 25)) + gap)


def _arrow(trail: Trail, layout: Layout, livery: Livery, filled: Collection[Hex]) -> Arrow:
    points = [layout.centres[hex].plus(0, DROP) for hex in trail.hexes]
    if trail.entered:
        points.insert(0, layout.beyond(trail.hexes[0], trail.entered))
    if trail.left:
        points.append(layout.beyond(trail.hexes[-1], trail.left))
    before, tip = points[-2:]
    if trail.hexes[-1] in filled and not trail.left:
        from_north = before.x == tip.x and before.y < tip.y
        tip = tip.plus(0, -39) if from_north else _rim(tip, before, 1)  # the hex number is in the way
    head = polyline((tip, tip.towards(before, 18, 11), tip.towards(before, 18, -11))) + "Z"
    return Arrow(livery, points[0], rounded([*points[:-1], tip.towards(before, 14)]), head)


def _tracer(fire: FireLine, hit: bool, layout: Layout, filled: Collection[Hex]) -> Tracer:
    origin, target = (layout.centres[hex].plus(0, DROP) for hex in (fire.origin, fire.target))
    if layout.board.distance(fire.origin, fire.target) < 2:
        return Tracer(polyline((origin, target)), None if fire.target in filled else target, hit)
    # A longer shot is an arc, which is not mistaken for a move and does not run along the hex numbers.
    length = dist(origin, target)
    bend = origin.towards(target, length / 2, (22 + length / 10) * (-1 if target.x > origin.x else 1))
    if hit and fire.target in filled:
        return Tracer(f"M{origin}Q{bend} {target}", None, hit)
    end = _rim(target, bend, 3) if fire.target in filled else target
    return Tracer(f"M{origin}Q{bend} {end}", end, hit)
