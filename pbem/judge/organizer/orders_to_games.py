"""What the moderator's acts on a whole series share: the checks before them, and passing them on."""

from collections.abc import Iterable

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.games.masking import masked
from pbem.judge.play.acts import NotAllowed
from pbem.judge.play.owed_acts import give_owed_act
from pbem.judge.series.directions import OwedAct, directions_of
from pbem.judge.series.overview import games_in_play, games_of
from pbem.orders.clean import visible
from pbem.store.database import Database
from pbem.store.series import Series, as_stored_now

LONGEST_REASON = 900  # which leaves room in a game's entry for the words that go before it


def unfinished(db: Database, series: Series) -> Series:
    """Return the series as it now stands. Raises `NotAllowed` if it is over."""
    series = as_stored_now(db, series)
    if directions_of(series).ended or (games_of(db, series) and not games_in_play(db, series)):
        raise NotAllowed(f"{series.name} is over.")
    return series


def series_reason(typed: str) -> str:
    """Return the reason cleaned up. Every game and the exported file show it, so it may hold no secret."""
    reason = visible(typed)
    if not 0 < len(reason) <= LONGEST_REASON:
        raise InputError(f"Give a reason of 1 to {LONGEST_REASON} characters. Every player is told it.")
    if masked(reason) != reason:
        raise InputError(
            "The reason is public, and it holds a mail address, a reply code or a link. Take that out."
        )
    return reason


def order_games(db: Database, series: Series, games: Iterable[str], act: OwedAct, now: float) -> list[str]:
    """Give an act to each of these games, now or as soon as it is free. Return those that it changed now."""
    games, directions = list(games), directions_of(as_stored_now(db, series))
    for game in games:
        if not (owed := directions.owed.get(game)) or owed.act != "forfeit":
            directions.owed[game] = act
    directions.save(db, series)
    return [game for game in games if give_owed_act(db, Game(db, game), now)]


def waiting_games(db: Database, series: Series) -> list[str]:
    """Return the games that have yet to get an act, because they wait for the beacon or are held."""
    return list(directions_of(as_stored_now(db, series)).owed)
