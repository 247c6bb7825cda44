"""Deciding whether a line is the rest of the order above it."""

import re

from pbem.lazy_regex import lazy_regex
from pbem.orders import classify, talk
from pbem.orders.building.builder import End
from pbem.orders.building.line_parser import line_parser
from pbem.orders.lines import Line
from pbem.orders.members import names_its_units
from pbem.orders.model import Header, Order, OrderError, Sentence
from pbem.orders.parser import Parsed, is_unfinished, parse_line
from pbem.orders.unwrapping.signs import AWAITS_VERB, SIGN_OFF, VERBLESS, is_full, is_mid_sentence, is_open
from pbem.orders.unwrapping.unwrapped_line import UnwrappedLine
from pbem.orders.words import VERBS

# How many lines that hold no order words may complete one order, as in "fire O1 main at" / "THOR".
_LOOSE_JOINS = 8
_LONGEST_SENTENCE = 30  # lines; each further one would have the whole parsed again
_UNIT_FIRST = lazy_regex(r"(?:\d[.)] )?[a-z]+\d+\W", re.IGNORECASE)
_PRIVATE = lazy_regex(r"[\d@]|://|www\.")  # signs of a hex, a unit or a signature


def outlasts_comment(order: UnwrappedLine) -> bool:
    """Whether an order is unfinished, and so may go on below a comment line."""
    return len(order.lines) <= _LOOSE_JOINS and is_unfinished(order.parsed)


def continues(order: UnwrappedLine, line: Line) -> bool:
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
        awaits = not order.text[-1:].isdigit() and AWAITS_VERB.search(order.text[-20:])
        return _goes_on(order, line) or (bool(awaits) and (order.verb is not None or len(order.text) < 12))
    if order.verb == "orders" and isinstance(order.parsed, Header):
        return _continues_header(order, line)
    # A mail program that wraps a line with a comment moves the comment's words down, never the order's.
    if last.comment is None and classify.is_fragment(line.text):
        # An order with its verb left out is better explained as a line of its own.
        verbless = VERBLESS.match(line.text) and len(order.lines) == 1 and isinstance(order.parsed, Order)
        verbless = verbless or (_UNIT_FIRST.match(line.text) and classify.is_mistyped(line.text))
        return not verbless or _reads_on(order, line)
    if order.loose_joins >= _LOOSE_JOINS or (last.comment is not None and is_full(last, line)):
        return False
    order.loose_joins += 1
    if not is_unfinished(order.parsed) and _goes_on(order, line):
        return True
    if order.verb == "standing" and len(order.text.split()) < 3:
        return line.number == last.number + 1
    if order.text.endswith(",") and len(line.text.split()) == 1 and not SIGN_OFF.match(line.text):
        return True
    begun = order.verb is not None or classify.is_fragment(order.text)  # any words at all can begin a name
    return begun and is_unfinished(order.parsed) and _reads_on(order, line)


def _may_be_for_both(order: UnwrappedLine, line: Line) -> bool:
    """Whether a line such as "then fire at treads" could be for the units of both orders above it."""
    last = order.lines[-1]
    if not order.after or not line.text.lower().startswith(("then ", "and ")) or is_full(last, line):
        return False
    both = parse_line(f"{order.after.rstrip(',;. ')}; {order.text} {line.text}".rstrip(",; "))
    return isinstance(both, OrderError) and both.kind == "ambiguous"


def _goes_on(order: UnwrappedLine, line: Line) -> bool:
    """Whether a line that could begin an order is rather the next part of the sentence above it."""
    last, comma, unfinished = order.lines[-1], order.text.endswith(","), is_unfinished(order.parsed)
    if last.comment is not None or len(order.lines) > _LONGEST_SENTENCE:
        return False
    wrapped = comma or (is_full(last, line) and is_open(last))
    if not (unfinished or wrapped) and line.text.partition(" ")[0].lower() in VERBS:
        return False  # the usual case, which needs no second parse
    first = [*classify.words_of(line.text), ""][0]
    needy = not names_its_units(parse_line(line.text.rstrip(",; ")))
    if unfinished:
        return (needy or first not in VERBS or order.text.endswith(" and")) and _reads_on(order, line)
    goes_on = line.text.lower().startswith(("then ", "and then ")) or (needy and first == "it")
    goes_on |= needy and _is_order_words(line) and (wrapped or first not in VERBS)
    joined = _joined(order, line) if goes_on or comma else None
    # After a comma, a line with units of its own goes on only if it adds to a list, or to the second moves.
    listed = order.verb == "second" and first not in VERBS
    return isinstance(joined, Order) and (goes_on or listed or _size(joined) == _size(order.parsed))


def _is_order_words(line: Line) -> bool:
    """Whether a line has only an order's words, and some that count: "Also" or "Please" may begin talk."""
    return line.typed[-1] != ":" and classify.is_all_known(line.text) and any(line_parser().lex(line.text))


def _size(parsed: Parsed) -> int:
    return len(parsed.orders) if isinstance(parsed, Sentence) else 1


def _joined(order: UnwrappedLine, line: Line) -> Parsed:
    return parse_line(f"{order.text} {line.text}".rstrip(",; "))


def _reads_on(order: UnwrappedLine, line: Line) -> bool:
    """Whether the order and the line, joined, parse as a whole order or header or as the start of one."""
    joined = _joined(order, line)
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
    if not is_full(last, line) or not is_open(last) or line.number > last.number + 2:
        return False
    if classify.dangles(last.typed):
        return line.typed[0].islower() or not (SIGN_OFF.match(line.text) or classify.is_mistyped(line.text))
    return (
        line.number == last.number + 1
        and is_mid_sentence(line)
        and not (SIGN_OFF.match(line.text) or classify.is_mistyped(line.text))
        and not classify.may_name_units(line.text)
    )
