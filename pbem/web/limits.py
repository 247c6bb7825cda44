"""The server's limits on bodies, connections and rates. docs/reference/limits.md states them."""

import math
import time
from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple

from werkzeug.exceptions import TooManyRequests

BODY_BYTES = 256_000
READ_BYTES = 16_000_000  # a body up to this size is read to its end, so that its sender gets to see the 413
HEADER_BYTES = 32_000
CONNECTIONS = 500
IDLE_SECONDS = 30
THREADS = 8
WAITING_SPECTATORS = THREADS // 2  # for a replay to be made; the other threads are left to the players
KEPT_BYTES = 24_000_000  # of replays and the club's files, so that each is made once


class Rate(NamedTuple):
    """An allowance of requests: `burst` at once, which refills at `per_second`."""

    burst: int
    per_second: float
    refusal: str


SEAT = Rate(1_000, 100, "This seat has sent too many requests.")
NEW_LINKS = Rate(10, 1 / 600, "This seat has asked for too many new links.")
HINTS = Rate(20, 0.1, "This seat has asked for too many hints.")
# Behind a proxy all strangers have one address, so they share these. No seated player is counted in them.
WRONG_TOKENS = Rate(100, 5, "Too many requests have come with a missing or wrong token.")
SPECTATORS = Rate(200, 20, "Too many spectators are asking at once.")
REPLAYS = Rate(20, 0.5, "Too many replays are being made.")


class Allowances:
    """What is left of each allowance, as a bucket that drains and refills."""

    def __init__(self) -> None:
        self._left: dict[tuple[Rate, Hashable], tuple[float, float]] = {}  # how many, and as of when
        self._lock = Lock()

    def spend(self, rate: Rate, whose: Hashable = None) -> None:
        """Count one request, or raise the 429 that says when to try again."""
        with self._lock:
            now = time.monotonic()
            left, then = self._left.get((rate, whose), (rate.burst, now))
            left = min(rate.burst, left + (now - then) * rate.per_second)
            if left < 1:
                wait = math.ceil((1 - left) / rate.per_second)
                raise TooManyRequests(f"{rate.refusal} Wait a little, and try again.", retry_after=wait)
            self._left[rate, whose] = (left - 1, now)
