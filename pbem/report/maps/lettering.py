"""Fitting words into a space, without loading a font."""

from typing import NamedTuple

from pbem.lazy_regex import lazy_regex

# Roboto Bold, in ems, rounded up by class of letter.
_WIDTHS = {
    **dict.fromkeys("abcdeghknopqsuvxyz0123456789?+EFL", 0.57),
    **dict.fromkeys("ABCDGHJKNOPQRSTUVXYZ_", 0.67),
    **dict.fromkeys("frt/()-", 0.38),
    **dict.fromkeys(" .,:;'!·Iijl", 0.28),
    "×": 0.55,
}
_WIDEST = 0.9
_NOT_XML = lazy_regex("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
CAPITAL = 0.72  # the height of a capital or a digit, in ems


class Label(NamedTuple):
    """A line of text with its font size, narrowed if need be to fit a space."""

    text: str
    size: float
    squeeze: float = 1  # its width as a share of the natural one


def fit_for_xml(svg: str) -> str:
    """Return the SVG with a mark in place of each character that XML cannot hold."""
    return svg if svg.replace("\n", "").isprintable() else _NOT_XML.sub("\ufffd", svg)


def width_of(text: str, size: float) -> float:
    """Return an estimate of the text's width at this font size."""
    return size * sum(_WIDTHS.get(letter, _WIDEST) for letter in text)


def shortened(text: str, size: float, room: float) -> str:
    """Return the text on one line, cut short with an ellipsis if it is wider than `room`."""
    text = " ".join(text.split())
    if width_of(text, size) <= room:
        return text
    used = width_of("…", size)
    for count, letter in enumerate(text):
        used += width_of(letter, size)
        if used > room:
            return text[:count].rstrip() + "…"
    return text


def fitted(text: str, size: float, room: float) -> Label:
    """Return the text as a label narrowed to fit `room`, which is easier to read than a smaller size.

    Text that is more than twice too wide is also cut short.
    """
    text = shortened(text, size, room * 2)
    return Label(text, size, round(min(1, room / (width_of(text, size) or 1)), 2))
