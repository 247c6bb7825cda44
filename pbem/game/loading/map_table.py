"""The `[map]` table as it is typed, and what it does to the map that it starts from."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from pbem.board.hexes import Edge
from pbem.board.map import Hexside, board_of, hexside_name
from pbem.board.map_draft import LINE_KEYS, MapDraft
from pbem.board.ruins import Ruins, apply_ruins
from pbem.board.stored_map import Extent, MapSpec
from pbem.board.terrain_grid import read_grid
from pbem.errors import InputError

_SHAPE = ("columns", "rows", "low_columns", "short_low_columns")
_LABELS = ("title", "closed_edges", "stand_in")


class MapTable(Struct, frozen=True):
    """A scenario's `[map]`, or a whole map file. None is a key that was not given."""

    base: str | None = None
    sheets: tuple[tuple[str, ...], ...] | None = None
    columns: Extent | None = None
    rows: Extent | None = None
    low_columns: Literal["even", "odd"] | None = None
    short_low_columns: bool | None = None
    title: str | None = None
    closed_edges: tuple[Edge, ...] | None = None
    stand_in: bool | None = None
    grid: str = ""
    clear: str = ""
    town: str = ""
    forest: str = ""
    swamp: str = ""
    water: str = ""
    crater: str = ""
    rubble: str = ""
    beach: str = ""
    ridges: str = ""
    streams: str = ""
    roads: tuple[str, ...] = ()
    rails: tuple[str, ...] = ()
    no_ridges: str = ""
    no_streams: str = ""
    no_roads: tuple[str, ...] = ()
    no_rails: tuple[str, ...] = ()
    damaged: str = ""
    cut: str = ""
    cut_bridges: str = ""
    ruins: tuple[Ruins, ...] = ()


def build_map(table: MapTable, start: MapSpec | None) -> MapSpec:
    """Return the map made by laying the table over `start`, or over clear ground if `start` is None."""
    given = {key: value for key, value in asdict(table).items() if value is not None}
    lists = {key: given[key] for key in MapSpec.__struct_fields__ if given.get(key)}
    lists = {key: value for key, value in lists.items() if key not in (*_SHAPE, *_LABELS, "sheets")}
    frame = replace(_ground(table, start), **{key: given[key] for key in _LABELS if key in given})
    edits = (table.grid, table.clear, table.no_ridges, table.no_streams, table.no_roads, table.no_rails)
    if not (any(edits) or table.ruins or (start and lists)):
        spec = replace(frame, **lists)
        board_of(spec)
        return spec
    draft = MapDraft(frame)
    draft.add(board_of(frame))
    if table.grid:
        draft.terrain |= read_grid(table.grid, draft.bare)
    _remove(draft, table)
    draft.add(board_of(replace(draft.bare.spec, **lists)))
    for ruins in table.ruins:
        apply_ruins(draft, ruins)
    return draft.spec()


def _ground(table: MapTable, start: MapSpec | None) -> MapSpec:
    """Return the map to build on: `start`, or else a clear map of the table's size."""
    if start:
        for key in _SHAPE:
            if getattr(table, key) not in (None, getattr(start, key)):
                raise InputError(f"`{key}` cannot be changed: the map that this one starts from settles it.")
        if table.grid and len(board_of(start).sheets) > 1:
            raise InputError("A `grid` describes one map, and cannot be laid over joined ones.")
        return start
    if table.columns is None or table.rows is None:
        key = "columns" if table.columns is None else "rows"
        raise InputError(
            f"A key is missing: `{key}` in `map`. A map needs its size, or a base to start from."
        )
    return MapSpec(table.columns, table.rows, table.low_columns or "even", bool(table.short_low_columns))


def _remove(draft: MapDraft, table: MapTable) -> None:
    """Take out of the draft what the table lists under `clear` and the `no_` keys."""
    board = draft.bare
    draft.terrain |= dict.fromkeys(board.read_hexes(table.clear, "clear"), "clear")
    for key in ("ridges", "streams"):
        gone = board.read_hexsides(getattr(table, f"no_{key}"), f"no_{key}")
        _check_there(gone, draft.hexsides[key], key)
        draft.hexsides[key] -= gone
    for key in LINE_KEYS:
        gone = board.read_links(getattr(table, f"no_{key}"), f"no_{key}")
        _check_there(gone, draft.links(key), key)
        draft.unlink(key, gone)


def _check_there(gone: frozenset[Hexside], there: set[Hexside], key: str) -> None:
    if absent := gone - there:
        a, b = sorted(min(absent, key=hexside_name))
        raise InputError(f"`no_{key}` names `{a}` and `{b}`, and the map has no {key} between them.")
