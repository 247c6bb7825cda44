"""Where hexes lie in the picture. The board's top left corner is the origin."""

from collections.abc import Collection, Iterable, Sequence
from math import hypot
from typing import NamedTuple

from pbem.board.hexes import Edge, Hex
from pbem.board.map import Board

# Within 1% of a regular hexagon, and every corner falls on a whole number.
RADIUS = 42
HALF_HEIGHT = 36
PITCH = 63  # from one column to the next

WIDTH = 657
"""The width of a picture for a phone: ten columns, at one pixel to each unit of length here."""
LETTERING = 16
"""The least font size of a hex number or an id in that picture. It is 9.5 pixels on a screen 390 wide."""
CAPTION_HEIGHT = 27  # of the bar above each view of the board
GRAIN = 9  # a multiple of this is a whole number of pixels at each of the PNG's scales


class Point(NamedTuple):
    """A position in the picture, with y growing downwards. `str` gives the form that SVG paths use."""

    x: float
    y: float

    def __str__(self) -> str:
        return f"{round(self.x, 1):g} {round(self.y, 1):g}"

    def plus(self, dx: float, dy: float) -> "Point":
        return Point(self.x + dx, self.y + dy)

    def between(self, other: "Point", share: float = 0.5) -> "Point":
        """Return the point that is `share` of the way to `other`."""
        return self.plus((other.x - self.x) * share, (other.y - self.y) * share)

    def towards(self, other: "Point", ahead: float, aside: float = 0) -> "Point":
        """Return the point `ahead` along the line to `other`, and `aside` to the right of that line."""
        length = hypot(other.x - self.x, other.y - self.y) or 1
        dx, dy = (other.x - self.x) / length, (other.y - self.y) / length
        return self.plus(dx * ahead - dy * aside, dy * ahead + dx * aside)


WHOLE_HEX, ANY_PART = Point(RADIUS, HALF_HEIGHT), Point(-RADIUS, 1 - HALF_HEIGHT)
"""The insets with which a window holds a hex's centre if it shows all of the hex, or any of it."""


class Window(NamedTuple):
    """A rectangle of the board that is drawn on its own. A close-up's has a name."""

    name: str
    left: int
    top: int
    width: int
    height: int

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def holds(self, point: Point, inset: Point) -> bool:
        """Return whether the point is inside, by a margin of `inset`. A negative margin reaches outside."""
        return (
            self.left + inset.x <= point.x <= self.left + self.width - inset.x
            and self.top + inset.y <= point.y <= self.bottom - inset.y
        )


# Clockwise, so that corners n and n + 1 bound the side that faces neighbour n of `Spot.around`.
_CORNERS = ((-21, -36), (21, -36), (42, 0), (21, 36), (-21, 36), (-42, 0), (-21, -36))
OUTWARD: dict[Edge, Point] = {
    "north": Point(0, -1),
    "south": Point(0, 1),
    "east": Point(1, 0),
    "west": Point(-1, 0),
}


class Layout:
    """The size of a board in the picture, and the centre of each of its hexes."""

    def __init__(self, board: Board) -> None:
        self.board = board
        top = min((spot.y for spot in board.spots.values()), default=0)
        left = min((spot.x for spot in board.spots.values()), default=0)
        self.centres = {
            hex: Point(RADIUS + (x - left) * PITCH, (y - top + 1) * HALF_HEIGHT)
            for hex, (x, y) in board.spots.items()
        }
        self.width = max((centre.x for centre in self.centres.values()), default=0) + RADIUS
        self.height = max((centre.y for centre in self.centres.values()), default=0) + HALF_HEIGHT
        self.columns = int(self.width - 2 * RADIUS) // PITCH + 1

    def side(self, hex: Hex, facing: int) -> tuple[Point, Point]:
        """Return the two ends of a hexside. `facing` counts clockwise from 0 for north."""
        centre = self.centres[hex]
        return centre.plus(*_CORNERS[facing]), centre.plus(*_CORNERS[facing + 1])

    def side_between(self, a: Hex, b: Hex) -> tuple[Point, Point]:
        """Return the two ends of the hexside that two adjacent hexes share."""
        return self.side(a, self.board.spots[a].around().index(self.board.spots[b]))

    def outline(self, hexes: Collection[Hex]) -> str:
        """Return the SVG path around a region of hexes, including any holes in it."""
        inside = {self.board.spots[hex] for hex in hexes}
        following = dict(
            self.side(hex, facing)
            for hex in sorted(hexes)
            for facing, spot in enumerate(self.board.spots[hex].around())
            if spot not in inside
        )
        loops = []
        while following:
            loop = [following.popitem()[1]]
            while loop[-1] in following:
                loop.append(following.pop(loop[-1]))
            loops.append(polyline(loop) + "Z")
        return "".join(loops)

    def beyond(self, hex: Hex, edge: Edge) -> Point:
        """Return a point just off the map, next to a hex on that edge."""
        dx, dy = OUTWARD[edge]
        return self.centres[hex].plus(dx * (RADIUS + 20), dy * (HALF_HEIGHT + 22))


def polyline(points: Iterable[Point]) -> str:
    """Return an SVG path of straight lines through the points."""
    return "M" + "L".join(map(str, points))


def rounded(points: Sequence[Point]) -> str:
    """Return an SVG path along the points that takes each corner in a curve."""
    bends = (
        f"L{point.between(before, 0.35)}Q{point} {point.between(after, 0.35)}"
        for before, point, after in zip(points, points[1:], points[2:], strict=False)
    )
    return f"M{points[0]}{''.join(bends)}L{points[-1]}"
