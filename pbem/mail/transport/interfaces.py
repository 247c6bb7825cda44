"""The protocols for fetching mail (`Inbox`) and sending it (`Outlet`), and the errors that they raise."""

from collections.abc import Iterator
from typing import Literal, Protocol, TypeAlias

from msgspec import Struct

TIMEOUT = 30.0  # seconds that a server may stay silent

Blame: TypeAlias = Literal["recipient", "server", "passing"]
"""Why a letter was refused: its address, the judge's server or account, or a temporary fault."""


class TransportError(Exception):
    """A server or the account has failed, rather than any one mail. The message says what to do."""


class MailboxMissing(TransportError):
    """The folder that the judge reads is not there, so players' mail may have nowhere to go."""


class Undelivered(Exception):
    """One letter could not be sent, though the next may still go."""

    def __init__(self, reason: str, blame: Blame) -> None:
        super().__init__(reason)
        self.blame = blame


class FetchedMail(Struct, frozen=True):
    """One mail as an `Inbox` gives it."""

    name: str  # for the log
    raw: bytes  # an oversized mail is cut off just past the size limit
    at: float | None  # when it reached the mailbox, if that is known


class Inbox(Protocol):
    """A source of incoming mail."""

    def arrivals(self) -> Iterator[FetchedMail]:
        """Yield the new mail, oldest first. Then raise `TransportError` if any may remain unread."""

    def done(self, arrival: FetchedMail, related: bool) -> None:
        """Mark a mail as handled. Until then, `arrivals` yields it again.

        `related` is whether the mail was for the judge.
        """

    def wait(self, seconds: float) -> bool:
        """Wait for up to `seconds`, and return whether there may be new mail."""

    def test(self) -> str:
        """Try the mailbox, and return a sentence that says it works, or raise `TransportError`."""

    def close(self) -> None: ...


class Outlet(Protocol):
    """A way to send mail."""

    def send(self, id: int, recipient: str, data: bytes) -> None:
        """Hand a letter over for delivery. Raises `Undelivered` or `TransportError` if it is not accepted."""

    def test(self) -> str:
        """Check that mail could be sent, and return a sentence that says so, or raise `TransportError`."""

    def close(self) -> None: ...
