"""Boards that differ from another in one hex or hexside. A board is shared, so it is never changed."""

from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from pbem.board.hexes import Hex
from pbem.board.map import Board, Hexside, Terrain, hexside_name
from pbem.board.map_draft import MapDraft

HexsideFeature: TypeAlias = Literal["road", "railroad", "stream", "ridge"]
HEXSIDE_FEATURES: tuple[HexsideFeature, ...] = get_args(HexsideFeature)

_KEYS = {"road": "roads", "railroad": "rails", "stream": "streams", "ridge": "ridges"}
_KEPT = 256  # each of a game's views makes the same boards again


def hexsides_of(board: Board, feature: HexsideFeature) -> frozenset[Hexside]:
    """Return the hexsides that this feature crosses or lies along."""
    found: frozenset[Hexside] = getattr(board, _KEYS[feature])
    return found


@lru_cache(maxsize=_KEPT)
def with_ground(board: Board, place: str, terrain: Terrain | None) -> Board:
    """Return the board with no damage at this hex or stream bridge, and with the hex's new terrain if any."""
    draft = _draft_of(board)
    if terrain:
        draft.terrain[place] = terrain
    for hexes in draft.damage.values():
        hexes.discard(place)
    draft.hexsides["cut_bridges"] = {
        one for one in draft.hexsides["cut_bridges"] if hexside_name(one) != place
    }
    return Board(draft.spec())


@lru_cache(maxsize=_KEPT)
def with_hexside(board: Board, a: Hex, b: Hex, feature: HexsideFeature, present: bool) -> Board:
    """Return the board with or without the feature between two adjacent hexes."""
    draft, key, hexside = _draft_of(board), _KEYS[feature], frozenset((a, b))
    if key in draft.hexsides:
        (draft.hexsides[key].add if present else draft.hexsides[key].discard)(hexside)
    elif present:
        draft.lines[key].append([a, b])
    else:
        draft.unlink(key, [hexside])
    return Board(draft.spec())


def _draft_of(board: Board) -> MapDraft:
    draft = MapDraft(board.spec)
    draft.add(board)
    return draft
