"""The standard library's mail parser, wrapped to enforce the size limits and to refuse damaged mail."""

import email
from collections.abc import Iterator
from contextlib import contextmanager
from email import errors, policy
from email.message import EmailMessage
from typing import Any

from pbem.messages.limits import DEPTH, HEADER_LENGTH, MAIL_BYTES, MAIL_LINES, PARTS, Unreadable, at_most

_CUT = (errors.CloseBoundaryNotFoundDefect, errors.StartBoundaryNotFoundDefect)
_BAD_BASE64 = (
    errors.InvalidBase64CharactersDefect,
    errors.InvalidBase64LengthDefect,
    errors.InvalidBase64PaddingDefect,
)


@contextmanager
def parsed(data: bytes) -> Iterator[EmailMessage]:
    """Parse a mail for use in a `with` block. Raises `Unreadable` if it is damaged or past a limit.

    A header is parsed only when it is used, so a damaged one can raise from inside the block.
    """
    at_most(len(data), MAIL_BYTES, "bytes")
    at_most(data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n"), MAIL_LINES, "lines")
    parts = 0

    class Limited(EmailMessage):
        depth = 0

        def attach(self, payload: Any) -> None:
            nonlocal parts
            parts, payload.depth = parts + 1, self.depth + 1
            at_most(parts, PARTS, "parts in a mail")
            at_most(payload.depth, DEPTH, "levels of parts within parts")
            super().attach(payload)

        def set_raw(self, name: str, value: str) -> None:
            if name.lower() in ("content-type", "content-disposition", "content-transfer-encoding"):
                at_most(len(value), HEADER_LENGTH, f"characters in a {name.title()} header")
            super().set_raw(name, value)

    try:
        yield email.message_from_bytes(data, Limited, policy=policy.default)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, errors.MessageError) as error:
        raise Unreadable("A header of the mail is damaged. Send the mail again.") from error


def content_of(part: EmailMessage) -> bytes:
    """Return a part's decoded bytes. Raises `Unreadable` if its base64 is damaged.

    The library would decode damaged base64 as best it can, which could shorten an order.
    """
    data = part.get_payload(decode=True)
    if any(isinstance(defect, _BAD_BASE64) for defect in part.defects):
        raise Unreadable(
            "The mail's base64 text is cut off or damaged, so orders may be missing. Send it again."
        )
    return data if isinstance(data, bytes) else b""


def children_of(part: EmailMessage) -> list[EmailMessage]:
    """Return the parts of a multipart. Raises `Unreadable` if a MIME boundary is missing."""
    if not part.is_multipart() or any(isinstance(defect, _CUT) for defect in part.defects):
        raise Unreadable(
            "The mail is cut off or damaged: a MIME boundary is missing, and orders may be too. "
            "Send it again."
        )
    return [child for child in part.iter_parts() if isinstance(child, EmailMessage)]
