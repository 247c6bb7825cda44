"""Bounds on a scenario and its files, far above real use, so that none can stall the judge."""

from collections import Counter
from typing import TYPE_CHECKING

from pbem.errors import InputError

if TYPE_CHECKING:
    from pbem.game.scenario.model import Scenario

FILE_BYTES = 1_000_000
DEPTH = 50  # of tables, lists and dotted keys; a row of a map's grid can look like a key of 49 dots
MAP_FILES = 8  # that start one from another
SHEETS = 36
RUINS = 50
SIDES = 20
UNITS = 5_000
BOUGHT = 1_000  # counters in one set-up; likewise those that are given
STACK = 30  # an overrun's time grows with the cube of this
TYPES = 200
ZONES = 100
WAYPOINTS = 200  # in the `road` and `line` of all the zones
VICTORY_TESTS = 500
SETUP_PARTS = 100  # a side's `given` entries and `allowances`


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"There are too many {what}: {count:,}, and the limit is {limit:,}.")


def check_size(scenario: "Scenario") -> None:
    """Counts only, so that it can come before any work that grows with them."""
    units = [unit for side in scenario.sides for unit in side.units]
    at_most(len(scenario.sides), SIDES, "`sides`")
    at_most(sum(unit.count for unit in units), UNITS, "units")
    at_most(len(scenario.tables.units) + len(scenario.tables.weapons), TYPES, "types of unit and weapon")
    at_most(len(scenario.zones), ZONES, "zones")
    borders = " ".join(f"{zone.road} {zone.line}" for zone in scenario.zones.values())
    at_most(len(borders.replace(",", " ").split()), WAYPOINTS, "hexes in the zones' roads and lines")
    tests = len(scenario.awards) + sum(len(level.when) or 1 for level in scenario.victory)
    at_most(tests, VICTORY_TESTS, "awards and tests of victory")
    for setup in (side.setup for side in scenario.sides if side.setup):
        at_most(len(setup.given) + len(setup.allowances), SETUP_PARTS, "`given` and `allowances` entries")
        at_most(sum(given.count for given in setup.given), BOUGHT, "`given` units")


def check_stacks(scenario: "Scenario") -> None:
    stacks = Counter(unit.at for side in scenario.sides for unit in side.units if unit.at)
    for hex, count in stacks.most_common(1):
        at_most(count, STACK, f"units in {hex}")
