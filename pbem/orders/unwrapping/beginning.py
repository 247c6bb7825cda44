"""Telling whether a new line is an order or talk, and whether it may yet be the end of the line above."""

import re

from pbem.lazy_regex import lazy_regex
from pbem.orders import classify, talk
from pbem.orders.building.builder import End
from pbem.orders.headings import heading_in
from pbem.orders.lines import Line, is_bare_path
from pbem.orders.model import Header, Order
from pbem.orders.parser import is_unfinished
from pbem.orders.unwrapping.signs import (
    AWAITS_VERB,
    LONG_REMARK,
    SIGN_OFF,
    USUAL,
    VERBLESS,
    ends_unit_note,
    is_full,
    is_mid_sentence,
    is_open,
    is_unit_note,
    may_be_wrapped,
)
from pbem.orders.unwrapping.unwrapped_line import UnwrappedLine

# Orders that are everyday words, and so can be the end of a wrapped sentence.
_PLAIN_WORDS = ("pass", "pause", "resign", "ceasefire")
_SUPPOSING = lazy_regex(
    r"\b(?:what (?:if|happens|would happen)|(?:if|when|do|can|should) i (?:just )?(?:write|send|type|say))\b",
    re.IGNORECASE,
)


def begin(line: Line, above: Line | None, below: Line | None, current: UnwrappedLine | None) -> UnwrappedLine:
    """Classify a line that does not continue the one above, and note any doubt about it."""
    verb = classify.verb_of(line.text)
    unwrapped = UnwrappedLine("order", [line], line.text, verb)
    remark = above if above and (above.quoted or above.comment is not None) else None
    if remark and ends_unit_note(line, remark):
        unwrapped.kind = (
            "aside" if isinstance(unwrapped.parsed, Order) or is_bare_path(line.text) else "remark"
        )
        return unwrapped
    if verb and not classify.is_small_talk(line.text):
        whole = isinstance(unwrapped.parsed, (Order, Header, End))
        if whole or (is_unfinished(unwrapped.parsed) and _may_go_on(unwrapped, below)):
            unwrapped.doubt = _ends_sentence(unwrapped, above, below, current) or (
                _wrapped_into_order(line, above, below, current) if whole else None
            )
            return unwrapped
    if remark and _is_rest_of_remark(line, remark, below):
        unwrapped.kind = "remark" if _is_surely_wrapped(line, remark) else "aside"
    elif remark and classify.is_fragment(line.text) and not verb and line.number <= remark.number + 2:
        what = "quote" if remark.quoted else "comment"
        unwrapped.doubt = (
            f"This may be the rest of the {what} above it, or of an order. Put each on one line."
        )
    elif _is_heading(line, verb):
        unwrapped.kind = "aside"
    elif verb != classify.LOOSE and not _is_meant_as_order(line.text, current):
        unwrapped.kind = "talk"
        if current and current.is_message and _is_cut_before(current.lines[-1], line):
            unwrapped.kind = "order"
            unwrapped.doubt = (
                "This may be the rest of the message above it, which everyone can read. If it is, start it "
                'with "say" too. If not, end that message with a full stop.'
            )
    return unwrapped


def _is_heading(line: Line, verb: str | None) -> bool:
    if not heading_in(line.typed, line.text, line.number):
        return False
    if verb == "orders":
        return not classify.is_mistyped(line.text)
    return not classify.is_verb_with_name(classify.words_of(line.text))


def _is_cut_before(message: Line, line: Line) -> bool:
    """Whether a message that was not joined to the line below seems to go on there."""
    if line.number != message.number + 1 or not is_open(message) or talk.advice_on(line.text):
        return False
    goes_on = classify.dangles(message.typed) or is_mid_sentence(line)
    return goes_on and is_full(message, line) and not SIGN_OFF.match(line.text)


def _ends_sentence(
    unwrapped: UnwrappedLine, above: Line | None, below: Line | None, current: UnwrappedLine | None
) -> str | None:
    """Return a doubt if a `pass` or the like could be part of the sentence above it, or else None."""
    line = unwrapped.lines[0]
    if unwrapped.verb not in _PLAIN_WORDS or not above or above.quoted or above.comment is not None:
        return None
    if not current and _SUPPOSING.search(above.typed):
        return f"Line {above.number} seems only to ask about this order. To give it, delete that line."
    if (current and not current.is_message) or above.in_code != line.in_code or not is_open(above):
        return None
    # A message's length is weaker evidence, since it is more often sent as typed than wrapped.
    long = is_full(above, line) or (not current and above.width >= LONG_REMARK)
    if line.number == above.number + 1:
        goes_on = long or (
            not current and (classify.dangles(above.typed) or _reads_as_prose(above, line, below))
        )
    else:  # some programs double every line end
        goes_on = line.number == above.number + 2 and long and line.typed.endswith(".")
    if not goes_on:
        return None
    return (
        f"This reads as an order, but it may be the wrapped end of the sentence on line {above.number}. "
        "If it is an order, end that sentence with a full stop. If not, start this line with #."
    )


