"""Checking that an owner's map has the features that the shipped scenarios need."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast, get_args

from msgspec import Struct

from pbem.board.connections import land_around, linked_to
from pbem.board.hexes import Edge, Hex, column_and_row
from pbem.board.map import Board, Hexside
from pbem.toml_files.read import shipped, shipped_names
from pbem.toml_files.records import convert

_SHAPE = (23, 23, "even", True)


class MapNeed(Struct, frozen=True):
    """Features that a map must have. `by` names the scenario, or the part of one, that needs them."""

    by: str
    town: str = ""
    swamp: str = ""
    land: str = ""
    river_bridge: str = ""
    road: str = ""  # hexes or edges, each joined to the next
    rail: str = ""
    cut_off: str = ""  # two land hexes that water must separate
    water_at: Edge | None = None
    towns: int | None = None  # how many town hexes, down to `last_row`
    last_row: int | None = None
    river_bridges: int | None = None


class _Needs(Struct):
    needs: tuple[MapNeed, ...]


def is_needed(name: str) -> bool:
    """Whether the shipped scenarios have any needs of the map of this name."""
    return name.lower() in shipped_names("maps/needs")


def unmet_needs(name: str, board: Board) -> list[str]:
    """What this board lacks to serve as the map of that name, a sentence each."""
    spec = board.spec
    if (spec.columns, spec.rows, spec.low_columns, spec.short_low_columns) != _SHAPE:
        return ["The shape of a G.E.V. map: columns = 23, rows = 23 and short_low_columns = true."]
    needs = convert(shipped(f"maps/needs/{name.lower()}"), _Needs).needs
    return [f"{lack}, for {need.by}." for need in needs for lack in _unmet(need, board)]


def _unmet(need: MapNeed, board: Board) -> Iterator[str]:
    terrain = board.terrain
    for kind in ("town", "swamp"):
        wrong = (hex for hex in getattr(need, kind).split() if terrain[hex] != kind)
        yield from (f"A {kind} at {hex}" for hex in wrong)
    wet = [hex for hex in f"{need.land} {need.cut_off}".split() if terrain[hex] in ("water", "crater")]
    yield from (f"Land at {hex}" for hex in wet)
    if need.river_bridge and need.river_bridge not in board.river_bridges():
        yield f"A river bridge at {need.river_bridge}"
    for way, stops, links in (("road", need.road, board.roads), ("railroad", need.rail, board.rails)):
        for a, b in pairwise(stops.split()):
            if not _leads(board, links, a, b):
                yield f"A {way} from {_named(a)} to {_named(b)}"
    for a, b in pairwise(need.cut_off.split()):
        if not wet and b in land_around(board, a):
            yield f"Unbroken water between {a} and {b}"
    if need.water_at and all(terrain[hex] != "water" for hex in board.along(need.water_at)):
        yield f"Water at the {need.water_at} edge"
    yield from _miscounted(need, board)


def _miscounted(need: MapNeed, board: Board) -> Iterator[str]:
    rows = [column_and_row(hex)[1] for hex, kind in board.terrain.items() if kind == "town"]
    towns = sum(row <= (need.last_row or row) for row in rows)
    if need.towns not in (None, towns):
        where = f" in rows 01-{need.last_row:02}" if need.last_row else ""
        yield f"{need.towns} town hexes{where} (it has {towns})"
    if need.river_bridges not in (None, bridges := len(board.river_bridges())):
        yield f"{need.river_bridges} river bridges (it has {bridges})"


def _leads(board: Board, links: frozenset[Hexside], a: str, b: str) -> bool:
    """Whether these roads or rails lead from `a` to `b`, each of which is a hex or a map edge."""
    return any(linked_to(board, start, links).intersection(_hexes(board, b)) for start in _hexes(board, a))


def _hexes(board: Board, stop: str) -> list[Hex]:
    return board.along(cast(Edge, stop)) if stop in get_args(Edge) else [stop]


def _named(stop: str) -> str:
    return f"the {stop} edge" if stop in get_args(Edge) else stop
