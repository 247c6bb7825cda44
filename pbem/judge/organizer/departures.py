"""A player leaves a tournament: by withdrawing, or by handing over to a substitute.

Each function runs in the caller's writing transaction, and returns the names of the games that it changed.
"""

from msgspec.structs import replace

from pbem.errors import InputError, at_most, suggestion
from pbem.judge.backups.confirmation import rewind
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import NO_HOST, SAY_SO, Host
from pbem.judge.organizer import sign_up
from pbem.judge.organizer.orders_to_games import order_games, series_reason, unfinished
from pbem.judge.play.acts import NotAllowed
from pbem.judge.play.moderator import Moderator
from pbem.judge.series.directions import OwedAct
from pbem.judge.series.tournaments.charter import MOST_CHANGES, Departure
from pbem.judge.series.tournaments.running import go_on, history_of, tell
from pbem.judge.series.tournaments.settings import TournamentSettings, is_same_person, settings_of
from pbem.players import Player
from pbem.store.database import Database
from pbem.store.outbox import Note
from pbem.store.series import Series, as_stored_now
from pbem.text import fill, listed


def withdraw(db: Database, series: Series, who: str, reason: str, now: float) -> list[str]:
    """Take a player out, who forfeits the games in play and to come."""
    if sign_up.is_open(db, stored := as_stored_now(db, series)):
        players, reason = settings_of(stored).players, series_reason(reason)
        _tell_withdrawn(db, series, players[sign_up.leave(db, series, who)], reason)
        return []
    settings, leaving, _ = _departure(db, series, who, reason)
    name, reason = leaving.player, leaving.reason
    settings.departures += (leaving,)
    settings.save(db, series)
    _tell_of(db, series, settings, leaving)
    _tell_withdrawn(db, series, settings.players[name], reason)
    changed = order_games(db, series, leaving.games, OwedAct("forfeit", reason), now)
    for game in (Game(db, game) for game in leaving.games if game not in changed):
        if game.unconfirmed:  # The player who has left would never confirm it, and no lost turn matters now.
            rewind(db, game, now)
            changed.append(game.name)
    go_on(db, series)
    return changed


def substitute(
    db: Database,
    series: Series,
    who: str,
    new: tuple[str, str],
    reason: str,
    now: float,
    host: Host = NO_HOST,
) -> list[str]:
    """Give a player's games in play and to come to `new`, a name and an address.

    Under the player's own name, this only changes the address.
    """
    settings, leaving, sides = _departure(db, series, who, reason)
    old, (name, address) = settings.players[leaving.player], new
    if settings.name_of(name) == leaving.player:
        name = leaving.player
        settings.players[name] = settings.player_for(name, address)
        if settings.players[name] == old:
            raise NotAllowed(f"{name} has that address already.")
    elif (known := settings.name_of(name)) and known not in settings.present:
        raise NotAllowed(
            f"{known} has left {series.name}, and that row of the standings is closed. "
            f'To come back as a substitute, use another name, as "{known} 2".'
        )
    else:
        others = settings.departures
        settings.departures += (leaving,)  # which frees the place
        name = settings.enter(name, address)
        if old.kind != "bot" and is_same_person(old, settings.players[name]):
            raise InputError(f"That is {leaving.player}'s own address. A substitute is somebody else.")
        settings.departures = (*others, replace(leaving, substitute=name))
    player, host = settings.players[name], host._replace(declared=host.declared or settings.host_plays)
    settings.host_plays = host.plays(settings.present.values(), None if settings.notice else SAY_SO)
    settings.save(db, series)
    changed = []
    for game in (Game(db, game) for game in leaving.games):
        seated = game.players[side := sides[game.name]]
        if name == leaving.player and not is_same_person(seated, old):
            continue  # a stand-in keeps the game
        if not is_same_person(seated, player) or seated.plays_plainly != player.plays_plainly:
            Moderator(db, game, leaving.reason, now).replace_player(side, _typed(player, address), host)
            changed.append(game.name)
    if not changed:  # otherwise the games have told them
        words = fill(
            f"{name} takes over from {leaving.player} in {series.name}. The reason given: {leaving.reason}"
        )
        tell(db, [old, player] * (name != leaving.player), f"a substitute in {series.name}", Note(words))
    go_on(db, series)
    return changed


def _typed(player: Player, address: str) -> str:
    """Return the address as `replace` takes it, with the public name that the tournament has for it."""
    name = player.name.replace("<", "(").replace(">", ")")
    return f'"{name}" <{player.address}>' if player.address else address


def _departure(
    db: Database, series: Series, who: str, reason: str
) -> tuple[TournamentSettings, Departure, dict[str, str]]:
    """Check that the player can leave. Return the settings, the withdrawal, and the player's side by game."""
    series = unfinished(db, series)
    settings, history = settings_of(series), history_of(db, series, store=True)
    if not (name := settings.name_of(who)):
        hint = suggestion(who, settings.players) or f" Its players are {listed(settings.present) or 'none'}."
        raise InputError(f"{series.name} has no player `{who}`.{hint}")
    if not history.fixtures:
        raise NotAllowed(f"{series.name} has not started. Use `pbem tournament drop` and `enter`.")
    if name not in settings.present:
        raise NotAllowed(f"{name} has left {series.name} already.")
    at_most(len(settings.departures) + 1, MOST_CHANGES, "withdrawals and substitutes")
    playing = ((one.game, history.players_of(one)) for one in history.fixtures if not one.outcome)
    sides = {game: players[name] for game, players in playing if name in players}
    return (
        settings,
        Departure(name, None, history.round, tuple(sides), series_reason(reason)),
        sides,
    )


def _tell_withdrawn(db: Database, series: Series, player: Player, reason: str) -> None:
    words = f"You are withdrawn from {series.name}, and get no more mail about it. The reason given: {reason}"
    tell(db, [player], f"you are withdrawn from {series.name}", Note(fill(words)))


def _tell_of(db: Database, series: Series, settings: TournamentSettings, leaving: Departure) -> None:
    """Tell those who were to meet a withdrawn player in a later round."""
    history = history_of(db, as_stored_now(db, series))
    for number in () if history.swiss else range(history.round + 1, history.charter.rounds + 1):
        met = [name for pair in history.pairing(number).pairs if leaving.player in pair for name in pair]
        words = (
            f"{leaving.player} has withdrawn from {series.name}. You win both games of your meeting in round "
            f"{number} by forfeit, and have nothing to play in that round. The reason given: {leaving.reason}"
        )
        opponents = [settings.present[name] for name in met if name in settings.present]
        tell(db, opponents, f"{leaving.player} has left {series.name}", Note(fill(words)))
