"""A scenario inside a first entry.

RFC 8785 sorts keys, but the order of a table means something: a record sheet lists the main battery first.
So the entry keeps each table's order beside the scenario.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import astuple

from pbem.board.stored_map import MapSpec
from pbem.game.scenario.model import Scenario, Side
from pbem.game.scenario.tables import Tables
from pbem.rules import options
from pbem.trust.records import GameRecord


def key_orders(scenario: Scenario) -> tuple[tuple[str, ...], ...]:
    return tuple(dict.fromkeys(keys for keys in _keys(scenario) if list(keys) != sorted(keys)))


def is_dice_table(record: GameRecord) -> bool:
    return record.scenario.get("rules") == "none"


def scenario_of(record: GameRecord, sides: Any = None) -> Scenario:
    """The public one, or with the `sides` that the entry committed to, the whole.

    Raises `msgspec.ValidationError` if that is no scenario.
    """
    if is_dice_table(record):  # It has seats, and nothing else.
        seats = msgspec.convert(record.scenario.get("sides"), tuple[Side, ...])
        return Scenario("ogre", MapSpec(1, 1), seats, Tables({}, {}, {}), id="dice")
    orders = {frozenset(keys): keys for keys in record.key_orders}

    def ordered(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: ordered(value[key]) for key in orders.get(frozenset(value)) or sorted(value)}
        return [ordered(item) for item in value] if isinstance(value, list | tuple) else value

    scenario = msgspec.convert(
        ordered(record.scenario | ({} if sides is None else {"sides": sides})), Scenario
    )
    options.load(scenario.options)
    return scenario


def _keys(value: Any) -> Iterator[tuple[str, ...]]:
    if isinstance(value, dict):
        yield tuple(value)
        value = tuple(value.values())
    elif isinstance(value, msgspec.Struct):
        value = astuple(value)
    if isinstance(value, tuple):
        for item in value:
            yield from _keys(item)
