"""The shapes of the ground: terrain, ridges, streams, roads, rails and bridges (section 2)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from math import atan2, degrees
from typing import NamedTuple, get_args

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.board.map import Board, Hexside, Terrain, hexside_name
from pbem.game.state import State
from pbem.report.maps.geometry import Layout, Point, Window, polyline
from pbem.report.maps.map_borders import borders
from pbem.report.maps.overview import Overview

TERRAINS: tuple[str, ...] = get_args(Terrain)[1:]
_SIDE = 42
_CRAGS = ((0, 0), (6, 1.5), (13, -1), (19, 1.5), (28, -1.5), (35, 1), (42, 0))


class Patch(Struct, frozen=True):
    """All the hexes of one terrain."""

    kind: str
    outline: str
    hexes: list[Hex]


class Bridge(Struct, frozen=True):
    """The position of a bridge, and its angle in degrees."""

    at: Point
    angle: int


class GroundShapes(NamedTuple):
    """The shapes of a board's ground, for the templates. The lines and outlines are SVG path data."""

    layout: Layout
    outline: str
    grid: str
    patches: list[Patch]
    ridges: str
    streams: str
    roads: str
    rails: str
    bridges: list[Bridge]
    fallen: list[Bridge]
    borders: str  # between joined maps
    damaged: list[Point]
    cut: list[Point]
    paved: frozenset[Hex]  # where a road or rail may run behind the hex number
    terrain: dict[Hex, str]
    look: str = "classic"
    plain: bool = False  # whether to draw it in few strokes, for a picture that must be light

    @property
    def features(self) -> list[str]:
        """The names of the ground's features that the legend has to explain."""
        others = {
            "ridge": self.ridges,
            "stream": self.streams,
            "road": self.roads,
            "rail": self.rails,
            "bridge": self.bridges,
            "fallen": self.fallen,
            "damaged": self.damaged,
            "cut": self.cut,
            "border": self.borders,
        }
        return [patch.kind for patch in self.patches] + [name for name, shown in others.items() if shown]


class Backdrop(NamedTuple):
    """A window on the bare ground, with its hex numbers. It is reduced if it is a strip of the `overview`."""

    board: Board
    damage: tuple[tuple[Hex, str], ...]
    look: str
    window: Window
    overview: Overview | None


def present_terrain(board: Board, changes: Mapping[Hex, str]) -> dict[Hex, str]:
    """Return each hex's terrain after these changes. A damaged or cut hex keeps its printed terrain."""
    return {**board.terrain, **{hex: change for hex, change in changes.items() if change in TERRAINS}}


def ground_of(view: State) -> GroundShapes:
    """Return the shapes of the ground in this view, with any damage."""
    return ground_on(view.board, damage_in(view))._replace(look=view.scenario.look)


def damage_in(view: State) -> tuple[tuple[Hex, str], ...]:
    return tuple(sorted((view.board.damage | view.terrain).items()))


@lru_cache(maxsize=8)
def ground_on(board: Board, changed: tuple[tuple[Hex, str], ...]) -> GroundShapes:
    layout, changes = Layout(board), dict(changed)
    terrain = present_terrain(board, changes)
    regions = {kind: [hex for hex in terrain if terrain[hex] == kind] for kind in TERRAINS}
    links = board.roads | board.rails
    broken = {*changes, *regions["rubble"], *regions["crater"]}
    spans = _bridges(layout, links)
    return GroundShapes(
        layout,
        outline=layout.outline(board.spots),
        grid=_grid(layout),
        patches=[Patch(kind, layout.outline(hexes), hexes) for kind, hexes in regions.items() if hexes],
        ridges="".join(_ridge(*layout.side_between(*pair)) for pair in _in_order(board.ridges)),
        streams="".join(_stream(*layout.side_between(*pair)) for pair in _in_order(board.streams)),
        roads=_network(layout, board.roads, board.rails, -7, broken),
        rails=_network(layout, board.rails, board.roads, 7, broken),
        bridges=[bridge for place, bridge in spans.items() if place not in changes],
        fallen=[bridge for place, bridge in spans.items() if place in changes],
        borders=borders(layout),
        damaged=[layout.centres[hex] for hex, change in changed if change == "damaged"],
        cut=[
            layout.centres[hex]
            for hex, change in changed
            if change == "cut" and hex in terrain and hex not in spans
        ],
        paved=frozenset[Hex]().union(*links),
        terrain=terrain,
    )


def _in_order(sides: Iterable[Hexside]) -> list[list[Hex]]:
    return sorted(map(sorted, sides))


def _grid(layout: Layout) -> str:
    """Return the top half of every hex. The moves are relative, so that they repeat and compress well."""
    path, pen = [], Point(0, 0)
    for centre in layout.centres.values():
        path.append(f"m{centre.plus(-42 - pen.x, -pen.y)}l21-36h42l21 36")
        pen = centre.plus(42, 0)
    return "".join(path)


def _ridge(start: Point, end: Point) -> str:
    return polyline(start.towards(end, ahead, aside) for ahead, aside in _CRAGS)


def _stream(start: Point, end: Point) -> str:
    return f"M{start}Q{start.towards(end, _SIDE / 4, 5)} {start.between(end)}T{end}"


def _network(
    layout: Layout, links: frozenset[Hexside], others: frozenset[Hexside], aside: int, cut: Collection[Hex]
) -> str:
    """Return the SVG path of the roads, or of the rails.

    The line shifts by `aside` at a hexside that `others` also cross, and breaks off in a hex that is `cut`.
    """
    exits = defaultdict(list)
    for a, b in _in_order(links):
        shift = aside if frozenset((a, b)) in others else 0
        crossing = layout.centres[a].between(layout.centres[b]).towards(layout.centres[b], 0, shift)
        exits[a].append(crossing)
        exits[b].append(crossing)
    pieces = []
    for hex, ends in exits.items():
        centre = layout.centres[hex]
        if hex in cut:
            pieces += [polyline((end, end.between(centre, 0.4))) for end in ends]
        elif len(ends) == 2:
            pieces.append(f"M{ends[0]}Q{centre} {ends[1]}")
        else:
            pieces += [polyline((end, centre)) for end in ends]
    return "".join(pieces)


def _bridges(layout: Layout, links: frozenset[Hexside]) -> dict[str, Bridge]:
    """Return the bridges by hexside or hex: where a road or rail crosses a stream or a water hex."""
    board, centres = layout.board, layout.centres
    spans = {
        hexside_name((a, b)): (centres[a].between(centres[b]), centres[a], centres[b])
        for a, b in _in_order(links & board.streams)
    }
    for hex in board.river_bridges():
        banks = [centres[other] for other in board.neighbours(hex) if {hex, other} in links]
        if len(banks) > 1:
            spans[hex] = (centres[hex].between(banks[0].between(banks[1]), 0.25), banks[0], banks[1])
    return {
        place: Bridge(at, round(degrees(atan2(b.y - a.y, b.x - a.x)))) for place, (at, a, b) in spans.items()
    }
