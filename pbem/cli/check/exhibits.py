"""Reads the files that `verify` is given, in any order, and tells transcripts from reports by content."""

import re

from pbem.cli.shared.console import read_transcript_file
from pbem.errors import InputError
from pbem.judge.verify.evidence.exhibits import Exhibit
from pbem.mail.reading.formats import as_mail, document_kind
from pbem.text import decode
from pbem.trust.transcript import is_transcript

# Tags can safely become spaces: in a report's HTML no tag splits a word, and players' text is escaped.
_TAG = re.compile(r"</?[a-z!][^<>]*>", re.I)
_PAGE = re.compile(r"<(?:html|body|pre|div|p)[\s>]", re.I)


def read_exhibits(files: tuple[str, ...]) -> tuple[bytes, list[Exhibit]]:
    """Return the first transcript among the files, and the other files as exhibits to compare with it."""
    if files.count("-") > 1:
        raise InputError("Only one of the files can be standard input.")
    exhibits = [_exhibit(name, read_transcript_file(name)) for name in files]
    if not (first := next((one for one in exhibits if one.transcript), None)):
        raise InputError("None of these files is a transcript. `pbem export GAME -o FILE` writes one.")
    return first.transcript, [one for one in exhibits if one is not first]


def _exhibit(name: str, data: bytes) -> Exhibit:
    if not (kind := document_kind(data)) and is_transcript(decode(data)):
        return Exhibit(name, transcript=data)
    try:
        if mail := as_mail(data):
            return Exhibit(name, texts=_texts_of_mail(mail))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if kind:
        raise InputError(f"{name} is {kind}. Save the report as text, as HTML or as an .eml.")
    text = decode(data)
    # A player's own tags can be in a report of plain text, but never on its first line.
    is_page = text.lstrip().startswith("<") and _PAGE.search(text)
    return Exhibit(name, texts=[_TAG.sub(" ", text) if is_page else text])


def _texts_of_mail(data: bytes) -> list[str]:
    """Return every text part of a mail, since a forger might alter only the one that a mail program shows."""
    from pbem.mail.reading.parsing import content_of, parsed

    with parsed(data) as mail:
        texts = [
            (part.get_content_subtype(), decode(content_of(part), part.get_content_charset("")))
            for part in mail.walk()
            if part.get_content_maintype() == "text"
        ]
    return [_TAG.sub(" ", text) if kind == "html" else text for kind, text in texts]
