"""Finding links to the table anywhere in a mail: its subject, its markup, or a mail attached to it."""

import re
from contextlib import suppress

from pbem.mail.reading.envelope import Envelope
from pbem.mail.reading.parsing import parsed
from pbem.messages.limits import Unreadable
from pbem.players import TOKEN

_MOST = 100
_BREAKS = re.compile(rb"=\r?\n|<wbr>|[\s>\0]")  # of wrapping, quoting, and text in UTF-16


def tokens_in(envelope: Envelope) -> list[str]:
    """Return the distinct words in a mail that have the shape of a link's token."""
    contents = [envelope.subject.encode(errors="ignore"), envelope.data]
    with suppress(Unreadable), parsed(envelope.data) as mail:
        contents += [data for part in mail.walk() if isinstance(data := part.get_payload(decode=True), bytes)]
    found = (re.findall(TOKEN.encode(), _BREAKS.sub(b"", content).lower()) for content in contents)
    return list(dict.fromkeys(token.decode() for tokens in found for token in tokens))[:_MOST]
