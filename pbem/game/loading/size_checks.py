"""Refusing a scenario that is past a limit, before any slow work is done on it."""

from collections import Counter

from pbem.errors import at_most
from pbem.game.scenario.limits import (
    BOUGHT,
    SETUP_PARTS,
    SIDES,
    STACK,
    TYPES,
    UNITS,
    VICTORY_TESTS,
    WAYPOINTS,
    ZONES,
)
from pbem.game.scenario.model import Scenario


def check_size(scenario: Scenario) -> None:
    """Refuse a scenario that has too many sides, units, zones or other parts.

    This only counts, so it can run before any work that grows with those numbers.
    """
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


def check_stacks(scenario: Scenario) -> None:
    """Refuse a scenario that starts too many units in one hex."""
    stacks = Counter(unit.at for side in scenario.sides for unit in side.units if unit.at)
    for hex, count in stacks.most_common(1):
        at_most(count, STACK, f"units in {hex}")
