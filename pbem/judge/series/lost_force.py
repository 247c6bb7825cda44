"""The victory points for the force of a side that gives up, all of which counts as destroyed."""

from collections.abc import Iterator

from pbem.game.loading.apply_options import ARMOR_POINTS, SQUAD_POINTS
from pbem.game.scenario.forces import Setup
from pbem.game.state import State
from pbem.game.units import Unit, new_unit
from pbem.rules.combat.damage import worth
from pbem.rules.setup.veterans import veteran


def force_given_up(state: State, side: str) -> int:
    """Return what the enemy would score by destroying all that the side has left, or could have had."""
    scenario, left = state.scenario, list(state.force(side))
    fielded = {unit.type for unit in state.units.values() if unit.side == side}
    absent = [unit for unit in _provided(state, side) if unit.type not in fielded]
    return (
        max(sum(worth(state, unit) for unit in left), _unaccounted_for(state, side))
        + sum(_bounty(state, unit) for unit in left + absent)
        + state.offboard[side] * scenario.side(side).missile_points
    )


def _unaccounted_for(state: State, side: str) -> int:
    """Return the worth of all that the scenario allows the side, less what it has lost or got away.

    This is more than its units are worth if it has not set up, or has left a budget unspent.
    """
    setup = state.scenario.side(side).setup or Setup()
    budgets = sum(
        one.points + ARMOR_POINTS * one.armor + SQUAD_POINTS * one.infantry for one in setup.budgets.values()
    )
    allowed = round(budgets) + sum(worth(state, unit) for unit in _provided(state, side))
    others = {unit.id for unit in state.units.values() if unit.side != side}
    lost = sum(points for id, points in state.conceded.items() if id not in others)
    safe = (unit for unit in state.units.values() if unit.side == side and unit.fate == "escaped")
    return allowed - lost - sum(worth(state, unit) for unit in safe)


def _provided(state: State, name: str) -> Iterator[Unit]:
    """Yield the units that the side has without buying them, whether or not they are in the game yet."""
    scenario, side = state.scenario, state.scenario.side(name)
    setup = side.setup or Setup()
    for spec in {spec.id: spec for spec in (*side.units, *setup.carried)}.values():
        yield from [veteran(scenario, name, spec)] * spec.count
    for given in setup.given:
        unit = new_unit(scenario.tables.units[given.type], "", name, given.type, None)
        yield from [unit.with_figures(points=given.points)] * given.count


def _bounty(state: State, unit: Unit) -> int:
    """Return the points that the scenario's own awards give for destroying the unit."""
    return sum(
        max(0, award.worth(state.turn))
        for award in state.scenario.awards
        if award.feat == "destroyed" and award.type in ("", unit.type) and award.of in ("", unit.side)
        if not state.scenario.allied(award.side, unit.side)
    )
