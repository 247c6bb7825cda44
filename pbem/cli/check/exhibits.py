"""Tells transcripts from reports by their content, among the files that `verify` is given in any order."""

import re
from typing import TYPE_CHECKING

from pbem.errors import InputError
from pbem.judge.verify.evidence.exhibits import Exhibit
from pbem.judge.verify.evidence.feet import is_report
from pbem.judge.verify.evidence.proofs import seems_a_report
from pbem.mail.reading.formats import as_mail, document_kind
from pbem.text import decode
from pbem.trust.transcript import is_transcript

if TYPE_CHECKING:
    from email.message import EmailMessage

# Players' text is escaped in a report's HTML, so every tag is the judge's or a mail program's.
_INLINE_TAG = re.compile(r"</?(?:span|a|b|i|u|em|strong|font|wbr)(?:[\s/][^<>]*)?>", re.I)
_TAG = re.compile(r"</?[a-z!][^<>]*>", re.I)
_PAGE = re.compile(r"<(?:html|body|pre|div|p)[\s>]", re.I)
_PART = re.compile(r"\s*\(Part (\d{1,4}) of \d{1,4}\)")

_EMLX = re.compile(rb"\A\d{1,10} *\n(?=[\w-]+:)")  # Apple Mail puts a mail's length above it


def sort_files(files: list[tuple[str, bytes]]) -> tuple[bytes | None, list[Exhibit]]:
    """Return the first transcript among these names and contents, if any, and the others as exhibits."""
    if len(files) == 1 and document_kind(files[0][1]):
        return files[0][1], []
    exhibits = _with_parts_joined([_exhibit(name, data) for name, data in files])
    if first := next((one for one in exhibits if one.transcript), None):
        return first.transcript, [one for one in exhibits if one is not first]
    if len(files) == 1 and not any(map(seems_a_report, exhibits[0].texts)):
        return files[0][1], []  # it may be a damaged transcript, whose reader says what is wrong
    return None, exhibits


def _exhibit(name: str, data: bytes) -> Exhibit:
    if not (kind := document_kind(data)) and is_transcript(text := decode(data)) and not _quotes_one(text):
        return Exhibit(name, transcript=data)
    try:
        if mail := as_mail(_EMLX.sub(b"", data)):
            return _of_mail(name, mail)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if kind:
        raise InputError(f"{name} is {kind}. Save the report as text, as HTML or as an .eml.")
    # A player's own tags can be in a report of plain text, but never on its first line.
    is_page = text.lstrip().startswith("<") and _PAGE.search(text)
    return Exhibit(name, texts=[_without_tags(text) if is_page else text])


def _quotes_one(text: str) -> bool:
    """Return whether the text is a report in which a player's words only look like a transcript."""
    return not re.search(r'"sig"\s*:\s*"[0-9a-f]{128}', text) and is_report(text)


def _of_mail(name: str, data: bytes) -> Exhibit:
    """Return every text part of a mail, since a forger might alter only the one that a mail program shows."""
    from pbem.mail.reading.parsing import children_of, parsed

    with parsed(data) as mail:
        return Exhibit(
            name,
            texts=_texts_in(mail),
            subjects=[str(part["Subject"]) for part in mail.walk() if "Subject" in part],
            versions=[
                ["\n".join(_texts_in(version)) for version in children_of(part)]
                for part in mail.walk()
                if part.get_content_type() == "multipart/alternative"
            ],
        )


def _texts_in(mail: "EmailMessage") -> list[str]:
    from pbem.mail.reading.parsing import content_of

    texts = [
        (part.get_content_subtype(), decode(content_of(part), part.get_content_charset("")))
        for part in mail.walk()
        if part.get_content_maintype() == "text"
    ]
    return [_without_tags(text) if kind == "html" else text for kind, text in texts]


def _without_tags(page: str) -> str:
    return _TAG.sub("\n", _INLINE_TAG.sub("", page))


def _with_parts_joined(exhibits: list[Exhibit]) -> list[Exhibit]:
    """Make one exhibit of the files that hold the parts of a divided post, if they are given in order."""
    joined: list[Exhibit] = []
    before = 0
    for exhibit in exhibits:
        label = _PART.match(exhibit.texts[0]) if len(exhibit.texts) == 1 else None
        number = int(label[1]) if label else 0
        if before and number == before + 1:
            joined[-1] = joined[-1]._replace(texts=[f"{joined[-1].texts[0]}\n{exhibit.texts[0]}"])
        else:
            joined.append(exhibit)
        before = number
    return joined
