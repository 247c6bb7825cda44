"""Rejoins the orders that a mail program has wrapped, and tells orders from talk.

A line may be either the rest of the one above or a line of its own. Where the two readings would play
different turns, the result carries a `doubt` and the sheet is refused.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from pbem.orders import classify, limits, talk
from pbem.orders.building.builder import End
from pbem.orders.headings import heading_in
from pbem.orders.lines import Line, is_bare_path
from pbem.orders.members import names_its_units
from pbem.orders.model import Header, Order, OrderError, Sentence
from pbem.orders.parser import Parsed, is_unfinished, line_parser, parse_line
from pbem.orders.words import VERBS

# Mail programs wrap between these columns.
_NARROWEST, _WIDEST = 60, 82
_USUAL = 70  # they seldom wrap before this column
# A comment or message shorter than this was not wrapped, whatever its last word.
LONG_REMARK = 40
# How many lines that hold no order words may complete one order, as in "fire O1 main at" / "THOR".
_LOOSE_JOINS = 8
_LONGEST_SENTENCE = 30  # lines; each further one would have the whole parsed again

_SIGN_OFF = re.compile(
    r"(?:cheers|thanks|regards|best( \w+)?|good luck|yours|sincerely)\W*$|sent from ", re.I
)
_AWAITS_VERB = re.compile(r"(?:\b(?:then|second|2nd)|^standing)[ :,.]*$", re.IGNORECASE)
_VERBLESS = re.compile(
    r"[a-z]+\d+ (?:to |at |ram )?\w*\d|ram \w+ with |(?:and|then) (?:move|fire) ", re.IGNORECASE
)
_UNIT_NOTE = re.compile(r" ?\S*\d|.*\bcan hit\b")
_NOTE_WORDS = re.compile(
    r"(?:(?:[A-Z-]*\d[A-Z\d/+-]*+|at(?= \S*\d{4})|can|hit|moving|more|squads?"
    r"|clear|town|forest|swamp|water|rubble|beach|road|rail|bridge)(?:[,:;/]? |[,:;/]|$))++"
)
_UNIT_FIRST = re.compile(r"(?:\d[.)] )?[a-z]+\d+\W", re.IGNORECASE)
# Orders that are everyday words, and so can be the end of a wrapped sentence.
_PLAIN_WORDS = ("pass", "pause", "resign", "ceasefire")
_SUPPOSING = re.compile(
    r"\b(?:what (?:if|happens|would happen)|(?:if|when|do|can|should) i (?:just )?(?:write|send|type|say))\b",
    re.IGNORECASE,
)
_PRIVATE = re.compile(r"[\d@]|://|www\.")  # signs of a hex, a unit or a signature
_NUMBER_FIRST = re.compile(r"\d")


@dataclass(slots=True)
class UnwrappedLine:
    """An order with its wrapped lines joined again, or one line of talk.

    `kind` is "order" for anything meant as an order, whether or not it parses. Plain "talk" is refused if it
    stands between orders, but the other two kinds may stand there. An "aside" might still be meant as an
    order, so the rules examine it. A "remark" cannot be an order.
    """

    kind: Literal["order", "talk", "aside", "remark"]
    lines: list[Line]
    text: str
    verb: str | None = None
    doubt: str | None = None  # why the line is ambiguous, as a message for the player
    after: str = ""  # the text of the order above, if there is one
    loose_joins: int = 0  # counts towards `_LOOSE_JOINS`
    _parsed: Parsed | None = field(default=None, repr=False)

    @property
    def parsed(self) -> Parsed:
        if self._parsed is None:
            self._parsed = parse_line(self.text if self.is_message else self.text.rstrip(",; ") or self.text)
        return self._parsed

    @property
    def is_message(self) -> bool:
        return self.verb in ("say", "salt")

    @property
    def typed(self) -> str:
        return " ".join(line.typed for line in self.lines)

    def add(self, line: Line) -> None:
        """Join the next line to this order."""
        self.lines.append(line)
        if len(self.text) <= limits.ORDER_CHARACTERS:
            self.text += f" {line.typed if self.is_message else line.text}"
        self._parsed = None


def unwrap_lines(lines: list[Line]) -> list[UnwrappedLine]:
    """Join wrapped lines and classify each result. Blank lines, comments and quoted lines are left out."""
    unwrapped_lines: list[UnwrappedLine] = []
    written = [
        line for line in lines if line.typed and (line.text or line.quoted or line.comment is not None)
    ]
    current: UnwrappedLine | None = None  # the order that the line above belongs to
    begun = False  # below the first order, a bare path may be the end of another, or a telephone number
    for index, line in enumerate(written):
        above = written[index - 1] if index else None
        if line.quoted:
            if current and line.typed[0] == ">" and _is_cut_at_arrow(current, line):
                current.doubt = (
                    f'Line {line.number} begins with ">", so it may be a quote or the rest of this order.'
                )
                current.doubt += " Write the order on one line, with spaces between its hexes."
            current = None
        elif not line.text:
            current = current if current and _outlasts_comment(current) else None
        elif line.attribution and not classify.verb_of(line.text):
            unwrapped_lines.append(UnwrappedLine("remark", [line], line.text))
            current = None
        elif current and _continues(current, line):
            current.add(line)
        else:
            below = written[index + 1] if index + 1 < len(written) else None
            unwrapped = _begin(line, above, below, current)
            if unwrapped.kind == "order" and not begun and not unwrapped.doubt and is_bare_path(line.text):
                unwrapped = UnwrappedLine("order", [line], f"move {line.text}", "move")
            unwrapped.after = current.text if current and not current.is_message else ""
            begun |= unwrapped.kind == "order" and unwrapped.verb != "orders"
            unwrapped_lines.append(unwrapped)
            current = unwrapped if unwrapped.kind == "order" else None
    return unwrapped_lines


def _outlasts_comment(order: UnwrappedLine) -> bool:
    """Whether an order is unfinished, and so may go on below a comment line."""
    return len(order.lines) <= _LOOSE_JOINS and is_unfinished(order.parsed)


def _is_cut_at_arrow(order: UnwrappedLine, quoted: Line) -> bool:
    """Whether a line that seems quoted may be the rest of a path that was wrapped just before a ">"."""
    return (
        order.verb in ("move", "second", "if", "launch", "place", classify.LOOSE)
        and (
            classify.is_fragment(quoted.text)
            and classify.verb_of(quoted.text) is None
            and quoted.comment is None
        )
        and bool(_NUMBER_FIRST.match(quoted.text) or ">" in order.text)
    )


def _is_full(above: Line, line: Line) -> bool:
    """Whether `above` is so long that a mail program could have wrapped the first word of `line` off it."""
    first_word = line.typed.partition(" ")[0]
    return above.width <= _WIDEST and above.width + 1 + len(first_word) > _NARROWEST


def _continues(order: UnwrappedLine, line: Line) -> bool:
    """Whether a line is the wrapped rest of the order above it."""
    last = order.lines[-1]
    verb = classify.verb_of(line.text)
    if order.is_message:
        return _continues_message(order, line, verb)
    if order.verb in ("pass", "pause", "end") and isinstance(order.parsed, (Order, End)):
        return False
    if _may_be_for_both(order, line):
        return False
    if verb:
        awaits = not order.text[-1:].isdigit() and _AWAITS_VERB.search(order.text[-20:])
        return _goes_on(order, line) or (bool(awaits) and (order.verb is not None or len(order.text) < 12))
    if order.verb == "orders" and isinstance(order.parsed, Header):
        return _continues_header(order, line)
    # A mail program that wraps a line with a comment moves the comment's words down, never the order's.
    if last.comment is None and classify.is_fragment(line.text):
        # An order with its verb left out is better explained as a line of its own.
        verbless = _VERBLESS.match(line.text) and len(order.lines) == 1 and isinstance(order.parsed, Order)
        verbless = verbless or (_UNIT_FIRST.match(line.text) and classify.is_mistyped(line.text))
        return not verbless or _reads_on(order, line)
    if order.loose_joins >= _LOOSE_JOINS or (last.comment is not None and _is_full(last, line)):
        return False
    order.loose_joins += 1
    if not is_unfinished(order.parsed) and _goes_on(order, line):
        return True
    if order.verb == "standing" and len(order.text.split()) < 3:
        return line.number == last.number + 1
    if order.text.endswith(",") and len(line.text.split()) == 1 and not _SIGN_OFF.match(line.text):
        return True
    begun = order.verb is not None or classify.is_fragment(order.text)  # any words at all can begin a name
    return begun and is_unfinished(order.parsed) and _reads_on(order, line)


def _may_be_for_both(order: UnwrappedLine, line: Line) -> bool:
    """Whether a line such as "then fire at treads" could be for the units of both orders above it."""
    last = order.lines[-1]
    if not order.after or not line.text.lower().startswith(("then ", "and ")) or _is_full(last, line):
        return False
    both = parse_line(f"{order.after.rstrip(',;. ')}; {order.text} {line.text}".rstrip(",; "))
    return isinstance(both, OrderError) and both.kind == "ambiguous"


def _goes_on(order: UnwrappedLine, line: Line) -> bool:
    """Whether a line that could begin an order is rather the next part of the sentence above it."""
    last, comma, unfinished = order.lines[-1], order.text.endswith(","), is_unfinished(order.parsed)
    if last.comment is not None or len(order.lines) > _LONGEST_SENTENCE:
        return False
    wrapped = comma or (_is_full(last, line) and _is_open(last))
    if not (unfinished or wrapped) and line.text.partition(" ")[0].lower() in VERBS:
        return False  # the usual case, which needs no second parse
    first = [*classify.words_of(line.text), ""][0]
    needy = not names_its_units(parse_line(line.text.rstrip(",; ")))
    if unfinished:
        return (needy or first not in VERBS or order.text.endswith(" and")) and _reads_on(order, line)
    goes_on = line.text.lower().startswith(("then ", "and then ")) or (needy and first == "it")
    goes_on |= needy and _is_order_words(line) and (wrapped or first not in VERBS)
    joined = parse_line(f"{order.text} {line.text}".rstrip(",; ")) if goes_on or comma else None
    # After a comma, a line with units of its own goes on only if it adds to a list, or to the second moves.
    listed = order.verb == "second" and first not in VERBS
    return isinstance(joined, Order) and (goes_on or listed or _size(joined) == _size(order.parsed))


def _is_order_words(line: Line) -> bool:
    """Whether a line has only an order's words, and some that count: "Also" or "Please" may begin talk."""
    return line.typed[-1] != ":" and classify.is_all_known(line.text) and any(line_parser().lex(line.text))


