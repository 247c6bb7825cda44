"""Putting every unit type, zone, side and hex that a scenario names into its standard spelling."""

import re
from collections.abc import Callable, Iterator
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from pbem.board.hexes import Edge
from pbem.board.map import board_of
from pbem.errors import InputError, suggestion
from pbem.game.scenario.forces import UnitSpec
from pbem.game.scenario.model import Scenario

_PLAIN = ("map", "tables", "zones", "markers")  # the scenario's keys that are not respelled


def respelled(scenario: Scenario) -> Scenario:
    """Return the scenario with every name in its standard spelling, or raise `InputError` for an unknown one.

    A key means the same thing wherever it stands, so one walk over the scenario serves for all of them.
    """
    board = board_of(scenario.map)

    def type(word: str) -> str:
        if code := scenario.tables.type_named(word):
            return code
        raise InputError(f"There is no unit type `{word}`.{suggestion(word, scenario.tables.units)}")

    def zone(name: str) -> str:
        if name.lower() not in scenario.zones:
            raise InputError(f"There is no zone `{name}`.{suggestion(name, scenario.zones)}")
        return name.lower()

    def hex(text: str) -> str:
        if found := board.find(text):
            return found
        raise InputError(f"`{text}` is not a hex of this map.")

    def gate(text: str) -> str:
        if text.lower() in (*get_args(Edge), *scenario.zones):
            return text.lower()
        if not board.edges(found := hex(text) if text[-1].isdigit() else zone(text)):
            raise InputError(f"The gate `{text}` is not on the edge of the map.")
        return found

    spellers: dict[str, Callable[[str], str]] = {"reached": hex, "gate": gate, "gates": gate}
    spellers |= dict.fromkeys(
        ("type", "types", "also", "stay", "stock", "prices", "most", "riders", "also_in"), type
    )
    spellers |= dict.fromkeys(("zone", "zones", "enter_zone", "strength_limits"), zone)
    spellers |= dict.fromkeys(("side", "of", "winner", "setup_order"), lambda name: scenario.side(name).name)
    parts = {key: _walk(key, value, spellers) for key, value in asdict(scenario).items() if key not in _PLAIN}
    sides = tuple(replace(side, units=tuple(_numbered(side.units))) for side in parts.pop("sides"))
    return replace(scenario, sides=sides, **parts)


def _walk(key: str, value: Any, spellers: dict[str, Callable[[str], str]]) -> Any:
    if isinstance(value, Struct):
        required = value.__struct_fields__[: len(value.__struct_fields__) - len(value.__struct_defaults__)]
        if empty := [name for name in required if name in spellers and getattr(value, name) == ""]:
            raise InputError(f"`{empty[0]}` cannot be empty.")
        return replace(value, **{name: _walk(name, item, spellers) for name, item in asdict(value).items()})
    if key in spellers and isinstance(value, tuple | dict) and "" in value:
        raise InputError(f"`{key}` has an empty name in it.")
    if isinstance(value, tuple):
        return tuple(_walk(key, item, spellers) for item in value)
    if isinstance(value, dict):
        inner = "zone" if key == "also_in" else ""
        if inner and "" in value.values():
            raise InputError(f"`{key}` has an empty name in it.")
        return {_walk(key, name, spellers): _walk(inner, item, spellers) for name, item in value.items()}
    return spellers[key](value) if value and isinstance(value, str) and key in spellers else value


def _numbered(units: tuple[UnitSpec, ...]) -> Iterator[UnitSpec]:
    """Expand each entry with a `count` into that many units: GEV1, GEV2 and so on."""
    for unit in units:
        id = unit.id.strip().upper()
        stem, first = re.sub(r"[0-9]{1,4}$", "", id), re.search(r"[0-9]{1,4}$", id)
        numbers = range(start := int(first[0]) if first else 1, start + unit.count)
        yield from (replace(unit, id=f"{stem}{n}" if unit.count > 1 else id, count=1) for n in numbers)
