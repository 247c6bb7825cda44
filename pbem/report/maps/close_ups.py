"""Choosing the busiest parts of a large board, to show enlarged as close-ups."""

from collections import Counter
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.report.maps.action import Action
from pbem.report.maps.deployment import areas
from pbem.report.maps.geometry import GRAIN, HALF_HEIGHT, PITCH, Layout, Point

_HIGHEST = {"A": 21 * HALF_HEIGHT, "B": 13 * HALF_HEIGHT}  # each close-up's height limit, to fit in a mail
_LOWEST = 11 * HALF_HEIGHT
_CLEARANCE = Point(PITCH, 1.5 * HALF_HEIGHT)  # the least distance from a hex of interest to the frame
_CANDIDATES = 80
_BARE_ZONE = 1  # the interest of an empty hex of a set-up zone
_WORTH_A_SECOND = 0.15  # the share of the first close-up's interest that a second must exceed


class Window(NamedTuple):
    """The rectangle of the board that one close-up shows."""

    name: str
    left: float
    top: float
    width: float
    height: float

    def holds(self, point: Point, inset: Point) -> bool:
        """Return whether the point is inside, by a margin of `inset`. A negative margin reaches outside."""
        return (
            self.left + inset.x <= point.x <= self.left + self.width - inset.x
            and self.top + inset.y <= point.y <= self.top + self.height - inset.y
        )


def windows(view: State, action: Action, layout: Layout, width: float) -> list[Window]:
    """Return up to two windows of this width on the busiest parts of the board, each as high as it needs."""
    interest = {layout.centres[hex]: weight for hex, weight in sorted(_interest(view, action).items())}
    found: list[Window] = []
    least = 0.0
    for name, height in _HIGHEST.items():
        centres = sorted(interest, key=lambda point: -interest[point])[:_CANDIDATES]
        frames = (Window(name, x - width / 2, y - height / 2, width, height) for x, y in centres)
        groups = ([point for point in interest if frame.holds(point, _CLEARANCE)] for frame in frames)
        best = max(groups, key=lambda group: sum(map(interest.__getitem__, group)), default=[])
        if (total := sum(map(interest.__getitem__, best))) <= least:
            break
        least = total * _WORTH_A_SECOND
        found.append(window := _around(name, best, width, layout))
        left = (at for at in interest if interest[at] > _BARE_ZONE and not window.holds(at, Point(30, 30)))
        interest = {at: interest[at] for at in left}
    return found


def _interest(view: State, action: Action) -> dict[Hex, float]:
    """Return a weight for each hex that is worth showing.

    Fighting weighs most, then units near an enemy, then moves, then any other unit or a set-up zone.
    """
    weights: Counter[Hex] = Counter()
    units = [(unit.side, unit.hex) for unit in view.units.values() if unit.hex]
    for side, hex in units:
        hostile = (at for other, at in units if other != side and not view.scenario.allied(side, other))
        weights[hex] += 30 if any(view.board.distance(hex, at) <= 6 for at in hostile) else 10
    for turn in action.turns:
        fought = [*(hex for line in turn.fire for hex in line), *turn.rams, *turn.overruns, *turn.mines]
        weights.update(dict.fromkeys(fought, 60))
        weights.update({flight.hexes[-1]: 200 for flight in turn.flights if flight.hexes})
        weights.update({trail.hexes[-1]: 15 for trail in turn.trails.values()})
    weights.update({loss.hex: 60 for loss in action.losses})
    zones = [area for area in areas(view) if area.side in view.awaiting and area.name]
    weights.update({hex: _BARE_ZONE for area in zones for hex in area.hexes})
    return dict(weights)


def _around(name: str, points: list[Point], width: float, layout: Layout) -> Window:
    xs, ys = [point.x for point in points], [point.y for point in points]
    height = max(_LOWEST, max(ys) - min(ys) + 6 * HALF_HEIGHT)
    height = min(height, _HIGHEST[name], layout.height + 2 * GRAIN)
    left = _within((min(xs) + max(xs) - width) / 2, width, layout.width)
    top = _within((min(ys) + max(ys) - height) / 2, height, layout.height)
    return Window(name, left, top, width, height // GRAIN * GRAIN)


def _within(start: float, length: float, extent: float) -> int:
    """Return `start`, slid so that `length` from it lies on the board, and rounded to a multiple of GRAIN."""
    return round(max(-GRAIN, min(start, extent + GRAIN - length)) / GRAIN) * GRAIN