def _size(parsed: Parsed) -> int:
    return len(parsed.orders) if isinstance(parsed, Sentence) else 1


def _reads_on(order: UnwrappedLine, line: Line) -> bool:
    """Whether the order and the line, joined, parse as a whole order or header or as the start of one."""
    joined = parse_line(f"{order.text} {line.text}".rstrip(",; "))
    return isinstance(joined, Order | Header) or is_unfinished(joined)


def _continues_header(header: UnwrappedLine, line: Line) -> bool:
    words = line.text.lower().split()
    if header.text.lower() != "orders" and words[0] not in ("turn", "code"):
        return False
    return _reads_on(header, line)


def _continues_message(message: UnwrappedLine, line: Line, verb: str | None) -> bool:
    """Whether a line is the wrapped rest of the `say` or `salt` above it.

    A message is public, so a line joins it only if the line can be nothing else.
    """
    last = message.lines[-1]
    if verb and isinstance(parse_line(line.text), Order | Header | End):
        return False
    if _PRIVATE.search(line.typed) or line.in_code != last.in_code or talk.advice_on(line.text):
        return False
    if classify.is_like_an_address(line.text):
        return False
    if message.text.lower() == message.verb:
        return not classify.names_something(line.text)
    if not _is_full(last, line) or not _is_open(last) or line.number > last.number + 2:
        return False
    if classify.dangles(last.typed):
        return line.typed[0].islower() or not (_SIGN_OFF.match(line.text) or classify.is_mistyped(line.text))
    return (
        line.number == last.number + 1
        and _is_mid_sentence(line)
        and not (_SIGN_OFF.match(line.text) or classify.is_mistyped(line.text))
        and not classify.may_name_units(line.text)
    )


