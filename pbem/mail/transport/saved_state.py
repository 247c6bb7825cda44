"""What the inbox and the outlet keep in the home between runs: how far mail is read, and OAuth2 tokens."""

from contextlib import AbstractContextManager, closing
from pathlib import Path

from pbem.store.clocks import earliest_deadline
from pbem.store.home import Home
from pbem.store.locks import lock
from pbem.store.memory import recall, remember


class SavedState:
    """A store of texts by key, kept in the home. Each call opens the home anew, so any thread may use it."""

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
        """Return the lock that lets only one process at a time renew the OAuth2 token."""
        return lock(self._home, "token")
