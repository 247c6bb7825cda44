"""Keeping games open between commands, so that a turn costs the same however long the game is."""

from pbem.judge.games.game import Game
from pbem.store.database import Database

MOST_GAMES = 100
MOST_BYTES = 10_000_000  # of their transcripts


class OpenGames:
    """The games that were used most recently, within the limits above. The newest is always kept."""

    def __init__(self) -> None:
        self._games: dict[str, Game] = {}  # the least recently used first

    def open(self, db: Database, name: str) -> Game:
        """The game, with whatever has been written to it since it was last used, by any process."""
        # It is out of the table meanwhile, so a game that fails to open is not kept.
        if game := self._games.pop(name.strip().lower(), None):
            game.refresh(db)
        else:
            game = Game(db, name)
        size = game.size + sum(other.size for other in self._games.values())
        while self._games and (len(self._games) >= MOST_GAMES or size > MOST_BYTES):
            size -= self._games.pop(next(iter(self._games))).size
        self._games[game.name] = game
        return game
