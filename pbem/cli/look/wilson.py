"""How far a measured share of wins may be from the true one."""

from math import sqrt

_Z = 1.959964  # standard deviations that hold 95%


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval for the rate of wins."""
    centre = wins + _Z**2 / 2
    spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0.0, (centre - spread) / (games + _Z**2)), min(1.0, (centre + spread) / (games + _Z**2))
