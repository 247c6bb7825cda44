"""Ratings, from the Plackett-Luce model of the `openskill` library, on the scale that chess made familiar."""

from collections.abc import Sequence
from itertools import cycle, islice

from openskill.models import PlackettLuce, PlackettLuceRating

START = 1500
PROVISIONAL = 5
"""A rating is provisional until it rests on this many games."""

# With this `beta`, a settled lead of 200 points wins about three games in four, as in Elo's system.
_MODEL = PlackettLuce(mu=START, sigma=200, beta=123, tau=10)


class Ratings:
    """Everyone's rating, after the games that `rate` has been given so far."""

    def __init__(self) -> None:
        self._held: dict[str, PlackettLuceRating] = {}

    def of(self, person: str) -> int:
        return round(self._held[person].mu) if person in self._held else START

    def rate(self, teams: Sequence[Sequence[str]], ranks: Sequence[float]) -> None:
        """Take account of one game. The lowest rank is the best, and teams with one rank have drawn."""
        # The model adds up a team's players, but a scenario is as fair with two on one side as with one.
        size = max(map(len, teams))
        filled = [list(islice(cycle(team), size)) for team in teams]
        rated = _MODEL.rate([[*map(self._copy, team)] for team in filled], ranks=list(ranks))
        for team, ratings in zip(teams, rated, strict=True):
            self._held.update(zip(team, ratings, strict=False))

    def _copy(self, person: str) -> PlackettLuceRating:
        held = self._held.get(person)
        return _MODEL.rating(held.mu, held.sigma) if held else _MODEL.rating()
