"""The Basic scenario's complete defense victory, which holds even if the Ogre escapes (Moriya II)."""

from collections.abc import Callable

from pbem.game.scenario.objectives import VictoryLevel
from pbem.game.state import State
from pbem.rules.turn.victory import levels

_BASIC_STRENGTH = 30  # the Advanced level, at 50, still needs the Ogre dead


@levels.modify("moriya-victory")
def _levels(rule: Callable[[State], tuple[VictoryLevel, ...]], state: State) -> tuple[VictoryLevel, ...]:
    """Test the complete defense victory before the defender's other levels, such as that for an escape."""
    order = list(rule(state))
    for level in [one for one in order if any(test.strength == _BASIC_STRENGTH for test in one.when)]:
        first = [one.winner for one in order].index(level.winner)
        order.remove(level)
        order.insert(first, level)
    return tuple(order)
