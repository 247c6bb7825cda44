"""What a mail's headers say: who wrote, to whom, and whether a person did."""

import hashlib
import re
from contextlib import suppress
from email import policy
from email.parser import BytesHeaderParser

from pbem.mail.reading.formats import as_mail
from pbem.messages.limits import HEADER_LENGTH, Unreadable
from pbem.messages.subjects import is_away_notice
from pbem.orders.clean import visible
from pbem.players import MAILBOX, mailbox

OUR_MESSAGE = r"<pbem\.([0-9a-f]{24})@"
"""The start of a Message-ID that the judge made, with the token of its row in the queue."""

_HEAD_BYTES = 200_000
_NO_ADDRESS = re.compile(r'"(?:[^"\\]|\\.)*+"|\([^()]*+\)|=\?[^?\s]++\?[bq]\?[^?]*+\?=', re.I)
_DAEMON = re.compile(r"(?:^|[<\" ])(?:mailer.?daemon|postmaster)(?:$|[@>\" ])", re.I)
_AUTO_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-failed-recipients")


class Envelope:
    """The facts in a mail's headers: its sender, recipients and subject, and whether a program sent it.

    Any bytes are accepted. Reply-To and Sender are never read.
    """

    def __init__(self, raw: bytes) -> None:
        self.data = raw
        with suppress(Unreadable):
            self.data = as_mail(raw) or raw
        head, _, body = self.data.partition(b"\n\n")
        self._headers: dict[str, list[str]] = {}
        for name, value in BytesHeaderParser().parsebytes(head[:_HEAD_BYTES]).raw_items():
            text = str(value)[:HEADER_LENGTH].encode("ascii", "surrogateescape").decode(errors="replace")
            self._headers.setdefault(name.lower(), []).append(" ".join(text.split()))

        senders = self._senders()
        self.sender = senders.pop() if len(senders) == 1 else ""
        self.recipients = self.addresses("to", "cc", "bcc")
        self.subject = visible(_decoded(self.header("subject")))
        found = re.search(r"<[!-;=?-~]{1,250}>", self.header("message-id"))
        self.message_id = found[0] if found and "=?" not in found[0] else None
        self.is_ours = bool(re.match(OUR_MESSAGE, self.message_id or "") and self.header("auto-submitted"))
        self.is_bounce = bool(
            self.header("x-failed-recipients")
            or _DAEMON.search(self.sender or self.header("from"))
            or re.match(r"multipart/report\b(?!.*disposition)", self.header("content-type"), re.I)
        )
        self.is_by_program = self.is_bounce or self._by_program() or bool(_null_sender(raw))
        precedence = (self.header("precedence") or self.header("x-precedence")).lower()
        # Some people's own mail is marked as bulk, so that alone does not forbid an answer.
        self.is_automatic = self.is_by_program or precedence.startswith(("bulk", "junk", "list"))
        # What servers add on the way is left out, so that a mail which came twice is known again.
        own = [self._headers.get(name) for name in ("from", "to", "cc", "subject", "date", "message-id")]
        self.digest = hashlib.sha256(ascii((own, self.is_automatic)).encode() + body.rstrip()).hexdigest()

    def header(self, name: str) -> str:
        """Return the first header with this lower-case name, or "" if there is none."""
        return self._headers.get(name, [""])[0]

    @property
    def is_forged(self) -> bool:
        """Whether the mail failed DMARC, by the topmost verdict: that of the mailbox's server (RFC 8601)."""
        for results in self._headers.get("authentication-results", ()):
            if verdicts := re.findall(r"(?:^|;) *dmarc *= *(\w+)", _NO_ADDRESS.sub("", results.lower())):
                return "fail" in verdicts
        return False

    def addresses(self, *names: str) -> set[str]:
        """Return the addresses in the named headers, in the form used for comparing."""
        values = (_NO_ADDRESS.sub(" ", value) for name in names for value in self._headers.get(name, ()))
        return {mailbox(found) for value in values for found in re.findall(MAILBOX, value)}

    def _senders(self) -> set[str]:
        """Return the addresses in the From header. A display name is ignored even if it looks like one."""
        if len(self._headers.get("from", ())) != 1:
            return set()
        bracketed = re.findall(r"<([^<>]*)>", _NO_ADDRESS.sub(" ", self.header("from")))
        if not bracketed:
            return self.addresses("from")
        return {mailbox(each) if re.fullmatch(MAILBOX, each) else "" for each in map(str.strip, bracketed)}

    def _by_program(self) -> bool:
        submitted = (re.split("[ ;(]", value.lower())[0] for value in self._headers.get("auto-submitted", ()))
        precedence = (self.header("precedence") or self.header("x-precedence")).lower()
        return bool(
            set(submitted) - {"no"}
            or self.header("return-path").replace(" ", "") == "<>"
            or self.header("content-type").lower().startswith("multipart/report")
            or precedence.startswith("auto")
            or any(name in self._headers for name in _AUTO_HEADERS)
            or is_away_notice(self.subject)
        )


def _null_sender(raw: bytes) -> re.Match[bytes] | None:
    """Match a first line that gives a bounce's envelope sender, as a program that pipes mail writes it."""
    return re.match(rb"From (?:MAILER-DAEMON|<>) ", raw, re.I)


def _decoded(subject: str) -> str:
    try:
        return str(policy.default.header_fetch_parse("subject", subject))
    except ValueError:  # an encoded word that spells half a character
        return subject
