"""Putting a game, a campaign or a tournament on the club's pages after it has begun, or taking it off."""

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.store.club import set_games_public, set_series_public
from pbem.store.database import Database
from pbem.store.games import game_id
from pbem.store.series import fixtures_of, series_meant, series_of


def set_listed(db: Database, typed: str, public: bool) -> list[str]:
    """List or unlist the game or series of this name, and return the names of the games concerned."""
    name = typed.strip().lower()
    if series := series_meant(db, name):
        games = [fixture.game for fixture in fixtures_of(db, series)]
        set_series_public(db, series.id, public)
        set_games_public(db, games, public)
        return games
    game_id(db, typed)  # which raises, with a suggestion, if there is no such game
    if series := series_of(db, name):
        raise InputError(
            f"{name} belongs to the {series.kind} {series.name}, whose games are public together "
            f"or not at all. Give {series.name} instead."
        )
    # A damaged game is not opened to be taken off.
    if public and ((game := Game(db, name)).is_dice_table or game.is_peer_game):
        what = "a dice table" if game.is_dice_table else "a game with no referee"
        raise InputError(f"{name} is {what}, which the club's pages cannot show.")
    set_games_public(db, [name], public)
    return [name]
