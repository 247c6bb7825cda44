"""Reading the sheet of orders in a file, which may be plain text, HTML or a saved mail."""

from collections.abc import Iterable

from msgspec.structs import replace

from pbem.mail.reading.formats import as_mail, document_kind, is_html
from pbem.messages.choose_sheet import refusal, sheet_from_saved_texts
from pbem.messages.earlier_mail import with_earlier_mail_marked
from pbem.messages.limits import MAIL_BYTES, PLAIN_TEXT, TEXT_BYTES, Unreadable, at_most
from pbem.messages.texts import Text, Texts
from pbem.orders.model import Sheet
from pbem.text import decode


def sheet_from_file(data: bytes, name: str = "", codes: Iterable[str] = ()) -> Sheet:
    """Return the sheet in a text file or a saved mail, which are told apart by their content.

    An unreadable file gives a sheet with a problem, never an exception. `name` is only for messages.
    """
    try:
        return sheet_from_saved_texts(texts_from_file(data, name), codes)
    except Unreadable as error:
        return refusal(str(error))


def texts_from_file(data: bytes, name: str = "") -> Texts:
    """Return the decoded texts of a mail or text file. Raises `Unreadable` if it is damaged or too large."""
    at_most(len(data), MAIL_BYTES, "bytes")
    if mail := as_mail(data):
        from pbem.mail.reading.envelope import Envelope
        from pbem.mail.reading.parts import texts_of_mail

        envelope = Envelope(mail)
        texts = texts_of_mail(mail)
        return replace(texts, subject=envelope.subject, digest=envelope.digest, sender=envelope.sender)
    if kind := document_kind(data):
        shown = "".join(filter(str.isprintable, name))
        raise Unreadable(f"The file {shown}".rstrip() + f" is {kind}. {PLAIN_TEXT}")
    at_most(len(data), TEXT_BYTES, "bytes of text")
    text = decode(data)
    if is_html(text):
        from pbem.mail.reading.html_text import html_text

        from_html = html_text(text)
        return Texts(
            with_earlier_mail_marked(
                Text(from_html.text, unseen=from_html.unseen, may_be_cut=from_html.unfinished)
            )
        )
    return Texts(with_earlier_mail_marked(Text(text)))
