"""Wrapping plain text. Lines break only at spaces, so no word or hex name is ever divided."""

from collections.abc import Iterator, Sequence

COLUMNS = 72
_NO_BREAK = "\u00a0"


def wrapped(text: str, first: str = "", rest: str | None = None, columns: int = COLUMNS) -> str:
    """Wrap text, with the prefix `first` on the first line and `rest` on the others.

    No-break spaces keep a phrase together if it fits on a line, and then become ordinary spaces.
    """
    rest = first if rest is None else rest
    lines: list[str] = []
    for word in _words(text, columns - len(rest)):
        if lines and len(lines[-1]) + 1 + len(word) <= columns:
            lines[-1] += f" {word}"
        else:
            lines.append((rest if lines else first) + word)
    return "\n".join(lines)


def packed(heading: str, phrases: Sequence[str], joint: str) -> str:
    """Return a list's item: a heading, and then as many whole phrases to a line as fit, with `joint` between.

    A phrase that is too long for any line begins a new one, and is indented where it wraps.
    """
    lines, is_open = wrapped(heading, "- ", "  ").split("\n"), True
    for phrase in [phrase + joint for phrase in phrases[:-1]] + list(phrases[-1:]):
        if is_open and len(lines[-1]) + 1 + len(phrase) <= COLUMNS:
            lines[-1] += " " + phrase.replace(_NO_BREAK, " ")
        else:
            lines += (more := wrapped(phrase, "  ", "    ").split("\n"))
            is_open = not more[1:]
    return "\n".join(lines)


def _words(text: str, room: int) -> Iterator[str]:
    for phrase in filter(None, text.split(" ")):
        parts = list(filter(None, phrase.split(_NO_BREAK)))
        yield from [" ".join(parts)] if parts and len(phrase) <= room else parts
