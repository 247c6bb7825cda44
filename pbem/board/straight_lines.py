"""Straight lines between the centres of hexes, worked out exactly.

The grid is stretched so that a hex's centre is at (3x, y), which puts its corners on whole numbers.
"""

from functools import lru_cache
from typing import TypeAlias

from pbem.board.hexes import Hex, Spot
from pbem.board.map import Board, Hexside

_Point: TypeAlias = tuple[int, int]
_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


def hexes_touched(board: Board, a: Hex, b: Hex) -> list[Hex]:
    """Return the hexes between `a` and `b` that the line crosses or touches, nearest to `a` first.

    Touching a side or a corner is enough.
    """
    return list(_touched(board, a, b))


@lru_cache(maxsize=2**12)  # the table asks for each laser's line to each enemy after every tap
def _touched(board: Board, a: Hex, b: Hex) -> tuple[Hex, ...]:
    start, end = _centre(board.spots[a]), _centre(board.spots[b])
    found, frontier = {a}, [a]
    while frontier:
        for hex in board.neighbours(frontier.pop()):
            if hex not in found and _meets(start, end, _corners(board.spots[hex])):
                found.add(hex)
                frontier.append(hex)
    return tuple(sorted(found - {a, b}, key=lambda hex: (board.distance(a, hex), hex)))


def touches_hexside(board: Board, a: Hex, b: Hex, hexside: Hexside) -> bool:
    """Whether the line from `a` to `b` crosses or touches the hexside."""
    one, other = (set(_corners(board.spots[hex])) for hex in hexside)
    return _meets(_centre(board.spots[a]), _centre(board.spots[b]), sorted(one & other))


def straight_path(board: Board, a: Hex, b: Hex) -> list[Hex]:
    """The hexes entered on a shortest way from `a` to `b` that keeps nearest the line.

    Where the line runs between two hexes, the way takes the lower number.
    """
    from fractions import Fraction

    start, end, steps = board.spots[a], board.spots[b], board.distance(a, b)
    path = [a]
    for step in range(1, steps + 1):
        x, y = (p + (q - p) * Fraction(step, steps) for p, q in zip(start, end, strict=True))
        onward = [hex for hex in board.neighbours(path[-1]) if board.distance(hex, b) == steps - step]
        path.append(
            min(onward, key=lambda hex: 3 * (board.spots[hex].x - x) ** 2 + (board.spots[hex].y - y) ** 2)
        )
    return path[1:]


def _centre(spot: Spot) -> _Point:
    return 3 * spot.x, spot.y


def _corners(spot: Spot) -> list[_Point]:
    return [(3 * spot.x + dx, spot.y + dy) for dx, dy in _CORNERS]


def _meets(start: _Point, end: _Point, shape: list[_Point]) -> bool:
    """Whether a line segment shares a point with a hex or a hexside, by the separating axis test."""
    for nx, ny in ((end[1] - start[1], start[0] - end[0]), (0, 1), (1, 1), (1, -1), (1, 0)):
        line = [nx * x + ny * y for x, y in (start, end)]
        spread = [nx * x + ny * y for x, y in shape]
        if max(line) < min(spread) or max(spread) < min(line):
            return False
    return True
