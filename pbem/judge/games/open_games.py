"""Keeping games open between commands, so that each command reads only a game's new entries."""

from contextlib import suppress
from threading import Lock

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.store.database import Database
from pbem.store.home import Home

MOST_GAMES = 100
MOST_BYTES = 10_000_000  # in all the open games' transcripts together


class OpenGames:
    """A cache of the most recently used games, within `MOST_GAMES` (or `most_games`) and `MOST_BYTES`.

    The game that was used last is always kept, whatever its size. Threads may share the cache, so long as no
    two of them use one game at a time. Given the `home`, it opens games from their snapshots.
    """

    def __init__(self, most_games: int | None = None, home: Home | None = None) -> None:
        self._most_games, self._home = most_games, home
        self._games: dict[str, Game] = {}  # the least recently used first
        self._lock = Lock()

    def open(self, db: Database, name: str) -> Game:
        """Return the game, brought up to date with whatever any process has written to it."""
        # The game is taken out of the cache first, so that it is not kept if the refresh fails.
        with self._lock:
            game = self._games.pop(name.strip().lower(), None)
        if game:
            game.refresh(db)
        else:
            game = Game(db, name, self._home.cache_folder(create=False) if self._home else None)
        with self._lock:
            size = game.size + sum(other.size for other in self._games.values())
            while self._games and (len(self._games) >= (self._most_games or MOST_GAMES) or size > MOST_BYTES):
                size -= self._games.pop(next(iter(self._games))).size
            self._games[game.name] = game
        return game

    def save_snapshots(self) -> None:
        """Leave a snapshot of each long game for the next process. Call this outside any transaction."""
        for game in list(self._games.values()):
            if self._home and game.has_outgrown_snapshot():
                with suppress(InputError):  # whoever next opens the game is told
                    with self._home.transaction() as db:
                        game.refresh(db)  # which drops what was rolled back
                    game.save_snapshot(self._home.cache_folder(create=True))
