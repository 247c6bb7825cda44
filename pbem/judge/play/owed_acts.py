"""Giving each game the act that the moderator has ordered for its whole campaign or tournament.

A game that waits for the beacon, or is held after a restore, takes no entry. It gets the act once it is free.
"""

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.play.moderator import Moderator
from pbem.judge.series.directions import WITHHELD, OwedAct, directions_of
from pbem.store import outbox
from pbem.store.database import Database
from pbem.store.series import Series, series_of


def give_owed_act(db: Database, game: Game, now: float) -> bool:
    """Carry out the act that the game is owed, if any, once the game is free. Return whether it was."""
    if game.notice or game.holds or not (series := series_of(db, game.name)):
        return False
    directions = directions_of(series)
    if not (owed := directions.owed.pop(game.name, None)):
        return False
    directions.save(db, series)
    if owed.act == "forfeit":
        _forfeit(db, series, game, owed, now)
    elif game.state.result:
        return False
    elif owed.act == "end":
        _moderator(db, game, owed.reason, now).end(None, no_result=True)
    elif game.moderation.paused == (owed.act == "pause"):
        return False
    elif owed.act == "pause":
        _moderator(db, game, owed.reason, now).pause()
    else:
        _moderator(db, game, owed.reason, now).resume()
    return True


def _forfeit(db: Database, series: Series, game: Game, owed: OwedAct, now: float) -> None:
    """End a game against its withdrawn player, who gets no more mail about it."""
    from pbem.judge.series.tournaments.charter import FORFEIT
    from pbem.judge.series.tournaments.running import history_of
    from pbem.judge.series.tournaments.settings import is_same_person, settings_of

    history, settings = history_of(db, series), settings_of(series)
    sides = history.players_of(next(one for one in history.fixtures if one.game == game.name))
    if not game.state.result:
        winner = next((side for name, side in sides.items() if name in settings.present), None)
        _moderator(db, game, owed.reason, now, FORFEIT).end(winner, no_result=not winner)
    for name, side in sides.items():
        if name not in settings.present and is_same_person(game.players[side], settings.players[name]):
            outbox.delete_unsent(db, game.id, side, outbox.newest(db))


def _moderator(db: Database, game: Game, reason: str, now: float, first: str = "") -> Moderator:
    try:
        return Moderator(db, game, first + reason, now)
    except InputError:  # It names a unit that is hidden in this game, which must not hold up the act.
        return Moderator(db, game, first + WITHHELD, now)
