"""Entering, leaving and starting a tournament that is open for sign-up, inside the caller's transaction."""

from itertools import count

from pbem.errors import InputError, suggestion
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import NO_HOST, SAY_SO, Host
from pbem.judge.organizer.orders_to_games import unfinished
from pbem.judge.play.acts import NotAllowed
from pbem.judge.series.directions import directions_of
from pbem.judge.series.overview import games_of
from pbem.judge.series.tournaments.running import first_round
from pbem.judge.series.tournaments.settings import TournamentSettings, settings_of
from pbem.players import read_player
from pbem.store.database import Database
from pbem.store.series import Series, all_series, as_stored_now
from pbem.text import counted


def is_open(db: Database, series: Series) -> bool:
    """Return whether a series takes sign-ups now."""
    return not games_of(db, series) and not directions_of(series).ended


def open_tournaments(db: Database) -> list[Series]:
    """Return the tournaments that take sign-ups now, oldest first."""
    return [one for one in all_series(db) if is_open(db, one)]


def entered_as(db: Database, series: Series, address: str) -> str | None:
    """Return the public name that this address has in a tournament, or None if it has none or has left."""
    if series.kind != "tournament":
        return None
    settings = settings_of(as_stored_now(db, series))
    return name if (name := settings.name_at(address)) in settings.present else None


def join(db: Database, series: Series, name: str, address: str, host: Host = NO_HOST) -> str:
    """Enter a player, and return the public name.

    With no `name`, it is the display name in `address`, or else a number: an address is never made public.
    """
    settings, player = _open_settings(db, series), read_player(address.strip())
    if known := settings.name_at(player.address):
        raise NotAllowed(f"{player.address} is entered in {series.name} already, as {known}.")
    if host.seats_in([player]) and not (settings.notice or settings.host_plays or host.declared):
        raise NotAllowed(
            f"{player.address} is the host, who can foresee these dice. The host can enter only with "
            "`pbem tournament enter --host-plays`, which is signed and told to every player."
        )
    numbered = (f"Player {number}" for number in count(len(settings.players) + 1))
    name = name.strip() or player.name or next(one for one in numbered if not settings.name_of(one))
    if "@" not in name and settings.name_of(name):
        raise NotAllowed(f"The name {name} is taken in {series.name}. Choose another.")
    try:
        name = settings.enter(name, address)
    except InputError as why:
        raise NotAllowed(str(why)) from None
    settings.host_plays |= host.declared
    settings.save(db, series)
    return name


def leave(db: Database, series: Series, who: str) -> str:
    """Take out the player who has this name or address, and return the name."""
    settings = _open_settings(db, series)
    if not (name := settings.name_of(who)):
        raise NotAllowed(f"{who} is not entered in {series.name}.{suggestion(who, settings.players)}")
    del settings.players[name]
    settings.save(db, series)
    return name


def start(db: Database, series: Series, host: Host = NO_HOST) -> list[Game]:
    """Close the sign-up, and return the first round's games, in which the computer has not played yet."""
    settings = _open_settings(db, series)
    if (entered := len(settings.players)) < 2:
        raise NotAllowed(f"{series.name} has {counted(entered, 'player')}, and needs at least 2.")
    host = host._replace(declared=host.declared or settings.host_plays)
    remedy = None if settings.notice else SAY_SO
    settings.host_plays = host.plays(settings.players.values(), remedy)
    settings.save(db, series)
    return first_round(db, series)


def _open_settings(db: Database, series: Series) -> TournamentSettings:
    if series.kind != "tournament":
        raise NotAllowed(f"{series.name} is a campaign, which has no sign-up.")
    series = unfinished(db, series)
    if games_of(db, series):
        raise NotAllowed(f"{series.name} has started, so its sign-up is closed.")
    return settings_of(series)