def _is_open(line: Line) -> bool:
    """Whether a line stops with no full stop or the like, so that its sentence may go on."""
    last = re.sub(r"(?<=\w\w)\)$", "", line.typed[-20:].rstrip("*_\"'”’"))[-1:]
    return last.isalnum() or last in (",", ";", "-", "–", "—")


def _begin(
    line: Line, above: Line | None, below: Line | None, current: UnwrappedLine | None
) -> UnwrappedLine:
    """Classify a line that does not continue the one above, and note any doubt about it."""
    verb = classify.verb_of(line.text)
    unwrapped = UnwrappedLine("order", [line], line.text, verb)
    remark = above if above and (above.quoted or above.comment is not None) else None
    if remark and _ends_unit_note(line, remark):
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


def _is_mid_sentence(line: Line) -> bool:
    return line.typed[0].islower() or bool(re.match(r"I[ '’]", line.typed))


def _is_cut_before(message: Line, line: Line) -> bool:
    """Whether a message that was not joined to the line below seems to go on there."""
    if line.number != message.number + 1 or not _is_open(message) or talk.advice_on(line.text):
        return False
    goes_on = classify.dangles(message.typed) or _is_mid_sentence(line)
    return goes_on and _is_full(message, line) and not _SIGN_OFF.match(line.text)


