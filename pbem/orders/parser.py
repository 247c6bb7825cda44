"""Parsing one line of orders with Lark."""

import re
from typing import TypeAlias

from lark.exceptions import UnexpectedInput, UnexpectedToken
from lark.lexer import Token

from pbem.lazy_regex import lazy_regex
from pbem.orders import limits
from pbem.orders.building.builder import End
from pbem.orders.building.line_parser import line_parser
from pbem.orders.model import Header, Order, OrderError, Unfinished

Failure: TypeAlias = UnexpectedInput | OrderError
Parsed: TypeAlias = Order | Header | End | Failure

_END = Token("$END", "", 0)
# A full stop, or the space between a hex and what can only begin another order.
_BETWEEN_ORDERS = lazy_regex(
    r"(?<!\bvs)\. |(?<=\d{3}) (?=(?:fire|shoot|attack)s?\b|[a-z]+\d+ (?:to )?\d{3})", re.I
)


def parse_line(text: str) -> Parsed:
    """Parse one cleaned line into an order, a header or `End`. An error is returned, not raised."""
    if len(text) > limits.ORDER_CHARACTERS:
        return too_long()
    if "\ufffd" in text:
        return OrderError("Some characters were damaged on the way (shown as \ufffd). Type the line again.")
    parsed = _parse(text)
    # Phones put full stops anywhere, so one parts two orders only if the line is not a single order.
    if isinstance(parsed, Exception) and (spaced := _BETWEEN_ORDERS.sub("; ", text)) != text:
        parted = _parse(spaced)
        return parsed if isinstance(parted, UnexpectedInput) and not is_unfinished(parted) else parted
    return parsed


def _parse(text: str) -> Parsed:
    """Feed a line's tokens to Lark's parser. `Lark.parse` takes longer to set up than a usual line takes."""
    parser = line_parser()
    state = parser.start()
    try:
        for token in parser.lex(text):
            state.feed_token(token)
        parsed: Parsed = state.feed_token(_END, is_end=True)
    except (UnexpectedInput, OrderError) as error:
        return error
    return parsed


def too_long() -> OrderError:
    """Return the error for an order that has too many characters."""
    return OrderError(f"An order may have {limits.ORDER_CHARACTERS:,} characters at most. Split it up.")


def is_unfinished(parsed: Parsed | None) -> bool:
    """Whether a line failed to parse only because it ended too soon."""
    at_end = isinstance(parsed, UnexpectedToken) and parsed.token.type == "$END"
    return at_end or isinstance(parsed, Unfinished)


def keywords() -> frozenset[str]:
    """Return the words that the grammar reserves."""
    return line_parser().keywords