def _reads_as_prose(above: Line, line: Line, below: Line | None) -> bool:
    """Whether a line ends the sentence above it, or is the middle of a sentence that goes on below."""
    if len(above.typed.split()) < 4 or not is_mid_sentence(line) or above.typed.endswith(","):
        return False
    if not below or below.quoted or below.number != line.number + 1 or not is_open(line):
        return line.typed.endswith(".")
    return is_mid_sentence(below) and len(below.typed.split()) > 2 and not classify.verb_of(below.text)


def _is_surely_wrapped(line: Line, remark: Line) -> bool:
    """Whether a line must be the wrapped rest of the comment or quote above, and not a new line."""
    if remark.quoted and classify.verb_of(remark.text) and classify.is_fragment(line.text):
        return True
    if not remark.quoted and (is_unit_note(remark) or classify.has_a_verb(line.text)):
        return False
    words = line.typed.split()
    return remark.width + 1 + len(words[0]) > USUAL and (len(words) <= 3 or not line.typed[0].isupper())


def _is_meant_as_order(text: str, current: UnwrappedLine | None) -> bool:
    if classify.is_mistyped(text) or classify.lacks_standing(text) or classify.guessed_verb(text):
        return True
    if not current or current.verb in (None, "orders", "end", "say", "salt"):
        return False
    return classify.is_broken_fragment(current.text, text)


def _may_go_on(unwrapped: UnwrappedLine, below: Line | None) -> bool:
    """Whether a line that stops short is an order's first half, and not talk such as "If only"."""
    return classify.is_fragment(unwrapped.text) or bool(
        below and not below.quoted and not classify.verb_of(below.text) and classify.is_fragment(below.text)
    )


def _is_rest_of_remark(line: Line, remark: Line, below: Line | None) -> bool:
    """Whether a line that is no order is the wrapped end of the comment or quote above it."""
    if line.number != remark.number + 1:
        return False
    verb = classify.verb_of(line.text)
    if not verb and classify.is_fragment(line.text):
        quoted_order = remark.quoted and remark.comment is None and classify.verb_of(remark.text)
        return bool(quoted_order) or (is_full(remark, line) and not VERBLESS.match(line.text))
    if classify.is_mistyped(line.text):
        return (
            classify.dangles(remark.typed) and is_full(remark, line) and not any(map(str.isdigit, line.text))
        )
    between_quotes = remark.quoted and below is not None and below.quoted
    return is_full(remark, line) or classify.dangles(remark.typed) or between_quotes


def _wrapped_into_order(
    line: Line, above: Line | None, below: Line | None, current: UnwrappedLine | None
) -> str | None:
    """Return a doubt if a line that parses as an order could be the wrapped end of the line above."""
    if above is None or line.number > above.number + 2 or above.in_code != line.in_code:
        return None
    adjacent = line.number == above.number + 1
    # Without a verb in front, "HVY1 at 0507" could end any sentence.
    runs_on = adjacent and not classify.stated_verb(line.text) and may_be_wrapped(above, line)
    if current and above.comment is None and not (runs_on and current.is_message):
        return None  # `Sections` checks for other wrapped messages, once they are complete
    half_order = bool(AWAITS_VERB.search(above.typed[-20:])) and (
        classify.verb_of(above.text or (above.comment or "").strip()) in ("if", "second")
        or classify.is_fragment(above.text)
    )
    unfinished = (
        classify.dangles(above.typed) and above.width >= LONG_REMARK and (adjacent or is_full(above, line))
    )
    inside_quote = (
        adjacent
        and above.quoted
        and above.comment is None
        and above.typed[-1].isalpha()
        and is_full(above, line)
        and not classify.verb_of(above.text)
        and below is not None
        and below.quoted
        and below.number == line.number + 1
    )
    if not (half_order or unfinished or inside_quote or runs_on):
        return None
    what = "quote" if above.quoted else "sentence" if above.comment is None else "comment"
    return (
        f"This reads as an order, but it may be the wrapped end of the {what} on line {above.number}. "
        f"If it is an order, delete that {what} or end it with a full stop. If not, start this line with #."
    )
