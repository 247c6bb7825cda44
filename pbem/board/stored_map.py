"""A map as a game stores it: complete in itself, whatever it was put together from."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pbem.board.hexes import Edge

LARGEST = 99  # a hex number has two digits for the column and two for the row
Extent: TypeAlias = Annotated[int, Meta(ge=1, le=LARGEST)]


class MapSpec(Struct, frozen=True, omit_defaults=True):
    """A complete map, in the form that is stored with a game.

    Hexes are listed in strings, as "0505 0506". `columns` and `rows` measure the whole board.
    """

    columns: Extent
    rows: Extent
    low_columns: Literal["even", "odd"] = "even"
    short_low_columns: bool = False
    title: str = ""
    closed_edges: tuple[Edge, ...] = ()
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
    damaged: str = ""  # towns and forests that start damaged
    cut: str = ""  # hexes whose road, railroad or river bridge starts cut
    cut_bridges: str = ""  # stream bridges that start down, as pairs of hexes
    sheets: tuple[tuple[str, ...], ...] = ()  # the names of its maps, in rows from the north
    stand_in: bool = False  # part of the map was drawn for pbem, in place of a printed board
