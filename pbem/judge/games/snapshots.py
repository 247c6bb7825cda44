"""A game's position as a file in the home, so that a new process need not apply all of its events again.

A snapshot is sealed with the home's key and this version of the code. It counts only while the entry that it
ends at is in the game, and that entry's hash fixes all that came before, secrets included.
"""

from functools import cache
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.board.map import Damage, board_of
from pbem.board.stored_map import MapSpec
from pbem.cache_folder import read_cached, source_version, write_cached
from pbem.game.scenario.model import Scenario
from pbem.game.state import Marker, Phase, Result, State
from pbem.game.units import Unit

FEWEST_ENTRIES = 12
"""A shorter game is as quickly read from its start."""
_SOURCES = (
    "board/*.py",
    "game/**/*.py",
    "judge/games/*.py",
    "judge/policy/stored_scenario.py",
    "judge/policy/moderation_rules.py",
)


class SavedPosition(Struct, frozen=True):
    """A `State` without its scenario. Each field but the first two is the state's own."""

    map: MapSpec | None  # if it has been corrected
    units: tuple[Unit, ...]
    turn: int
    phase: Phase
    order: tuple[str, ...]
    awaiting: tuple[str, ...]
    played: frozenset[str]
    resigned: frozenset[str]
    points: dict[str, int]
    conceded: dict[str, int]
    terrain: dict[str, Damage]
    mines: dict[tuple[str, Hex, bool], int]
    offboard: dict[str, int]
    began: dict[str, Hex]
    overruns: tuple[Hex, ...]
    blasts: tuple[Hex, ...]
    launched: bool
    standing: dict[tuple[str, str], tuple[str, ...]]
    markers: dict[str, Marker]
    result: Result | None

    @classmethod
    def of(cls, state: State) -> Self:
        map = None if state.board.spec == state.scenario.map else state.board.spec
        own = {name: getattr(state, name) for name in cls.__struct_fields__[2:]}
        return cls(map, tuple(state.units.values()), **own)

    def restored(self, scenario: Scenario) -> State:
        state = State(scenario)
        if self.map:
            state.board = board_of(self.map)
        for unit in self.units:
            state.put(unit)
        for name in self.__struct_fields__[2:]:
            setattr(state, name, getattr(self, name))
        return state


class Snapshot(Struct, frozen=True):
    """All that comes of applying a game's events, up to the entry whose hash is `head`."""

    head: str
    turns: list[tuple[int, int]]  # each entry's `turn` and `written`
    state: SavedPosition
    viewed: int  # the views are from before this entry, which is as far back as the next reports go
    views: dict[str | None, SavedPosition]


def read_snapshot(folder: Path | None, game: int, private_key: object) -> Snapshot | None:
    """Return the game's snapshot, if this code wrote one in this home and it is whole."""
    if not (data := read_cached(folder, f"{game}.snapshot", _key(private_key))):
        return None
    try:
        return _decoder().decode(data)
    except msgspec.DecodeError:  # a value is not of its declared type, so it would not come back the same
        return None


def write_snapshot(folder: Path | None, game: int, private_key: object, snapshot: Snapshot) -> None:
    try:
        data = msgspec.msgpack.encode(snapshot)
    except OverflowError:  # a scenario may give a number of more than 64 bits
        return
    write_cached(folder, f"{game}.snapshot", _key(private_key), data)


def _key(private_key: object) -> str:
    return f"snapshot {source_version(*_SOURCES)} {private_key}"


@cache
def _decoder() -> msgspec.msgpack.Decoder[Snapshot]:
    return msgspec.msgpack.Decoder(Snapshot)
