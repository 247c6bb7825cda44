"""Making replays for the web, which takes seconds for a long game, without holding up the players."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, Lock

from werkzeug.exceptions import TooManyRequests

from pbem.web import limits

_KEPT = 4


class Replays:
    """The replays that were made last, by their game's head. One is made at a time, and each only once."""

    def __init__(self) -> None:
        self._pages: dict[str, str] = {}  # the oldest first
        self._making = Lock()
        self._places = BoundedSemaphore(limits.WAITING_SPECTATORS)

    def at_hand(self, head: str) -> str | None:
        return self._pages.get(head)

    def made(self, head: str, make: Callable[[], str]) -> str:
        """Wait for a turn, and return the replay. `make` is not called if another thread has made it."""
        with self._making:
            if head not in self._pages:
                self._pages[head] = make()
                if len(self._pages) > _KEPT:
                    del self._pages[next(iter(self._pages))]
            return self._pages[head]

    @contextmanager
    def spectators_place(self) -> Iterator[None]:
        """Hold one of the few threads on which spectators may wait for a replay, or raise the 429."""
        if not self._places.acquire(blocking=False):
            raise TooManyRequests(f"{limits.REPLAYS.refusal} Wait a little, and try again.", retry_after=2)
        try:
            yield
        finally:
            self._places.release()
