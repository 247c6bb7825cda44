"""Reading the Combat Results Table (7.10)."""

from pbem.game.scenario.tables import Outcome
from pbem.game.state import State

AUTOMATIC = "5-1"
TREAD_ODDS = "1-1"  # 7.132


def odds_of(attack: float, defense: float) -> str | None:
    """Return the odds, such as "2-1", rounded in the defender's favour. Return None if worse than 1-2."""
    if not attack or 2 * attack < defense:
        return None
    if attack >= 5 * defense:
        return AUTOMATIC
    return f"{int(attack // defense)}-1" if attack >= defense else "1-2"


def column(state: State, odds: str) -> tuple[Outcome, ...]:
    """Return the results at these odds for each die roll, 1 to 6."""
    return ("X",) * 6 if odds == AUTOMATIC else state.scenario.tables.results[odds]


def chances(state: State, odds: str) -> tuple[float, float]:
    """Return the probabilities of an X and of a D at these odds."""
    results = column(state, odds)
    return results.count("X") / 6, results.count("D") / 6
