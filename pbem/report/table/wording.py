"""The judge's messages as the table shows them: with no line numbers, and no advice on how to type."""

import re
from collections.abc import Iterable

_EXAMPLE = re.compile(r", as in:.*")
_ABOUT_SHEETS = re.compile(
    r"\b[Ww]rit(e|ten)\b|`|^Give it a path|\b(this|a|one) line\b|^List |^The nearest hex"
)


def in_plain_words(message: str) -> str:
    """Return what a message says about the game, which may be nothing."""
    sentences = re.split(r"(?<=\.) ", _EXAMPLE.sub(".", re.sub(r"^Line \d+: ", "", message)))
    return " ".join(sentence for sentence in sentences if not _ABOUT_SHEETS.search(sentence))


def why_refused(message: str) -> str:
    return in_plain_words(message) or "The rules do not allow this."


def plain_notes(notes: Iterable[str], line: int | None = None) -> list[str]:
    """Return a check's remarks, each once: all of them, or those on one line."""
    wanted = (note for note in notes if not line or note.startswith(f"Line {line}: "))
    return [note for note in dict.fromkeys(map(in_plain_words, wanted)) if note]
