"""The shapes of set-up zones, and of the signs along the map's edges."""

from collections.abc import Collection

from msgspec import Struct

from pbem.board.hexes import Edge, Hex, Spot
from pbem.board.map import Board
from pbem.report.maps.counters import Livery
from pbem.report.maps.deployment import Area, Gate
from pbem.report.maps.geometry import PITCH, Layout, Point
from pbem.report.maps.lettering import Label, fitted, width_of
from pbem.report.maps.terrain import GroundShapes

_SIGN_OFFSET = 19


class Shade(Struct, frozen=True):
    """The shading and the label of one set-up zone."""

    livery: Livery
    outline: str
    limited: bool
    at: Point
    label: Label
    width: int


class Sign(Struct, frozen=True):
    """A band along a map edge, which says that a side enters or can escape there.

    Its chevrons point to the top of the lettering if `way` is 1, and to the bottom if it is -1.
    """

    livery: Livery
    at: Point
    angle: int
    length: int
    label: Label
    way: int
    chevrons: range
    entry: bool

    @property
    def reach(self) -> Point:
        """How far it extends from its centre, to each side and up and down."""
        along, across = self.length / 2 + 1, _SIGN_OFFSET
        return Point(across, along) if self.angle else Point(along, across)


def shades(
    areas: list[Area],
    ground: GroundShapes,
    looks: dict[str, Livery],
    occupied: Collection[Hex],
    size: float,
    drop: float,
) -> list[Shade]:
    """Return the shading of each named set-up zone, with its label placed where it hides least.

    A label has this font size. It lies `drop` below the centre of a hex, to fall between the hex numbers.
    """
    layout, found = ground.layout, []
    crowded = {*occupied, *(hex for hex, kind in ground.terrain.items() if kind != "clear")}
    crowded.update(*layout.board.ridges)
    for area in (area for area in areas if area.name):  # shading the whole map would tell nothing
        label = fitted(area.label, size, max(layout.width - 30, 400))
        width = round(width_of(label.text, label.size) * label.squeeze) + 16
        hex, covered = _clear_place(layout.board, area.hexes, width // (2 * PITCH) + 1, crowded)
        crowded.update(covered)
        half = min(width, layout.width) / 2
        x, y = layout.centres[hex]
        at = Point(min(max(x, half), layout.width - half), y + drop)
        found.append(
            Shade(looks[area.side], layout.outline(area.hexes), area.limit is not None, at, label, width)
        )
    return found


def signs(gates: list[Gate], layout: Layout, looks: dict[str, Livery]) -> list[Sign]:
    """Return a sign for each gate. Sides that use the same edge share its length."""
    width, height = layout.width, layout.height
    edges: dict[Edge, tuple[Point, Point, int, int]] = {
        "north": (Point(0, -_SIGN_OFFSET), Point(width, -_SIGN_OFFSET), 0, -1),
        "south": (Point(0, height + _SIGN_OFFSET), Point(width, height + _SIGN_OFFSET), 0, 1),
        "west": (Point(-_SIGN_OFFSET, 0), Point(-_SIGN_OFFSET, height), -90, -1),
        "east": (Point(width + _SIGN_OFFSET, 0), Point(width + _SIGN_OFFSET, height), 90, -1),
    }
    found = []
    for edge, (start, end, angle, inward) in edges.items():
        sharing = [gate for gate in gates if gate.edge == edge]
        for n, gate in enumerate(sharing):
            length = int((height if angle else width) / len(sharing)) - 4
            label = fitted(f"{gate.side} {gate.verb} here", 19, length - 6)
            entry = gate.verb == "enters"
            chevrons = range(int(width_of(label.text, label.size) / 2) + 30, length // 2 - 14, 63)
            at = start.between(end, (n + 0.5) / len(sharing))
            way = inward if entry else -inward
            found.append(Sign(looks[gate.side], at, angle, length, label, way, chevrons, entry))
    return found


def _clear_place(board: Board, zone: frozenset[Hex], reach: int, crowded: set[Hex]) -> tuple[Hex, list[Hex]]:
    """Return the hex of a zone at which a label hides least, and the hexes that the label covers there.

    The label spans `reach` columns each way.
    """
    hexes = {board.spots[hex]: hex for hex in sorted(zone)}
    middle_x, middle_y = (sum(values) / len(hexes) for values in zip(*hexes, strict=True))

    def under(spot: Spot) -> list[Hex | None]:
        return [hexes.get(Spot(spot.x + dx, spot.y - dx % 2)) for dx in range(-reach, reach + 1)]

    def cost(spot: Spot) -> float:
        hidden = sum(hex is None or hex in crowded for hex in under(spot))
        return hidden * 6 + abs(spot.x - middle_x) + abs(spot.y - middle_y) / 2

    best = min(hexes, key=cost)
    return hexes[best], [hex for hex in under(best) if hex]
