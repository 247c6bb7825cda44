"""Buildings that are left standing, in a scenario where they alone do not keep their side in the game.

They keep it in all the same for as long as the scenario has points to give for destroying one.
"""

from pbem.game.figures import damaged_laser
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine.hooks import hook


def last_siege_turn(scenario: Scenario, side: str) -> int:
    """The last turn in which the enemy may play on against this side's buildings alone, or 0."""
    if scenario.buildings_hold:
        return 0
    buildings = {code for code, kind in scenario.tables.units.items() if kind.kind == "building"}
    awards = (a for a in scenario.awards if a.feat == "destroyed" and not scenario.allied(a.side, side))
    timed = (award for award in awards if award.type in buildings and award.of in ("", side))
    return max((turn for award in timed for turn, _ in award.by_turn), default=0)


@hook
def besieged(state: State, side: str, turn: int) -> list[Unit]:
    """The buildings that keep this side in the game in this turn."""
    in_time = max(turn, 1) <= last_siege_turn(state.scenario, side)
    return [unit for unit in state.force(side) if unit.sp] if in_time else []


def fires_back(state: State, buildings: list[Unit]) -> bool:
    """Whether any is a laser that can still attack (12.06, 12.07)."""
    return any(state.type_of(unit).laser and not damaged_laser(state, unit) for unit in buildings)
