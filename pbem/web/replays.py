"""Making replays and the club's files, which may take seconds, without holding up the players."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, RLock

from werkzeug.exceptions import TooManyRequests

from pbem.web import limits


class Replays:
    """The files that were made last, each under a key such as its game's head. One is made at a time."""

    def __init__(self) -> None:
        self._files: dict[Hashable, bytes] = {}  # the oldest first
        self._size = 0
        self.making = RLock()
        self._places = BoundedSemaphore(limits.WAITING_SPECTATORS)

    def at_hand(self, key: Hashable) -> bytes | None:
        return self._files.get(key)

    def made(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        """Wait for a turn, and return the file. `make` is not called if another thread has made it."""
        with self.making:
            if key not in self._files:
                file = make()
                self._size += len(file)
                while self._files and self._size > limits.KEPT_BYTES:
                    self._size -= len(self._files.pop(next(iter(self._files))))
                self._files[key] = file
            return self._files[key]

    def for_spectators(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        """Return a file that is at hand, or else wait for it in a spectator's place."""
        if (file := self.at_hand(key)) is not None:
            return file
        with self.spectators_place():
            return self.made(key, make)

    @contextmanager
    def spectators_place(self) -> Iterator[None]:
        """Hold one of the few threads on which spectators may wait for a file, or raise the 429."""
        if not self._places.acquire(blocking=False):
            raise TooManyRequests(f"{limits.REPLAYS.refusal} Wait a little, and try again.", retry_after=2)
        try:
            yield
        finally:
            self._places.release()
