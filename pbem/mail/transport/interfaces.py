"""What every way in or out offers, and the two ways in which it can fail."""

from collections.abc import Iterator
from typing import Literal, Protocol, TypeAlias

from msgspec import Struct

TIMEOUT = 30.0  # seconds that a server may stay silent

Blame: TypeAlias = Literal["recipient", "server", "passing"]
"""For a refused letter: its address, the judge's server or account, or something that will pass by itself."""


class Trouble(Exception):
    """A server or the account is at fault, and no one mail. The message says what to do, in plain words."""


class Missing(Trouble):
    """The folder that the judge reads is not there, so players' mail may have nowhere to go."""


class Undelivered(Exception):
    """One letter did not go, and the next may."""

    def __init__(self, reason: str, blame: Blame) -> None:
        super().__init__(reason)
        self.blame = blame


class FetchedMail(Struct, frozen=True):
    name: str  # for the log
    raw: bytes  # of an oversized mail, only enough to show that it is
    at: float | None


class Inbox(Protocol):
    def arrivals(self) -> Iterator[FetchedMail]:
        """New mail, oldest first. Raises `Trouble`, after yielding what it can, if any may remain unread."""

    def done(self, arrival: FetchedMail, related: bool) -> None:
        """Until this is called, the mail arrives again."""

    def wait(self, seconds: float) -> bool:
        """Whether there may be new mail."""

    def test(self) -> str:
        """What works, as a sentence; or `Trouble`."""

    def close(self) -> None: ...


class Outlet(Protocol):
    def send(self, id: int, recipient: str, data: bytes) -> None:
        """Returns once the letter is someone else's to deliver. Raises `Undelivered` or `Trouble`."""

    def test(self) -> str:
        """What works, as a sentence; or `Trouble`."""

    def close(self) -> None: ...
