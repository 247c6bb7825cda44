"""Telling from their content whether some bytes are a mail, a document or plain text."""

import codecs
import re

from pbem.errors import InputError
from pbem.lazy_regex import lazy_regex
from pbem.messages.limits import MAIL_LINES, Unreadable, at_most
from pbem.messages.texts import PICTURE
from pbem.orders.sheet import looks_like_orders
from pbem.text import decode

_MAGIC = (
    (rb"\s*\{\\rtf", "an RTF document"),
    (rb"\s*%PDF-", "a PDF document"),
    (rb"PK\x03\x04", "a DOCX document or another zipped file"),
    (rb"\xd0\xcf\x11\xe0", "a Word or Outlook file (.doc or .msg)"),
    (rb"\x78\x9f\x3e\x22", "Outlook rich text (winmail.dat)"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", PICTURE),
)
_NOT_TEXT = "not text, or has damaged bytes in it"
_CONTROL = lazy_regex(r"[\x00-\x08\x0e-\x19]")
_PAGE = lazy_regex(r"\s*<(?:!doctype html|html|head|body|meta|div|p)[\s>]", re.I)

_MBOX = lazy_regex(rb"From \S+ .*\d:\d\d")
_HEADER = lazy_regex(rb"([!-9;-~]+):")
_BY_PROGRAM = {
    b"mime-version",
    b"content-type",
    b"content-transfer-encoding",
    b"message-id",
    b"received",
    b"return-path",
}
_BY_ANYONE = {b"from", b"to", b"cc", b"subject", b"date", b"sent"}


def document_kind(data: bytes, charset: str = "") -> str | None:
    """Return what kind of file the bytes are, such as 'a PDF document', or None if they are text."""
    head = data[:1000].removeprefix(codecs.BOM_UTF8)
    for magic, kind in _MAGIC:
        if re.match(magic, head):
            return kind
    try:
        text = decode(data, charset)[:1000].rstrip("\0")
    except InputError:
        return _NOT_TEXT
    return _NOT_TEXT if len(_CONTROL.findall(text)) > 2 + len(text) // 50 else None


def is_html(text: str) -> bool:
    return bool(_PAGE.match(text))


def as_mail(data: bytes) -> bytes | None:
    """Return the mail in a file, or None if the file is not a mail.

    Changes made by saving it, such as UTF-16, odd line ends or an mbox's first line, are undone.
    """
    at_most(max(data.count(b"\n"), data.count(b"\r") // 2), MAIL_LINES, "lines")
    if b"\0" in data[:8] and not document_kind(data):  # UTF-16, which the mail parser cannot read
        data = decode(data).encode()
    data = _usual_line_ends(data.removeprefix(codecs.BOM_UTF8).lstrip())
    in_mbox = bool(_MBOX.match(data[:200]))
    if in_mbox:
        data = data.partition(b"\n")[2]
    if not _has_headers(data):
        return None
    if in_mbox and re.search(rb"\n\nFrom \S{1,200} .{0,50}\d:\d\d.{0,50}\n[\w-]+:", data):
        raise Unreadable("This mailbox file holds several mails. Save the one with the orders on its own.")
    return data


def _usual_line_ends(data: bytes) -> bytes:
    data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
    if b"\r" in data.partition(b"\n")[0]:
        data = data.replace(b"\r", b"\n")
    if b"\n" not in data.rstrip(b"\n").replace(b"\n\n", b""):
        data = data.replace(b"\n\n", b"\n")
    return data


def _has_headers(data: bytes) -> bool:
    names: set[bytes] = set()
    others = []
    for line in data.partition(b"\n\n")[0].split(b"\n"):
        header = _HEADER.match(line)
        if not header and not (names and line.startswith((b" ", b"\t"))):
            break
        name = header[1].lower() if header else b""
        names.add(name)
        if name not in _BY_ANYONE:
            others.append(line)
    if names & _BY_PROGRAM:
        return True
    # Under a heading typed by hand, `move: HVY1 0506` must not vanish as one more header.
    return len(names & _BY_ANYONE) > 1 and not looks_like_orders(b"\n".join(others).decode("latin-1"))
