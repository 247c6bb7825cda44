"""A home's games, as the server's threads share them."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from pbem.judge.games.game import Game
from pbem.judge.games.open_games import OpenGames
from pbem.store.database import Database
from pbem.store.home import Home


class StaleHead(Exception):
    """A request was written against a head that is no longer the game's."""

    def __init__(self, head: str) -> None:
        self.head = head  # the present one


class Shelf:
    """Keeps games folded, and lends each to one thread at a time. Every thread has its own connection.

    A thread takes a game's lock before any transaction, so that none waits for a game with the file locked.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._games, self._own = OpenGames(), threading.local()
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._lending = threading.Lock()
        self._writing = threading.Lock()  # SQLite's own wait is by ever longer sleeps

    def reading(self) -> AbstractContextManager[Database]:
        return self._home().transaction()

    @contextmanager
    def writing(self) -> Iterator[Database]:
        with self._writing, self._home().transaction(write=True) as db:
            yield db

    @contextmanager
    def lend(self, name: str, head: str | None = None) -> Iterator[Game]:
        """Lend an existing game, brought up to date. Raises `StaleHead` unless it is at the `head` given."""
        with self._lending:
            lock = self._locks[name]
        with lock:
            with self.reading() as db:
                game = self._games.open(db, name)
            if head not in (None, game.head):
                raise StaleHead(game.head)
            yield game

    @contextmanager
    def changing(self, game: Game) -> Iterator[Database]:
        """Open a writing transaction on a lent game. Raises `StaleHead` if another process was first."""
        head = game.head
        with self.writing() as db:
            game.refresh(db)
            if game.head != head:
                raise StaleHead(game.head)
            yield db
            game.refresh(db)

    def _home(self) -> Home:
        if not hasattr(self._own, "home"):
            self._own.home = Home(self.folder)
        home: Home = self._own.home
        return home
