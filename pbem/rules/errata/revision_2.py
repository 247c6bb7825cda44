"""The mistakes of revision 2 of the rules.

docs/reference/revisions.md lists each mistake beside its correction.
"""

from pbem.game.scenario.objectives import Criterion
from pbem.game.state import State
from pbem.game.trains import REAR
from pbem.game.units import Unit
from pbem.rules.engine import names
from pbem.rules.engine.hooks import ERRATA
from pbem.rules.engine.play import Play
from pbem.rules.movement import train
from pbem.rules.turn import criteria, train_runs

_IN_FORCE = f"{ERRATA} 2"


@train_runs.can_reach_goal.modify(_IN_FORCE)
def _a_train_ran_only_to_escape(rule: object, state: State, half: Unit) -> bool:
    """Count a train with no way off the map as unable to move, even short of its goal (1.02)."""
    return False


@train_runs.runaways.modify(_IN_FORCE)
def _the_end_of_the_game_stopped_any_train(rule: object, state: State) -> list[Unit]:
    """Let a game end, or a capture come, before the wreck of a train that is too fast to stop (9.024)."""
    return []


@criteria.half_of.modify(_IN_FORCE)
def _all_but_a_coupled_rear_was_a_front(rule: object, state: State, unit: Unit) -> str | None:
    """Count a rear that has split off as a second front (9.031)."""
    return "rear" if unit.id.endswith(REAR) else "front"


@criteria.has_reached.modify(_IN_FORCE)
def _a_front_arrived_for_both_halves(rule: object, state: State, test: Criterion) -> bool:
    """Ignore the half that a test of a hex names."""
    return criteria.goal_marker(test) in state.markers


@criteria.goals_left.modify(_IN_FORCE)
def _no_rear_or_ally_reached_a_goal(rule: object, state: State, unit: Unit) -> list[Criterion]:
    """Give a goal to the side's own units, whatever half it names, but never to a coupled rear."""
    return [
        test
        for test in state.scenario.goals
        if test.side == unit.side and test.type in ("", unit.type) and not unit.id.endswith(REAR)
        if not criteria.has_reached(state, test)
    ]


@names.old_rear.modify(_IN_FORCE)
def _after_a_split_rear_meant_the_front(rule: object, state: State, front: Unit) -> Unit | None:
    """Ignore `rear` after the id of a train that has split (9.031)."""
    return None


@train.changes_from.modify(_IN_FORCE)
def _speed_changed_once_a_sheet(rule: object, play: Play, half: Unit) -> int | None:
    """Measure a change of speed from the start of the sheet, or for a new train from its last (9.021)."""
    began = play.start.units.get(half.id, half)
    return began.speed if half.hex and began.hex else None
