"""What the routes keep in the home between runs: how far they have read, and their tokens."""

from contextlib import AbstractContextManager, closing
from pathlib import Path

from pbem.store.clocks import earliest_deadline
from pbem.store.home import Home
from pbem.store.locks import lock
from pbem.store.memory import recall, remember


class Memory:
    """Each call opens the home for itself, so any thread may make it."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def remember(self, key: str, value: str) -> None:
        with closing(Home(self._home)) as home, home.transaction(write=True) as db:
            remember(db, key, value)

    def recall(self, key: str) -> str | None:
        with closing(Home(self._home)) as home, home.transaction() as db:
            return recall(db, key)

    def has_running_clocks(self) -> bool:
        with closing(Home(self._home)) as home, home.transaction() as db:
            return earliest_deadline(db) is not None

    def tokens_lock(self) -> AbstractContextManager[bool]:
        return lock(self._home, "token")
