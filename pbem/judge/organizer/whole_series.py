"""Pausing, resuming, ending and observing a whole campaign or tournament, its later games included.

Each function runs in the caller's writing transaction, and returns the names of the games that it changed.
"""

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.organizer.orders_to_games import order_games, series_reason, unfinished
from pbem.judge.play import acts
from pbem.judge.play.acts import NotAllowed
from pbem.judge.series.directions import OwedAct, directions_of
from pbem.judge.series.overview import games_in_play, games_of, standings_lines
from pbem.judge.series.tournaments.running import go_on, tell
from pbem.judge.series.tournaments.settings import settings_of
from pbem.players import mailbox, read_address
from pbem.store.database import Database
from pbem.store.games import game_id
from pbem.store.outbox import Note
from pbem.store.seats import drop_observer, observers_of
from pbem.store.series import Series, as_stored_now, post_standings
from pbem.text import fill
from pbem.trust.records import ModerationRecord


def pause(db: Database, series: Series, reason: str, now: float) -> list[str]:
    """Pause every game in play. A game that starts before `resume` starts paused."""
    series = unfinished(db, series)
    reason, directions = series_reason(reason), directions_of(series)
    if not (games := games_in_play(db, series)):
        raise NotAllowed(f"{series.name} has not started, so there is nothing to pause.")
    if directions.pause:
        raise NotAllowed(f"{series.name} is paused already.")
    directions.pause = ModerationRecord("pause", round(now), reason, events=[])
    directions.paused_before = tuple(
        game for game in games if Game(db, game).moderation.paused and game not in directions.owed
    )
    directions.save(db, series)
    _post_standings(db, series)
    return order_games(db, series, games, OwedAct("pause", reason), now)


def resume(db: Database, series: Series, reason: str, now: float) -> list[str]:
    """Let the games go on, except any that was paused by itself before the series was."""
    series = unfinished(db, series)
    reason, directions = series_reason(reason), directions_of(series)
    if not directions.pause:
        raise NotAllowed(f"{series.name} is not paused.")
    games = [game for game in games_in_play(db, series) if game not in directions.paused_before]
    directions.pause, directions.paused_before = None, ()
    directions.save(db, series)
    _post_standings(db, series)
    return order_games(db, series, games, OwedAct("resume", reason), now)


def end(db: Database, series: Series, reason: str, now: float) -> list[str]:
    """End every game in play with no result, and start no more. The results so far stand."""
    series = unfinished(db, series)
    directions = directions_of(series)
    directions.ended = reason = series_reason(reason)
    directions.save(db, series)
    if not games_of(db, series):
        words = f"The moderator has called off {series.name}. The reason given: {reason}"
        tell(db, settings_of(series).players.values(), f"{series.name} is called off", Note(fill(words)))
    return order_games(db, series, games_in_play(db, series), OwedAct("end", reason), now)


def add_observer(db: Database, series: Series, address: str) -> list[str]:
    """Send this address the reports of every game in play and to come."""
    series, address = unfinished(db, series), read_address(address)
    games = [
        game
        for game in games_in_play(db, series)
        if mailbox(address) not in map(mailbox, observers_of(db, game_id(db, game)))
    ]
    if not (_watch_later_games(db, series, address, True) or games):
        raise InputError(f"{address} already observes {series.name}.")
    for game in games:
        acts.add_observer(db, Game(db, game), address)
    return games


def remove_observer(db: Database, series: Series, address: str) -> list[str]:
    """Send this address nothing more about any of its games."""
    series, address = as_stored_now(db, series), read_address(address)
    games = [game for game in games_of(db, series) if drop_observer(db, game_id(db, game), address)]
    if not (_watch_later_games(db, series, address, False) or games):
        raise InputError(f"{address} does not observe {series.name}.")
    return games


def _watch_later_games(db: Database, series: Series, address: str, watching: bool) -> bool:
    """Set whether the address observes a tournament's later rounds, and return whether that is a change.

    A campaign needs nothing, as each battle has the observers of the last.
    """
    if series.kind == "campaign":
        return False
    settings = settings_of(series)
    others = tuple(one for one in settings.observers if mailbox(one) != mailbox(address))
    watched, settings.observers = others != settings.observers, others + (address,) * watching
    settings.save(db, series)
    return watched != watching


def _post_standings(db: Database, series: Series) -> None:
    """Let the reports say whether the series is paused."""
    if series.kind == "tournament":
        go_on(db, series)
    else:
        post_standings(db, games_in_play(db, series), standings_lines(db, series))
