"""Fetching from one IMAP folder. It is opened read-only, so no mail is ever marked, moved or deleted."""

import re
import select
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from typing import Any

import msgspec
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from pbem.errors import suggestion
from pbem.mail.transport.account import Account, LoginPutOff, LoginRefused
from pbem.mail.transport.interfaces import TIMEOUT, FetchedMail, MailboxMissing, TransportError
from pbem.mail.transport.saved_state import SavedState
from pbem.messages.limits import MAIL_BYTES
from pbem.text import counted, listed

# IMAPClient raises any of the last three for an answer that it cannot parse.
_FAULTS = (OSError, IMAPClientError, ValueError, LookupError, AssertionError)
_NOT_NOW = re.compile(r"\[(?:UNAVAILABLE|INUSE|LIMIT|SERVERBUG|THROTTLED)\]", re.I)  # RFC 5530


class _Place(msgspec.Struct):
    """How far the judge has read. Flags play no part, so a mail that a person has opened is still played."""

    validity: int  # the folder's UIDVALIDITY
    last: int = 0  # the highest UID that has been handled
    missed: set[int] = set()  # UIDs that the server would not hand over, to be tried again


class _Withheld(Exception):
    """The server works, but fails on one mail."""


class ImapInbox:
    """An `Inbox` that reads one folder on an IMAP server."""

    def __init__(self, account: Account, folder: str, memory: SavedState, since: Callable[[], date]) -> None:
        """A folder that is new to the judge is read from the day that `since` gives."""
        self._account, self._folder, self._memory, self._since = account, folder, memory, since
        self._key = f"imap {account.server.host} {account.server.user} {folder}"
        self._client: IMAPClient | None = None
        self._idling = False
        self._place, self._uid = _Place(0), 0

    def arrivals(self) -> Iterator[FetchedMail]:
        with self._talking():
            folder = self._open()
            validity = int(folder[b"UIDVALIDITY"])
        stored = self._memory.recall(self._key)
        self._place = msgspec.json.decode(stored, type=_Place) if stored else _Place(validity)
        if self._place.validity != validity:  # Renumbered: read it all again. Nothing is played twice.
            self._place = _Place(validity)
        refused = []
        for uid in self._unread(empty=folder.get(b"EXISTS") == 0):
            try:
                arrival = self._download(uid)
            except _Withheld:
                refused.append(uid)
                self._place.missed.add(uid)
                continue
            if arrival:
                self._uid = uid
                yield arrival
        if refused:
            raise TransportError(
                f"{self._account.name} will not hand over the mail with UID {listed(map(str, refused))}. "
                f"No deadline expires until it does, or that mail is moved out of {self._folder}."
            )

    def done(self, arrival: FetchedMail, related: bool) -> None:
        self._place.last = max(self._place.last, self._uid)
        self._place.missed.discard(self._uid)
        self._memory.remember(self._key, msgspec.json.encode(self._place).decode())

    def wait(self, seconds: float) -> bool:
        try:
            if self._client and not self._idling and self._client.has_capability("IDLE"):
                self._client.idle()
                self._idling = True
            if self._client and self._idling:
                # Whatever the server says, even goodbye, is read by the next fetch.
                return bool(select.select([self._client.socket()], [], [], seconds)[0])
        except _FAULTS:
            self._drop()  # The next poll connects again, and reports any trouble.
        time.sleep(seconds)
        return False

    def test(self) -> str:
        with self._talking():
            count = self._open()[b"EXISTS"]
        return f"{self._account.name} works: {self._folder} holds {counted(count, 'mail')}."

    def close(self) -> None:
        if self._client:
            with suppress(*_FAULTS):
                self._client.socket().settimeout(2)
                self._wake(self._client)
                self._client.logout()
        self._drop()

    @contextmanager
    def _talking(self) -> Iterator[Any]:
        """Yield the client. If the block fails, drop the connection and raise `TransportError`."""
        try:
            yield self._client
        except _FAULTS as error:
            self._drop()
            raise self._account.broken(error) from None
        except TransportError:
            self._drop()
            raise

    def _drop(self) -> None:
        if self._client:
            with suppress(*_FAULTS):
                self._client.shutdown()
        self._client, self._idling = None, False

    def _wake(self, client: IMAPClient) -> None:
        """End IDLE, if it is running, so that the connection can take commands."""
        if self._idling:
            self._idling = False
            client.idle_done()

    def _open(self) -> dict[bytes, Any]:
        """Connect and sign in if need be, open the folder, and return the server's facts about it."""
        if self._client:
            try:
                self._wake(self._client)
                return self._examine(self._client)
            except (*_FAULTS, TransportError):
                self._drop()  # Servers hang up on long connections and lapsed tokens; that is no trouble yet.
        server, context = self._account.server, self._account.context
        client = self._client = IMAPClient(
            server.host, server.port, ssl=server.security == "tls", ssl_context=context, timeout=TIMEOUT
        )
        client.normalise_times = False
        if server.security == "starttls":
            if not client.has_capability("STARTTLS"):
                raise self._account.no_starttls()
            client.starttls(context)
        if not client.welcome.upper().startswith(b"* PREAUTH"):
            self._sign_in(client)
        return self._examine(client)

    def _sign_in(self, client: IMAPClient) -> None:
        if not self._account.signs_in:
            raise TransportError(
                f"{self._account.name} needs a login. Give `user` and `password_env` under [imap]."
            )

        def by_password(user: str, password: str) -> None:
            # LOGIN can carry only ASCII, and imaplib does not quote the user.
            simple = (user + password).isascii() and not set(user) & set(' "\\(){%*')
            with _refusal():
                (client.login if simple else client.plain_login)(user, password)

        def by_token(user: str, token: str) -> None:
            # A second challenge carries the reason for a refusal, and wants an empty answer.
            answers = iter([f"user={user}\1auth=Bearer {token}\1\1"])
            with _refusal():
                client.sasl_login("XOAUTH2", lambda challenge: next(answers, ""))

        self._account.sign_in(by_password, by_token)

    def _examine(self, client: IMAPClient) -> dict[bytes, Any]:
        try:
            return dict(client.select_folder(self._folder, readonly=True))
        except IMAPClientAbortError:
            raise
        except IMAPClientError as error:
            names = [name for _, _, name in client.list_folders()]
            hint = suggestion(self._folder, names) or f" Its folders are {listed(names[:20])}."
            why = f"cannot open {self._folder}: {error}" if self._folder in names else ""
            why = self._account.hide(why or f"has no folder `{self._folder}`.{hint}")
            raise (TransportError if self._folder in names else MailboxMissing)(
                f"{self._account.name} {why}"
            ) from None

    def _download(self, uid: int) -> FetchedMail | None:
        """Fetch one mail, or return None if it has been deleted. Raises `_Withheld` if it fails twice.

        A server may hang up on a damaged mail, so only a second failure puts the blame on the mail.
        """
        for _ in range(2):
            with suppress(*_FAULTS):
                return _fetch(self._client, uid)
            self._drop()
            with self._talking():
                if self._open()[b"UIDVALIDITY"] != self._place.validity:
                    raise TransportError(f"{self._account.name} has just renumbered {self._folder}.")
        raise _Withheld

    def _unread(self, empty: bool) -> list[int]:
        """Return the UIDs of the mails that the judge has yet to handle, in order."""
        place = self._place
        first = min({place.last + 1, *place.missed})
        criteria = ["UID", f"{first}:*"] if place.last else ["SINCE", self._since()]
        with self._talking() as client:
            found = [] if empty else client.search(criteria)  # Some servers refuse to search an empty folder.
        place.missed &= set(found)
        # `9:*` also matches the newest mail when its UID is below 9.
        return sorted(uid for uid in found if uid > place.last or uid in place.missed)


