"""Moving a campaign or a tournament on when one of its games ends.

The next game starts in the same transaction that ends the one before. So it starts exactly once, even if a
process is killed or two run together.
"""

from pbem.game.state import State
from pbem.judge.series.fixtures import note_outcome
from pbem.store.database import Database
from pbem.store.series import fixtures_of, series_of


def game_over(db: Database, game: str, state: State) -> None:
    """Record the result of a game in a series, and start any game that waited for it."""
    if not (series := series_of(db, game)):
        return
    fixture = next(one for one in fixtures_of(db, series) if one.game == game)
    if fixture.outcome:
        return
    note_outcome(db, fixture, state)
    # Imported here, since most games belong to no series.
    if series.kind == "campaign":
        from pbem.judge.series.campaigns.running import next_battle

        next_battle(db, series, game)
    else:
        from pbem.judge.series.tournaments.running import next_round

        next_round(db, series, game)
