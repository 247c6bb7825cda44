"""Finding the maps that a `[map]` table names: an owner's own first, then the shipped ones."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pbem.board.joining import PartMap, joined
from pbem.board.map import board_of
from pbem.board.numbering import SHEET_NAME
from pbem.board.stored_map import MapSpec
from pbem.errors import InputError, at_most, suggestion
from pbem.game.loading.map_table import MapTable, build_map
from pbem.game.scenario import limits
from pbem.toml_files.read import opened, parse, shipped, shipped_names
from pbem.toml_files.records import convert, lower_keys

_RENAMED = re.compile(r"(.+?)\s+as\s+(\w+)", re.I)


class _Holder(Struct):
    """A wrapper that makes error messages name the `map` table as the place of a fault."""

    map: MapTable


class MapFinder(NamedTuple):
    """Finds and loads maps, from an owner's folders or from the shipped maps."""

    folders: tuple[Path, ...] = ()  # folders of an owner's maps, searched in order
    near: Path | None = None  # the folder that a map's path is relative to; with None, paths are refused
    reading: tuple[Path, ...] = ()  # the files that are open, so that g1.toml can start from the shipped g1

    def read(self, table: Any) -> MapSpec:
        """The map that a `[map]` table describes."""
        typed = convert({"map": table}, _Holder).map
        at_most(sum(map(len, typed.sheets or ())), limits.SHEETS, "maps in `sheets`")
        at_most(len(typed.ruins), limits.RUINS, "`ruins`")
        if typed.base is not None and typed.sheets is not None:
            raise InputError("Give `sheets` or a base, not both.")
        if typed.sheets is not None:
            return build_map(typed, self._joined(typed.sheets))
        return build_map(typed, None if typed.base is None else self.load(typed.base))

    def load(self, name: str) -> MapSpec:
        """A map by its name, or by the path of its file."""
        name = name.strip()
        if path := self.own(name):
            spec = self.load_file(path)
        elif name.lower() in shipped_names("maps"):
            spec = _shipped_map(name.lower())
        elif (path := Path(name.replace("\\", "/"))).suffix or len(path.parts) > 1:
            if self.near is None:
                raise InputError(f"The map `{name}` is a file, and only a scenario file can name one.")
            path = self.near / path
            if not path.is_file():
                raise InputError(f"There is no map file `{name}`: nothing is at {path}.")
            spec = self.load_file(path)
        else:
            hint = suggestion(name, self.names())
            raise InputError(f"There is no map `{name}`.{hint} The maps are: {', '.join(self.names())}.")
        sheet = (path.stem if path else name).upper()
        if len(board_of(spec).sheets) > 1 or spec.low_columns == "odd" or not SHEET_NAME.fullmatch(sheet):
            return spec
        return replace(spec, sheets=((sheet,),))

    def names(self) -> list[str]:
        """Return the names of all the maps, shipped or the owner's."""
        return sorted({*shipped_names("maps"), *(path.stem.lower() for path in self._own_files())})

    def own(self, name: str) -> Path | None:
        """Return the owner's file for the map of this name, or None if there is none."""
        return next((path for path in self._own_files() if path.stem.lower() == name.lower()), None)

    def _own_files(self) -> list[Path]:
        paths = (path for folder in self.folders if folder.is_dir() for path in sorted(folder.iterdir()))
        return [
            path for path in paths if path.suffix.lower() == ".toml" and path.resolve() not in self.reading
        ]

    def load_file(self, path: Path) -> MapSpec:
        if path.resolve() in self.reading:
            raise InputError(f"The map `{path.name}` starts from itself.")
        at_most(len(self.reading) + 1, limits.MAP_FILES, "map files that start one from another")
        with opened(path) as text:
            table = lower_keys(parse(text))
            if isinstance(table.get("map"), dict):  # copied from a scenario, heading and all
                table |= lower_keys(table.pop("map"))
            return MapFinder(self.folders, path.parent, (*self.reading, path.resolve())).read(table)

    def _joined(self, entries: tuple[tuple[str, ...], ...]) -> MapSpec:
        if not entries or not all(entries):
            raise InputError('`sheets` lists rows of maps, as [["s1"], ["g1"]], and cannot be empty.')
        bands = [[self._sheet(entry) for entry in band] for band in entries]
        names = [sheet.name for band in bands for sheet in band]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise InputError(
                f'`sheets` has {twice} twice. Name one of them, as "{twice.lower()} as {twice}B".'
            )
        if len(names) == 1:
            return replace(bands[0][0].board.spec, sheets=((names[0],),))
        return joined(bands)

    def _sheet(self, entry: str) -> PartMap:
        """Load one entry of `sheets`, such as "g1" or "g1 as G1B"."""
        renamed = _RENAMED.fullmatch(entry.strip())
        source, name = renamed.groups() if renamed else (entry, Path(entry.strip()).stem)
        board = board_of(self.load(source))
        if not SHEET_NAME.fullmatch(name.upper()):
            raise InputError(f'In `sheets`, `{entry}` needs a short name for its hexes: "{source} as M1".')
        return PartMap(name.upper(), board)


@cache
def _shipped_map(name: str) -> MapSpec:
    return MapFinder().read(shipped(f"maps/{name}"))