@contextmanager
def _refusal() -> Iterator[None]:
    """Turn IMAPClient's `LoginError` into `LoginRefused`, `LoginPutOff` or the error of a lost connection."""
    try:
        yield
    except LoginError as error:
        if isinstance(error.__context__, IMAPClientAbortError):
            raise error.__context__ from None  # the line went dead, whatever the password
        said = str(error).removeprefix("b").strip("'\".")
        raise (LoginPutOff if _NOT_NOW.search(said) else LoginRefused)(said) from None


def _fetch(client: IMAPClient, uid: int) -> FetchedMail | None:
    """Fetch one mail, or only the start of an oversized one. Return None if it has just been deleted."""
    if not (facts := client.fetch([uid], ["RFC822.SIZE", "INTERNALDATE"]).get(uid)):
        return None
    part = f"<0.{MAIL_BYTES + 1}>" if facts.get(b"RFC822.SIZE", 0) > MAIL_BYTES else ""
    parts = client.fetch([uid], [f"BODY.PEEK[]{part}"]).get(uid, {})
    raw = parts.get(b"BODY[]<0>", parts.get(b"BODY[]"))
    if not isinstance(raw, bytes):
        raise IMAPClientError("no body")
    when = facts.get(b"INTERNALDATE")
    return FetchedMail(f"UID {uid}", raw, when.timestamp() if when else None)
