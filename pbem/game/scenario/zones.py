"""Named areas of the map. They are worked out from the board, so they fit an owner's own boards too."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from pbem.board.hexes import Edge, Hex, column_and_row
from pbem.board.map import Board, MapSpec, Terrain, board_of
from pbem.board.paths import spread
from pbem.board.straight_lines import straight_path
from pbem.errors import InputError, suggestion
from pbem.game.scenario.tables import Count

_OPPOSITE: dict[Edge, Edge] = {"north": "south", "south": "north", "east": "west", "west": "east"}


class Zone(Struct, frozen=True, omit_defaults=True):
    """An area of the map: the hexes that pass every test given, with `hexes` and `plus`, less `minus`."""

    about: str = ""  # the zone in words, for the first report
    rows: str = ""  # "8-16"
    columns: str = ""
    sheet: str = ""  # on this one of the joined maps
    terrain: Terrain | None = None  # as printed
    edges: tuple[Edge, ...] = ()
    land: str = ""  # connected to this hex without crossing water
    within: Count | None = None  # at most this many hexes from `of`
    of: str = ""  # the hex or zone that `within` is measured from
    side: Edge | None = None  # on the border that `road` and `line` make, or to this side of it
    road: str = ""  # a border along the shortest road through these hexes
    line: str = ""  # a border of straight lines through these hexes
    hexes: str = ""
    plus: tuple[str, ...] = ()
    minus: tuple[str, ...] = ()


@lru_cache(maxsize=64)
def zones_on(spec: MapSpec, zones: tuple[tuple[str, Zone], ...]) -> dict[str, frozenset[Hex]]:
    """Return each zone's hexes on this map. The result is cached, so the caller must not change it."""
    board, written = board_of(spec), dict(zones)
    found: dict[str, frozenset[Hex]] = {}
    started: set[str] = set()

    def hexes_of(name: str) -> frozenset[Hex]:
        name = name.lower()
        if name not in written:
            raise InputError(f"There is no zone `{name}`.{suggestion(name, written)}")
        if name not in found:
            if name in started:
                raise InputError(f"The zone `{name}` is defined by way of itself.")
            started.add(name)
            found[name] = _hexes(board, written[name], hexes_of)
        return found[name]

    return {name: hexes_of(name) for name in written}


def _hexes(board: Board, zone: Zone, other: Callable[[str], frozenset[Hex]]) -> frozenset[Hex]:
    tests = list(_tests(board, zone, other))
    found = set.intersection(*map(set, tests)) if tests else set()
    found = found.union(board.read_hexes(zone.hexes, "hexes"), *map(other, dict.fromkeys(zone.plus)))
    if not (tests or zone.hexes or zone.plus):
        found = set(board.spots)
    return frozenset(found.difference(*map(other, dict.fromkeys(zone.minus))))


def _tests(board: Board, zone: Zone, other: Callable[[str], frozenset[Hex]]) -> Iterator[Iterable[Hex]]:
    """Yield, for each test that the zone gives, the hexes that pass it."""
    if zone.rows or zone.columns:
        columns, rows = _span(zone.columns), _span(zone.rows)
        places = (
            board.places_on(zone.sheet) if zone.sheet else {hex: column_and_row(hex) for hex in board.spots}
        )
        yield [hex for hex, (column, row) in places.items() if column in columns and row in rows]
    if zone.sheet:
        yield board.on_sheet(zone.sheet)
    if zone.terrain:
        yield [hex for hex, terrain in board.terrain.items() if terrain == zone.terrain]
    if zone.edges:
        yield [hex for edge in set(zone.edges) for hex in board.along(edge)]
    if zone.land:
        yield _flood(board, board.read_hexes(zone.land, "land"), lambda hex: board.terrain[hex] != "water")
    if (zone.within is None) != (not zone.of):
        raise InputError("A zone's `within` and `of` go together.")
    if zone.within is not None:
        yield board.within([centre] if (centre := board.find(zone.of)) else other(zone.of), zone.within)
    if bool(zone.side) != bool(zone.road or zone.line):
        raise InputError("A zone's `side` goes with a `road` or a `line`.")
    if zone.side:
        border = _border(board, zone)
        beyond = _flood(board, board.along(_OPPOSITE[zone.side]), lambda hex: hex not in border)
        yield board.spots.keys() - beyond


def _flood(board: Board, seeds: Iterable[Hex], open: Callable[[Hex], bool]) -> set[Hex]:
    found = set(filter(open, seeds))
    frontier = list(found)
    while frontier:
        fresh = [hex for hex in board.neighbours(frontier.pop()) if hex not in found and open(hex)]
        found.update(fresh)
        frontier += fresh
    return found


def _border(board: Board, zone: Zone) -> set[Hex]:
    road, line = board.read_hexes(zone.road, "road"), board.read_hexes(zone.line, "line")
    border = {*road, *line, *(hex for a, b in pairwise(line) for hex in straight_path(board, a, b))}

    def along_roads(here: Hex) -> Iterator[tuple[Hex, int]]:
        return ((hex, 1) for hex in board.neighbours(here) if frozenset((here, hex)) in board.roads)

    for start, end in pairwise(road):
        path = next((path for _, path in spread(start, along_roads) if path[-1] == end), None)
        if path is None:
            raise InputError(f"A zone follows the `road` from `{start}` to `{end}`, and this map has none.")
        border.update(path)
    return border


def _span(text: str) -> range:
    if not text:
        return range(1, 100)
    first, _, last = text.partition("-")
    try:
        return range(int(first), int(last or first) + 1)
    except ValueError:
        raise InputError(f"`{text}` is not a range of rows or columns. Write it as 8-16.") from None
