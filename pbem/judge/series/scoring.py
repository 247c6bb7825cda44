"""What a finished game counts for in a campaign or a tournament. The judge and `verify` both use this."""

import re
from typing import Literal, TypeAlias

from pbem.game.scenario.model import Scenario
from pbem.game.state import NO_RESULT, Result, State
from pbem.judge.series.lost_force import force_given_up
from pbem.rules import options
from pbem.rules.turn.victory import points_decide
from pbem.store.series import Outcome

Scoring: TypeAlias = Literal[1, 2]
"""An edition of the scoring. The first counted only the points that were scored in play."""

SCORING: Scoring = 2
BY_RULING = "victory by ruling"
BY_FORFEIT = "victory by forfeit"

BEST_LEVEL = 3
_GRADES = {"complete": BEST_LEVEL, "decisive": BEST_LEVEL, "marginal": 1}
_PLAIN = 2


def outcome_of(state: State, sides: dict[str, str], scoring: int = SCORING) -> Outcome | None:
    """Return a game's outcome by the names used in its series, or None if the game is not over.

    `sides` maps each of those names to the side that it plays in this game.
    """
    if not (result := state.result):
        return None
    if result.level == NO_RESULT:
        return no_result(sides)
    won = state.scenario.team_of(result.winner) if result.winner else ()
    winners, points = tuple(name for name, side in sides.items() if side in won), dict(state.points)
    if scoring == 1:
        return Outcome(result.level, winners, {name: points[side] for name, side in sides.items()})
    # A ruling is how the game of a player who has vanished ends, so it must cost what resigning does.
    out = set(state.order if result.level == BY_RULING else state.resigned) - set(won)
    if result.winner:
        points[result.winner] += sum(force_given_up(state, side) for side in out)
    grade = _grade(state.scenario, result)
    levels = {side: -BEST_LEVEL if side in out else grade if side in won else -grade for side in points}
    options.load(state.scenario.options)
    return Outcome(
        result.level,
        winners,
        {name: points[side] for name, side in sides.items()},
        {} if points_decide(state) else {name: levels[side] for name, side in sides.items()},
        tuple(name for name, side in sides.items() if side in out),
    )


def no_result(sides: dict[str, str]) -> Outcome:
    return Outcome(NO_RESULT, (), dict.fromkeys(sides, 0))


def _grade(scenario: Scenario, result: Result) -> int:
    """Return how great the victory is, from 1 to 3, or 0 for a draw.

    A table lists its levels in the order that they are tried, so their words are the better guide.
    """
    if not result.winner:
        return 0
    table = list(dict.fromkeys(one.level for one in scenario.victory if one.winner == result.winner))
    if result.level not in table:  # the enemy gave up, or is gone
        return BEST_LEVEL
    if any(map(_worded_grade, table)):
        return _worded_grade(result.level) or _PLAIN
    return max(1, BEST_LEVEL - table.index(result.level))


def _worded_grade(level: str) -> int:
    return next((_GRADES[word] for word in re.findall(r"\w+", level.lower()) if word in _GRADES), 0)
