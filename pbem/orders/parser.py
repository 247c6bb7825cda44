"""The Lark parser for one line of orders. Its tables are cached in the user's cache directory."""

import functools
import re
from importlib.resources import files
from typing import TypeAlias, cast

import lark
from lark.parsers.lalr_parser_state import ParseConf, ParserState

from pbem.cache_folder import cache_folder
from pbem.orders import limits
from pbem.orders.building.builder import Builder, End
from pbem.orders.lexer import LineLexer, spellings
from pbem.orders.model import Header, Order, OrderError, Unfinished

Failure: TypeAlias = lark.UnexpectedInput | OrderError
Parsed: TypeAlias = Order | Header | End | Failure

# A full stop, or the space between a hex and what can only begin another order.
_BETWEEN_ORDERS = re.compile(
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
        return parsed if isinstance(parted, lark.UnexpectedInput) and not is_unfinished(parted) else parted
    return parsed


def _parse(text: str) -> Parsed:
    """Feed a line's tokens to Lark's parser. `Lark.parse` takes longer to set up than a usual line takes."""
    lexer, tables = _lexer_and_tables()
    state, start = ParserState(tables, None), None  # type: ignore[arg-type]  # it only holds its lexer
    try:
        for token in lexer.lex(text):
            state.feed_token(token)
            start = token.start_pos
        return cast(Parsed, state.feed_token(lark.Token("$END", "", start or 0), is_end=True))
    except (lark.UnexpectedInput, OrderError) as error:
        return error


def too_long() -> OrderError:
    """Return the error for an order that has too many characters."""
    return OrderError(f"An order may have {limits.ORDER_CHARACTERS:,} characters at most. Split it up.")


def is_unfinished(parsed: Parsed | None) -> bool:
    """Whether a line failed to parse only because it ended too soon."""
    at_end = isinstance(parsed, lark.UnexpectedToken) and parsed.token.type == "$END"
    return at_end or isinstance(parsed, Unfinished)


@functools.cache
def keywords() -> frozenset[str]:
    """Return the words that the grammar reserves."""
    words = (word for terminal in line_parser().terminals for word in spellings(terminal))
    return frozenset(word for word in words if word[0].isalnum())


@functools.cache
def _lexer_and_tables() -> tuple[LineLexer, ParseConf[int]]:
    lark_parser = line_parser()
    return lark_parser.parser.lexer.lexer, lark_parser.parse_interactive().parser_state.parse_conf


@functools.cache
def line_parser() -> lark.Lark:
    folder = cache_folder()
    return lark.Lark(
        files("pbem.grammar").joinpath("orders.lark").read_text("utf-8"),
        parser="lalr",
        lexer=LineLexer,
        transformer=Builder(),
        g_regex_flags=re.IGNORECASE | re.ASCII,
        cache=str(folder / "orders.lark-cache") if folder else False,
    )
