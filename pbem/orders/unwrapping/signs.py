"""The signs that a mail program has wrapped a line, or that a sentence goes on below it."""

import re

from pbem.lazy_regex import lazy_regex
from pbem.orders import limits
from pbem.orders.lines import Line

# Mail programs wrap between these columns.
_NARROWEST, _WIDEST = 60, 82
USUAL = 70  # they seldom wrap before this column
# A comment or message shorter than this was not wrapped, whatever its last word.
LONG_REMARK = 40

SIGN_OFF = lazy_regex(r"(?:cheers|thanks|regards|best( \w+)?|good luck|yours|sincerely)\W*$|sent from ", re.I)
AWAITS_VERB = lazy_regex(r"(?:\b(?:then|second|2nd)|^standing)[ :,.]*$", re.IGNORECASE)
VERBLESS = lazy_regex(
    r"[a-z]+\d+ (?:to |at |ram )?\w*\d|ram \w+ with |(?:and|then) (?:move|fire) ", re.IGNORECASE
)
_UNIT_NOTE = lazy_regex(r" ?\S*\d|.*\bcan hit\b")
_NOTE_WORDS = lazy_regex(
    r"(?:(?:[A-Z-]*\d[A-Z\d/+-]*+|at(?= \S*\d{4})|can|hit|moving|more|squads?"
    r"|clear|town|forest|swamp|water|rubble|beach|road|rail|bridge)(?:[,:;/]? |[,:;/]|$))++"
)


def is_full(above: Line, line: Line) -> bool:
    """Whether `above` is so long that a mail program could have wrapped the first word of `line` off it."""
    first_word = line.typed.partition(" ")[0]
    return above.width <= _WIDEST and above.width + 1 + len(first_word) > _NARROWEST


def is_open(line: Line) -> bool:
    """Whether a line stops with no full stop or the like, so that its sentence may go on."""
    last = re.sub(r"(?<=\w\w)\)$", "", line.typed[-20:].rstrip("*_\"'”’"))[-1:]
    return last.isalnum() or last in (",", ";", "-", "–", "—")


def is_mid_sentence(line: Line) -> bool:
    return line.typed[0].islower() or bool(re.match(r"I[ '’]", line.typed))


def may_be_wrapped(above: Line, line: Line) -> bool:
    """Whether `above` stops in mid-sentence at about the column where mail programs wrap."""
    wide = above.width + len(line.typed.split()[0]) >= USUAL
    return wide and is_open(above) and is_full(above, line) and not is_unit_note(above)


def is_unit_note(line: Line) -> bool:
    """Whether a line is like the comments in which a blank sheet lists units."""
    return (
        not line.text
        and line.width <= limits.BLANK_SHEET_COLUMNS
        and bool(_UNIT_NOTE.match(line.comment or ""))
    )


def ends_unit_note(line: Line, note: Line) -> bool:
    """Whether a line may be what a narrow mail program has wrapped off such a comment."""
    fits = note.width + 1 + line.width <= limits.BLANK_SHEET_COLUMNS and is_full(note, line)
    return (
        fits
        and line.number == note.number + 1
        and is_unit_note(note)
        and bool(_NOTE_WORDS.fullmatch(line.typed))
    )
