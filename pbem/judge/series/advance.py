"""Moving a campaign or a tournament on when one of its games ends.

The next game starts in the same transaction that ends the one before. So it starts exactly once, even if a
process is killed or two run together.
"""

from pbem.game.state import State
from pbem.store.database import Database
from pbem.store.series import fixtures_of, series_of


def game_over(db: Database, game: str, state: State) -> None:
    """Record the result of a game in a series, and start any game that waited for it."""
    if not (series := series_of(db, game)):
        return
    fixture = next(one for one in fixtures_of(db, series) if one.game == game)
    if fixture.outcome:
        return
    # Imported here, since most games belong to no series.
    if series.kind == "campaign":
        from pbem.judge.series.campaigns.running import battle_over

        battle_over(db, series, fixture, state)
    else:
        from pbem.judge.series.tournaments.running import round_game_over

        round_game_over(db, series, fixture, state)
