"""What each process that runs until it is stopped needs: a log, a way to wait, and a way to stop."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pbem.credentials import plain_line

GRACE = 5  # seconds allowed to finish the current mail, after a signal to stop


class Backoff:
    """The wait before a failed step is tried again, which doubles with each failure."""

    def __init__(self, longest: float) -> None:
        self._longest = longest
        self.delay = self.until = 0.0

    def fail(self, least: float = 0) -> None:
        self.delay = max(min(self.delay * 2 or 1, self._longest), least)
        self.until = time.monotonic() + self.delay

    @property
    def waiting(self) -> bool:
        return time.monotonic() < self.until


def timed_log(line: str, trouble: bool = False) -> None:
    """Print a line after the time: on standard error if it reports trouble."""
    stream = sys.stderr if trouble else sys.stdout
    shown = plain_line(line).encode(stream.encoding, "replace").decode(stream.encoding)
    with suppress(OSError):  # A full or closed log must not stop the games.
        stream.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {shown}\n")
        stream.flush()


@contextmanager
def stopped_by_signals(stop: Callable[[], None], status: int) -> Iterator[None]:
    """Call `stop` on SIGINT or SIGTERM, and exit by force after `GRACE` seconds or a second signal.

    A silent server therefore cannot delay the stop for long. The home is sound wherever the process ends.
    """
    timer = threading.Timer(GRACE, os._exit, [status])
    timer.daemon = True

    def handle(*_: object) -> None:
        if timer.is_alive():
            os._exit(status)
        stop()
        timer.start()

    before = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        timer.cancel()
        for number, handler in before.items():
            signal.signal(number, handler)
