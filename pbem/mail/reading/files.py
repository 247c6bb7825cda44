"""From a mail or a file to the one sheet of orders that its sender meant, or a refusal that says why not."""

from collections.abc import Iterable

from msgspec.structs import replace

from pbem.mail.reading.formats import as_mail, document_kind, is_html
from pbem.messages.choose_sheet import refusal, sheet_in
from pbem.messages.earlier_mail import with_history_marked
from pbem.messages.limits import MAIL_BYTES, PLAIN_TEXT, TEXT_BYTES, Unreadable, at_most
from pbem.messages.texts import Text, Texts
from pbem.orders.model import Sheet
from pbem.text import decode


def sheet_from_file(data: bytes, name: str = "", codes: Iterable[str] = ()) -> Sheet:
    """Read a text file or an .eml, told apart by content. Never raises; the name is only for messages."""
    try:
        return sheet_in(texts_from_file(data, name), codes)
    except Unreadable as error:
        return refusal(str(error))


def texts_from_file(data: bytes, name: str = "") -> Texts:
    """The decoded texts of a mail or a text file. Raises Unreadable if it is damaged or too large."""
    at_most(len(data), MAIL_BYTES, "bytes")
    if mail := as_mail(data):
        from pbem.mail.reading.envelope import Envelope
        from pbem.mail.reading.parts import texts_of_mail

        envelope = Envelope(mail)
        return replace(texts_of_mail(mail), subject=envelope.subject, digest=envelope.digest)
    if kind := document_kind(data):
        shown = "".join(filter(str.isprintable, name))
        raise Unreadable(f"The file {shown}".rstrip() + f" is {kind}. {PLAIN_TEXT}")
    at_most(len(data), TEXT_BYTES, "bytes of text")
    text = decode(data)
    if is_html(text):
        from pbem.mail.reading.html_text import html_text

        from_html = html_text(text)
        return Texts(
            with_history_marked(
                Text(from_html.text, unseen=from_html.unseen, may_be_cut=from_html.unfinished)
            )
        )
    return Texts(with_history_marked(Text(text)))
