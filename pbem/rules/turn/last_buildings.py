"""A side that has only buildings left, in a scenario with `buildings_hold = false`.

Such a side is normally out of the game. It stays in for as long as the scenario has a timed award for
destroying one of its buildings. The code calls this period a siege.
"""

from pbem.game.figures import damaged_laser
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine.hooks import hook


def last_siege_turn(scenario: Scenario, side: str) -> int:
    """Return the last turn in which the enemy may play on against this side's buildings alone, or 0."""
    if scenario.buildings_hold:
        return 0
    buildings = {code for code, kind in scenario.tables.units.items() if kind.kind == "building"}
    awards = (a for a in scenario.awards if a.feat == "destroyed" and not scenario.allied(a.side, side))
    timed = (award for award in awards if award.type in buildings and award.of in ("", side))
    return max((turn for award in timed for turn, _ in award.by_turn), default=0)


@hook
def besieged(state: State, side: str, turn: int) -> list[Unit]:
    """Return the buildings that keep this side in the game in this turn."""
    in_time = max(turn, 1) <= last_siege_turn(state.scenario, side)
    return [unit for unit in state.force(side) if unit.sp] if in_time else []


def fires_back(state: State, buildings: list[Unit]) -> bool:
    """Return whether any of these buildings is a laser that can still attack (12.06, 12.07)."""
    return any(state.type_of(unit).laser and not damaged_laser(state, unit) for unit in buildings)
