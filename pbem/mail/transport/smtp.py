"""Sending by SMTP, and working out whether a failure is the address's fault, the server's, or temporary."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiosmtplib
from aiosmtplib import SMTPException, SMTPRecipientsRefused, SMTPResponseException

from pbem.mail.transport.account import Account, LoginPutOff, LoginRefused
from pbem.mail.transport.interfaces import TIMEOUT, TransportError, Undelivered
from pbem.players import deliverable

# Seconds for a letter to go up and be accepted (RFC 5321). To give up sooner is to send it twice.
_LETTER_TIMEOUT = 600.0
_MOST_BREAKS = 3  # connections lost in a row, after which it is the server's fault and not a letter's
_WANTS_LOGIN = (530, 534, 535, 538)
_STATUS = re.compile(r"\b[245]\.\d{1,3}\.\d{1,3}\b")
# RFC 3463's codes for an address, less 5.1.7 and 5.1.8, which are for the sender's.
_BAD_RECIPIENT = re.compile(r"5\.1\.(?:[0-46]|10)")
_NO_SUCH_USER = re.compile(
    r"no such (?:user|mailbox|recipient)|user unknown|unknown (?:user|recipient)", re.I
)
_OF_THE_SENDER = re.compile(r"sender|send ?as|\bfrom\b", re.I)
_TOO_LARGE = re.compile(r"\b5\.(?:3\.4|2\.3)\b|size|too (?:large|big)", re.IGNORECASE)


class SmtpOutlet:
    """An `Outlet` that sends by SMTP. It connects for the first letter, and stays connected until `close`."""

    def __init__(self, account: Account, sender: str) -> None:
        self._account, self._sender = account, sender
        self._runner = asyncio.Runner()
        self._client: aiosmtplib.SMTP | None = None
        self._breaks = 0

    def send(self, id: int, recipient: str, data: bytes) -> None:
        client = self._connected()
        options = ["BODY=8BITMIME"] if not data.isascii() and client.supports_extension("8bitmime") else []
        sender, recipient = deliverable(self._sender), deliverable(recipient)
        options += [] if (sender + recipient).isascii() else ["SMTPUTF8"]
        try:
            self._runner.run(
                client.sendmail(sender, [recipient], data, mail_options=options, timeout=_LETTER_TIMEOUT)
            )
        except SMTPRecipientsRefused as error:
            raise self._judge(error.recipients[0]) from None
        except SMTPResponseException as error:
            raise self._judge(error) from None
        except (aiosmtplib.SMTPNotSupported, ValueError) as error:
            raise Undelivered(
                self._account.hide(f"The address cannot be used: {error}"), "recipient"
            ) from None
        except (OSError, SMTPException) as error:
            client.close()
            self._breaks += 1
            trouble = self._account.broken(error)
            raise trouble if self._breaks >= _MOST_BREAKS else Undelivered(str(trouble), "passing") from None
        self._breaks = 0

    def test(self) -> str:
        client, sender = self._connected(), deliverable(self._sender)
        options = [] if sender.isascii() else ["SMTPUTF8"]
        try:
            self._runner.run(client.mail(sender, options=options, encoding="utf-8"))
        except SMTPResponseException as error:
            raise self._judge(error) from None
        except (OSError, SMTPException, ValueError) as error:
            raise self._account.broken(error) from None
        return f"{self._account.name} works: it will take mail from {self._sender}. None was sent."

    def close(self) -> None:
        if self._client:
            with suppress(OSError, SMTPException):
                self._runner.run(self._client.quit(timeout=2))
            self._client.close()
            self._runner.close()
        self._client, self._runner, self._breaks = None, asyncio.Runner(), 0

    def _connected(self) -> aiosmtplib.SMTP:
        if self._client and self._client.is_connected:
            return self._client
        server = self._account.server
        client = self._client = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            local_hostname=deliverable(self._sender).rpartition("@")[2],  # not this machine's own name
            use_tls=server.security == "tls",
            start_tls=False,  # done below, so that it is insisted on
            tls_context=self._account.context,
            timeout=TIMEOUT,
        )
        try:
            self._greet(client)
        except TransportError:
            client.close()
            raise
        except (OSError, SMTPException, ValueError) as error:
            client.close()
            raise self._account.broken(error) from None
        return client

    def _greet(self, client: aiosmtplib.SMTP) -> None:
        self._runner.run(client.connect())
        self._runner.run(_hello(client))
        if self._account.server.security == "starttls":
            if not client.supports_extension("starttls"):
                raise self._account.no_starttls()
            self._runner.run(client.starttls())
            self._runner.run(_hello(client))
        if self._account.signs_in:
            if not client.supports_extension("auth"):
                raise TransportError(
                    f"{self._account.name} offers no login. Check `port` and `security`; if it needs none, "
                    "remove `user` and `password_env` from [smtp]."
                )
            self._account.sign_in(
                lambda user, password: self._runner.run(_login(client.login, user, password)),
                lambda user, token: self._runner.run(_login(client.auth_xoauth2, user, token)),
            )
        if not deliverable(self._sender).isascii() and not client.supports_extension("smtputf8"):
            raise TransportError(
                f"{self._account.name} takes no mail from {self._sender}, as it lacks SMTPUTF8. "
                "Give the judge an address in ASCII."
            )

    def _judge(self, error: SMTPResponseException) -> Exception:
        """Return the error for a refusal: `TransportError` if no letter can go, or else `Undelivered`."""
        said = self._account.hide(f"{error.code} {error.message}")
        words = re.sub(r"\S+@\S+", "", error.message)  # an address could hold any of the words
        too_large = error.code >= 500 and bool(_TOO_LARGE.search(words))
        if error.code in _WANTS_LOGIN:
            return TransportError(
                f"{self._account.name} wants a login or encryption ({said}). "
                "Check `user`, `password_env` and `security` under [smtp]."
            )
        if isinstance(error, aiosmtplib.SMTPSenderRefused) and not too_large:
            return TransportError(
                f"{self._account.name} takes no mail from {self._sender} at present ({said})."
            )
        if error.code < 500:
            return Undelivered(said, "passing")
        return Undelivered(said, "recipient" if _blames_recipient(error, words) else "server")


def _blames_recipient(error: SMTPResponseException, words: str) -> bool:
    """Return whether the server says clearly that the recipient's address is wrong.

    A 5xx code is not enough: servers also give one for a locked account, a quota or their own filter.
    """
    if status := _STATUS.search(words):
        vague = status[0] == "5.1.0" and _OF_THE_SENDER.search(words)
        return bool(_BAD_RECIPIENT.fullmatch(status[0])) and not vague
    return isinstance(error, aiosmtplib.SMTPRecipientRefused) and bool(_NO_SUCH_USER.search(words))


async def _hello(client: aiosmtplib.SMTP) -> None:
    try:
        await client.ehlo()
    except aiosmtplib.SMTPHeloError:
        await client.helo()


async def _login(method: Callable[[str, str], Awaitable[object]], user: str, secret: str) -> None:
    try:
        await method(user, secret)
    except aiosmtplib.SMTPAuthenticationError as error:
        raise (LoginPutOff if error.code < 500 else LoginRefused)(f"{error.code} {error.message}") from None
