"""The mistakes of revision 2 of the rules.

docs/reference/revisions.md lists each mistake beside its correction.
"""

from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine.hooks import ERRATA
from pbem.rules.turn import train_runs

_IN_FORCE = f"{ERRATA} 2"


@train_runs.can_reach_goal.modify(_IN_FORCE)
def _a_train_ran_only_to_escape(rule: object, state: State, half: Unit) -> bool:
    """Count a train with no way off the map as unable to move, even short of its goal (1.02)."""
    return False


@train_runs.runaways.modify(_IN_FORCE)
def _the_end_of_the_game_stopped_any_train(rule: object, state: State) -> list[Unit]:
    """Let a game end before the wreck of a train that is too fast to stop (9.024)."""
    return []