def _ends_sentence(
    unwrapped: UnwrappedLine, above: Line | None, below: Line | None, current: UnwrappedLine | None
) -> str | None:
    """Return a doubt if a `pass` or the like could be part of the sentence above it, or else None."""
    line = unwrapped.lines[0]
    if unwrapped.verb not in _PLAIN_WORDS or not above or above.quoted or above.comment is not None:
        return None
    if not current and _SUPPOSING.search(above.typed):
        return f"Line {above.number} seems only to ask about this order. To give it, delete that line."
    if (current and not current.is_message) or above.in_code != line.in_code or not _is_open(above):
        return None
    # A message's length is weaker evidence, since it is more often sent as typed than wrapped.
    long = _is_full(above, line) or (not current and above.width >= LONG_REMARK)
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
    if len(above.typed.split()) < 4 or not _is_mid_sentence(line) or above.typed.endswith(","):
        return False
    if not below or below.quoted or below.number != line.number + 1 or not _is_open(line):
        return line.typed.endswith(".")
    return _is_mid_sentence(below) and len(below.typed.split()) > 2 and not classify.verb_of(below.text)


def _is_surely_wrapped(line: Line, remark: Line) -> bool:
    """Whether a line must be the wrapped rest of the comment or quote above, and not a new line."""
    if remark.quoted and classify.verb_of(remark.text) and classify.is_fragment(line.text):
        return True
    if not remark.quoted and (_is_unit_note(remark) or classify.has_a_verb(line.text)):
        return False
    words = line.typed.split()
    return remark.width + 1 + len(words[0]) > _USUAL and (len(words) <= 3 or not line.typed[0].isupper())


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
        return bool(quoted_order) or (_is_full(remark, line) and not _VERBLESS.match(line.text))
    if classify.is_mistyped(line.text):
        return (
            classify.dangles(remark.typed) and _is_full(remark, line) and not any(map(str.isdigit, line.text))
        )
    between_quotes = remark.quoted and below is not None and below.quoted
    return _is_full(remark, line) or classify.dangles(remark.typed) or between_quotes


def _may_be_wrapped(above: Line, line: Line) -> bool:
    """Whether `above` stops in mid-sentence at about the column where mail programs wrap."""
    wide = above.width + len(line.typed.split()[0]) >= _USUAL
    return wide and _is_open(above) and _is_full(above, line) and not _is_unit_note(above)


def _is_unit_note(line: Line) -> bool:
    """Whether a line is like the comments in which a blank sheet lists units."""
    return (
        not line.text
        and line.width <= limits.BLANK_SHEET_COLUMNS
        and bool(_UNIT_NOTE.match(line.comment or ""))
    )


def _ends_unit_note(line: Line, note: Line) -> bool:
    """Whether a line may be what a narrow mail program has wrapped off such a comment."""
    fits = note.width + 1 + line.width <= limits.BLANK_SHEET_COLUMNS and _is_full(note, line)
    return (
        fits
        and line.number == note.number + 1
        and _is_unit_note(note)
        and bool(_NOTE_WORDS.fullmatch(line.typed))
    )


def _wrapped_into_order(
    line: Line, above: Line | None, below: Line | None, current: UnwrappedLine | None
) -> str | None:
    """Return a doubt if a line that parses as an order could be the wrapped end of the line above."""
    if above is None or line.number > above.number + 2 or above.in_code != line.in_code:
        return None
    adjacent = line.number == above.number + 1
    # Without a verb in front, "HVY1 at 0507" could end any sentence.
    runs_on = adjacent and not classify.stated_verb(line.text) and _may_be_wrapped(above, line)
    if current and above.comment is None and not (runs_on and current.is_message):
        return None  # `Sections` checks for other wrapped messages, once they are complete
    half_order = bool(_AWAITS_VERB.search(above.typed[-20:])) and (
        classify.verb_of(above.text or (above.comment or "").strip()) in ("if", "second")
        or classify.is_fragment(above.text)
    )
    unfinished = (
        classify.dangles(above.typed) and above.width >= LONG_REMARK and (adjacent or _is_full(above, line))
    )
    inside_quote = (
        adjacent
        and above.quoted
        and above.comment is None
        and above.typed[-1].isalpha()
        and _is_full(above, line)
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
