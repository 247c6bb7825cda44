"""The shapes of train couplings, mines, cruise missile flights and blasts."""

from collections.abc import Collection
from math import atan2, degrees

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.game.trains import halves
from pbem.report.maps.action import Flight, Turn
from pbem.report.maps.counters import DROP, Livery
from pbem.report.maps.geometry import Layout, Point, polyline, rounded
from pbem.rules.combat.blast import REACH
from pbem.rules.movement.train import ahead, trains_of

_FIREBALL = 2  # hexes within which little survives a blast


class Train(Struct, frozen=True):
    """The coupling between a train's halves, and the arrow that shows its heading."""

    livery: Livery
    coupling: str  # empty for a lone half
    nose: Point | None  # where an arrow shows its heading
    angle: int


class Mine(Struct, frozen=True):
    """The symbol for one side's mines in a hex."""

    livery: Livery
    at: Point
    small: bool  # beside a counter or another mine
    road: bool
    number: int


class FlightPath(Struct, frozen=True):
    """The line of a cruise missile's flight, and the rings of its blast."""

    latest: bool
    path: str
    end: Point
    angle: int
    exploded: bool
    rings: list[str]  # the blast's reach, then its fireball


def trains(view: State, layout: Layout, looks: dict[str, Livery]) -> list[Train]:
    """Return the coupling and heading of each train on the map."""
    found = []
    for lead in (train for side in looks for train in trains_of(view, side)):
        points = [layout.centres[half.hex].plus(0, DROP) for half in halves(view, lead) if half.hex]
        if not points:
            continue
        front, nose, angle = points[0], None, 0
        if lead.behind:
            onward = [layout.centres[hex].plus(0, DROP) for hex in ahead(view, lead)]
            goal = onward[0] if onward else layout.centres[lead.behind].plus(0, DROP).between(front, 2)
            northward = goal.x == front.x and goal.y < front.y  # the hex number is in the way
            nose, angle = front.towards(goal, 47 if northward else 35), _angle(front, goal)
        found.append(Train(looks[lead.side], polyline(points) if points[1:] else "", nose, angle))
    return found


def mines(view: State, layout: Layout, looks: dict[str, Livery], filled: Collection[Hex]) -> list[Mine]:
    """Return symbols for the mines that the view shows. `filled` hexes hold a counter or a wreck."""
    found = []
    hexes = [hex for _, hex, _ in view.mines]
    for (side, hex, road), count in sorted(view.mines.items()):
        small = hex in filled or hexes.count(hex) > 1
        at = layout.centres[hex].plus(*((33 if road else -33, 3) if small else (0, DROP)))
        found.append(Mine(looks[side], at, small, road, count))
    return found


def flight_paths(turns: list[Turn], layout: Layout) -> list[FlightPath]:
    """Return the path of each cruise missile that flew in these turns."""
    flights = ((flight, turn is turns[-1]) for turn in turns for flight in turn.flights)
    return [_track(flight, latest, layout) for flight, latest in flights if flight.hexes]


def _track(flight: Flight, latest: bool, layout: Layout) -> FlightPath:
    board, last = layout.board, flight.hexes[-1]
    points = [layout.centres[hex].plus(0, DROP) for hex in flight.hexes]
    if flight.entered:
        points.insert(0, layout.beyond(flight.hexes[0], flight.entered))
    rings = [
        layout.outline([hex for hex in board.spots if board.distance(hex, last) <= reach])
        for reach in ((REACH, _FIREBALL) if flight.exploded and latest else ())
    ]
    angle = _angle(points[-2:][0], points[-1])
    return FlightPath(latest, rounded(points), points[-1], angle, flight.exploded, rings)


def _angle(a: Point, b: Point) -> int:
    return round(degrees(atan2(b.y - a.y, b.x - a.x)))
