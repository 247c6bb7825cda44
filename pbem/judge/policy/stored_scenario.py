"""Storing a scenario in a game's first entry, and reading it back.

Signed JSON has sorted keys (RFC 8785), but the order of a table means something: a record sheet lists the
main battery first. So the entry keeps each table's order beside the scenario.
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
    """Return the keys, in order, of each table in the scenario whose order sorting would change."""
    return tuple(dict.fromkeys(keys for keys in _keys(scenario) if list(keys) != sorted(keys)))


def is_dice_table(record: GameRecord) -> bool:
    return record.scenario.get("rules") == "none"


def scenario_of(record: GameRecord, sides: Any = None) -> Scenario:
    """Return the scenario in a first entry: the public one, or the whole one if given its secret `sides`.

    Raises `msgspec.ValidationError` if the data is not a scenario.
    """
    if is_dice_table(record):  # A dice table has sides, and nothing else.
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
