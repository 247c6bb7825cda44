"""One step of a move, and paying for it (5.01)."""

from itertools import pairwise

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.routes import allowance
from pbem.rules.movement.terrain import StepTerrain, step_terrain
from pbem.text import counted, listed


class OrderedStep(Struct, frozen=True):
    """One step of a move as the order asks for it: the hex to enter, and how."""

    hex: Hex
    how: str = "enter"  # or "ram" or "through"
    target: str | None = None  # the unit to ram, as typed
    ahead: int = 0  # the steps that the line has after this one
    adrift: bool = False  # in a check: where the unit comes from is in doubt
    dive: bool = False  # the path goes on along the river, and so under any bridge here


def check_step_cost(play: Play, unit: Unit, step: StepTerrain, ordered_step: OrderedStep) -> None:
    """Raise Illegal unless the unit can afford this step and may take it now. No points are deducted here."""
    state, done = play.state, unit.activity
    if not done.spent:  # 5.09: a unit may always take one step
        return
    second = state.phase == "second movement"
    if step.delay:
        crossing = f"The {step.delay} between {unit.hex} and {ordered_step.hex}"
        advice = f"{unit.id} can get as far as {unit.hex}, and cross in its next movement phase."
        raise Illegal(step.rule, f"{crossing} can be crossed only as the first step of a phase. {advice}")
    points = allowance(state, unit, second)
    bonus = step.bonus and not done.off_road
    if done.spent + step.cost <= points + bonus:
        return
    rule, because = _why(state, unit, step, ordered_step.hex)
    has = counted(points, "movement point") + " and the road bonus" * bonus
    if points < allowance(play.start, play.start.units.get(unit.id, unit), second):
        rule, has = "6.04", f"only {has} with {counted(unit.treads, 'tread')} left"
    least = "at least " * bool(ordered_step.ahead and not state.board.plain)
    costs = f"costs {least}{done.spent + step.cost + ordered_step.ahead}{because}"
    raise Illegal(rule, f"{unit.id} has {has}; this move {costs}. It can get as far as {unit.hex}.")


def _why(state: State, unit: Unit, step: StepTerrain, hex: Hex) -> tuple[str, str]:
    """Return the rule that makes the move too long, and a clause on why it costs more than it may seem to."""
    path = [*unit.activity.trail, *([unit.hex] if unit.hex else [])]
    steps = [*((b, step_terrain(state, unit, a, b)) for a, b in pairwise(path)), (hex, step)]
    if dear := [(hex, step) for hex, step in steps if step.cost > 1 or step.why]:
        reasons = (f"{hex} is {step.why or state.terrain_at(hex)} ({step.rule})" for hex, step in dear)
        return dear[-1][1].rule, f", because {listed(reasons)}"
    if (unit.activity.off_road or not step.bonus) and any(step.bonus for _, step in steps):
        return "5.071", ", and the road bonus needs a whole move by road (5.071)"
    return "5.01" if step.road or step.rule.startswith(("5.08", "3.")) else step.rule, ""
