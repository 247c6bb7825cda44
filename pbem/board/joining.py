"""Joining maps at their edges into one board (2.001, 2.002)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.board.map import Board
from pbem.board.map_draft import LINE_KEYS, MapDraft
from pbem.board.stored_map import LARGEST, MapSpec
from pbem.errors import InputError

_WAYS = {"roads": "road", "rails": "railroad"}


class PartMap(NamedTuple):
    """One of the maps to be joined, with the name that prefixes its hex numbers."""

    name: str
    board: Board


def joined(bands: Sequence[Sequence[PartMap]]) -> MapSpec:
    """Join rows of maps, given north to south and west to east, into one map.

    Raises `InputError` if terrain, roads or railroads do not match at a join.
    """
    draft = MapDraft(_frame(bands))
    for sheet in (sheet for band in bands for sheet in band):
        names = {hex: draft.bare.fitting(f"{sheet.name}-{hex}")[0] for hex in sheet.board.spots}
        draft.add(sheet.board, names.__getitem__)
    seams = [(a, b, True) for band in bands for a, b in pairwise(band)]
    seams += [(a, b, False) for north, south in pairwise(bands) for a, b in zip(north, south, strict=True)]
    for a, b, beside in seams:
        if faults := list(mismatches(a, b, beside)):
            more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
            raise InputError(
                f"In `sheets`, {a.name} and {b.name} do not match at the join: {faults[0]}{more}."
            )
        for key in LINE_KEYS:
            ours, theirs = _links_at(a.board, key), _links_at(b.board, key)
            for here, there, shared in _facing(a.board, beside):
                if ours[here] and theirs[there] and not shared:
                    draft.lines[key].append([f"{a.name}-{here}", f"{b.name}-{there}"])
    return draft.spec()


def mismatches(a: PartMap, b: PartMap, beside: bool) -> Iterator[str]:
    """Yield a phrase for each place where two maps disagree at their join.

    `b` lies east of `a` if `beside` is true, and south of `a` otherwise.
    """
    for here, there, shared in _facing(a.board, beside):
        ours, theirs = a.board.terrain[here], b.board.terrain[there]
        if shared and ours != theirs:
            yield f"{a.name}-{here} is {ours}, and the same hex, {b.name}-{there}, is {theirs}"
    for key, way in _WAYS.items():
        on_a, on_b = _links_at(a.board, key), _links_at(b.board, key)
        for here, there, _ in _facing(a.board, beside):
            ends = {on_a[here]: f"{a.name}-{here}", on_b[there]: f"{b.name}-{there}"}
            if ends.keys() == {0, 1}:
                yield f"a {way} leaves at {ends[1]}, and {ends[0]} has none"


def _facing(board: Board, beside: bool) -> list[tuple[Hex, Hex, bool]]:
    """Return each hex at the join, the hex that it meets on the next map, and whether the two are one hex."""
    columns, rows = board.spec.columns, board.spec.rows
    if beside:
        return [(f"{columns:02}{row:02}", f"01{row:02}", True) for row in range(1, rows + 1)]
    return [(f"{n:02}{rows - 1 + n % 2:02}", f"{n:02}01", n % 2 == 1) for n in range(1, columns + 1)]


def _links_at(board: Board, key: str) -> Counter[Hex]:
    """Count the road or rail links that touch each hex."""
    return Counter(hex for link in getattr(board, key) for hex in link)


def _frame(bands: Sequence[Sequence[PartMap]]) -> MapSpec:
    """Return an empty map of the joined board's size, after checking that the maps can be joined."""
    sheets = [sheet for band in bands for sheet in band]
    first = sheets[0].board.spec
    for name, board in sheets:
        if len(board.sheets) > 1:
            raise InputError(f"In `sheets`, {name} is itself joined. List its maps one by one.")
        if board.spots != sheets[0].board.spots:
            raise InputError(f"In `sheets`, {name} is not the size and shape of {sheets[0].name}.")
    columns, rows = (first.columns - 1) * len(bands[0]) + 1, (first.rows - 1) * len(bands) + 1
    if max(columns, rows) > LARGEST:
        raise InputError(f"These `sheets` make {columns} columns by {rows} rows, and the most is {LARGEST}.")
    return MapSpec(
        columns,
        rows,
        first.low_columns,
        first.short_low_columns,
        title=" / ".join(" + ".join(sheet.name for sheet in band) for band in bands),
        sheets=tuple(tuple(sheet.name for sheet in band) for band in bands),
        stand_in=any(sheet.board.spec.stand_in for sheet in sheets),
    )
