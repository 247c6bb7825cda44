"""Finding a scenario, filling in its stem, map and tables, and reading it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pbem.board.stored_map import MapSpec
from pbem.errors import InputError, suggestion
from pbem.game.loading.map_files import MapFinder
from pbem.game.loading.validate import validated
from pbem.game.loading.validate_units import check_loads
from pbem.game.loading.versions import full_table, merged
from pbem.game.scenario.model import Scenario
from pbem.toml_files.read import opened, parse, shipped, shipped_names
from pbem.toml_files.records import convert, lower_keys


def scenario_ids() -> list[str]:
    return shipped_names("")


def load_scenario(
    name: str | Path,
    options: Iterable[str] = (),
    maps: Iterable[Path] = (),
    changes: dict[str, Any] | None = None,
) -> Scenario:
    """Load a shipped scenario by its id, or a TOML file by its path, with these options and changes.

    A map is looked for by name in each of the folders `maps`, and then among the shipped ones.
    """
    path = Path(name)
    if isinstance(name, str) and name.lower() in scenario_ids():
        return _build(shipped(name.lower()), name.lower(), options, MapFinder(tuple(maps)), changes)
    if not path.exists() and not path.suffix and len(path.parts) == 1:
        if path.name.lower() in shipped_names("campaigns"):
            raise InputError(f"`{name}` is a campaign, not a scenario. Start it with `pbem campaign new`.")
        hint = suggestion(path.name, scenario_ids())
        raise InputError(f"There is no scenario `{name}`.{hint} `pbem scenarios` lists them.")
    with opened(path) as text:
        return _build(parse(text), path.stem, options, MapFinder(tuple(maps), path.parent), changes)


def read_scenario(
    text: str, id: str = "position", options: Iterable[str] = (), maps: Iterable[Path] = ()
) -> Scenario:
    """A scenario or position from its TOML text."""
    return _build(parse(text), id, options, MapFinder(tuple(maps)))


def without_sides(id: str, map: MapSpec) -> Scenario:
    """A bare map in the form of a scenario, to be drawn."""
    table = {"id": id, "title": map.title, "rules": "gev", "map": map, "sides": []}
    return convert(table | {"tables": _shipped_tables()}, Scenario)


def _build(
    table: dict[str, Any],
    id: str,
    options: Iterable[str],
    atlas: MapFinder,
    changes: dict[str, Any] | None = None,
) -> Scenario:
    options = [options] if isinstance(options, str) else options
    table = full_table(lower_keys(table), options, lower_keys(changes or {}))
    if "map" in table:
        table["map"] = atlas.read(table["map"])
    table["tables"] = merged(_shipped_tables(), table.get("tables", {}), "tables")
    scenario = validated(convert({"id": id} | table, Scenario))
    check_loads(scenario)
    return scenario


def _shipped_tables() -> dict[str, Any]:
    return shipped("tables/combat") | {"units": shipped("tables/units")}
