"""The walk through a mail's parts that finds its body and its attached texts."""

import re
from email.message import EmailMessage

from msgspec.structs import replace

from pbem.lazy_regex import lazy_regex
from pbem.mail.reading.envelope import Envelope
from pbem.mail.reading.flowed import unflow
from pbem.mail.reading.formats import as_mail, document_kind, is_html
from pbem.mail.reading.parsing import children_of, content_of, parsed
from pbem.mail.reading.plain_or_html import is_spoiled
from pbem.messages.earlier_mail import Parties, with_earlier_mail_marked
from pbem.messages.limits import PLAIN_TEXT, TEXT_BYTES, TEXT_LINES, Unreadable, at_most
from pbem.messages.texts import PICTURE, Text, Texts, Unread
from pbem.text import decode

_FORWARDED = "a forwarded mail, which is never played"
# The kinds of part that are not read. Each pattern is tried on a part's type and on its name.
_UNREAD = (
    (r"^message/|\.eml$", _FORWARDED),
    (r"[/.](?:rtf|enriched|richtext)$", "an RTF document"),
    (r"[/.]pdf$", "a PDF document"),
    (r"wordprocessingml|/msword$|\.docx?$", "a Word document (DOCX or DOC)"),
    (r"ms-tnef$|^winmail\.dat$", "Outlook rich text (TNEF)"),
    (r"/encrypted$|pkcs7-mime$", "encrypted"),
    (r"^image/|\.(?:png|jpe?g|gif|heic|svg)$", PICTURE),
)
_NEVER_ORDERS = lazy_regex(
    r"^(?:audio|video)/|(?:-signature|-keys|vcard|calendar|-headers|-status|/applefile|/json)$"
    r"|\.(?:vcf|ics|asc|sig|p7s|jsonl?)$"
)
# Exchange turns the text that follows a picture into an attachment with such a name.
_REST_OF_BODY = lazy_regex(r"att\d{4,}\.(?:txt|html?)", re.I)

_Bodies = tuple[list[Text], list[Text]]  # a body's pieces with plain text preferred, and with HTML preferred


def texts_of_mail(data: bytes) -> Texts:
    """Return a mail's decoded body and attachments. Raises `Unreadable` if it is damaged or past a limit."""
    walk = _Walk()
    with parsed(data) as message:
        plain, html = walk.visit(message, alone=True)
    envelope = Envelope(data)
    parties = Parties((envelope.sender,), tuple(envelope.addresses("to")))
    body, from_html = _joined(plain, parties), _joined(html, parties) if html != plain else None
    if from_html and is_spoiled(body, from_html):
        body, from_html = from_html, None
    return Texts(body, from_html, tuple(walk.attachments), tuple(walk.unread))


def _joined(pieces: list[Text], parties: Parties) -> Text:
    whole = Text(
        "\n".join(piece.marked.removesuffix("\n") for piece in pieces),
        unseen=tuple(words for piece in pieces for words in piece.unseen),
        may_be_cut=any(piece.may_be_cut for piece in pieces),
    )
    return with_earlier_mail_marked(whole, parties)


class _Walk:
    """A walk through one mail's parts, which gathers the attachments and enforces the limits on text."""

    def __init__(self) -> None:
        self.attachments: list[Text] = []
        self.unread: list[Unread] = []
        self.size = 0
        self.lines = 0

    def visit(self, part: EmailMessage, alone: bool = False) -> _Bodies:
        """Read a part and those inside it, and return the pieces of the body that they hold.

        `alone` is whether the part is the whole mail.
        """
        name = "".join(filter(str.isprintable, part.get_filename("")))[-80:]
        labels = (part.get_content_type(), name.lower())
        if any(map(_NEVER_ORDERS.search, labels)):
            return [], []
        for pattern, kind in _UNREAD:
            if any(re.search(pattern, label) for label in labels):
                self.unread.append(Unread(name, kind))
                return [], []
        if part.get_content_maintype() != "multipart":
            pieces = self._leaf(part, name, alone)
            return pieces, pieces
        children = [(child.get_content_type(), self.visit(child)) for child in children_of(part)]
        if part.get_content_subtype() != "alternative":
            return [t for _, b in children for t in b[0]], [t for _, b in children for t in b[1]]
        # The plainest version should come first, but not every program knows that.
        children.sort(key=lambda child: child[0] != "text/plain")
        versions = [bodies for kind, bodies in children if bodies[0] and "watch" not in kind]
        return (versions[0][0], versions[-1][1]) if versions else ([], [])

    def _leaf(self, part: EmailMessage, name: str, alone: bool) -> list[Text]:
        """Read a part, and return it if it belongs to the body."""
        inline = part.get_content_maintype() == "text" and not (part.is_attachment() or name)
        inline = inline or bool(_REST_OF_BODY.fullmatch(name))
        data, charset = content_of(part), part.get_content_charset("")
        if kind := document_kind(data, charset):
            if inline and part.get_content_type() in ("text/plain", "text/html"):
                raise Unreadable(f"The body of the mail is {kind}. {PLAIN_TEXT}")
            self.unread.append(Unread(name, kind))
            return []
        self.size += len(data)
        at_most(self.size, TEXT_BYTES, "bytes of text")
        if not inline and as_mail(data):
            self.unread.append(Unread(name, _FORWARDED))
            return []
        text = decode(data, charset)
        # In a multipart, the closing boundary shows that nothing is missing.
        if part.get_content_type() == "text/html" or (not inline and is_html(text)):
            from pbem.mail.reading.html_text import html_text

            from_html = html_text(text)
            piece = Text(from_html.text, unseen=from_html.unseen, may_be_cut=alone and from_html.unfinished)
            self._count_lines(from_html.text)
        else:
            self._count_lines(text)
            may_be_cut = alone and _stops_abruptly(part) and not text.endswith(("\n", "\r"))
            if str(part.get_param("format")).lower() == "flowed":
                text = unflow(text, str(part.get_param("delsp")).lower() == "yes")
            piece = Text(text.replace("\r\n", "\n"), may_be_cut=may_be_cut)
        if inline:
            return [piece]
        self.attachments.append(with_earlier_mail_marked(replace(piece, name=name or "with no name")))
        return []

    def _count_lines(self, text: str) -> None:
        self.lines += len(text.splitlines())
        at_most(self.lines, TEXT_LINES, "lines of text")


def _stops_abruptly(part: EmailMessage) -> bool:
    """Return whether a part is base64 with no sign of its end. Base64 cut at a line's end is still valid."""
    if part.get("content-transfer-encoding", "").lower() != "base64":
        return False
    lines = (raw := str(part.get_payload())).split() or [""]
    full = len(lines[-1]) >= 60 and len(lines[-1]) == (len(lines[0]) if len(lines) > 1 else 76)
    unended = len(lines) > 1 and not raw[-1:].isspace()
    return (full or unended) and not lines[-1].endswith("=")
