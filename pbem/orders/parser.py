"""The Lark parser for one line, with its tables kept in the user's cache directory."""

import contextlib
import functools
import hashlib
import os
import re
import sys
from importlib.resources import files
from pathlib import Path
from typing import TypeAlias, cast

import lark
from platformdirs import user_cache_path

from pbem.orders import limits
from pbem.orders.builder import Builder, End, OrderError
from pbem.orders.lexer import LineLexer
from pbem.orders.model import Header, Order

Failure: TypeAlias = lark.UnexpectedInput | OrderError
Parsed: TypeAlias = Order | Header | End | Failure


def parse_line(text: str) -> Parsed:
    """What one cleaned line says, or the error that stopped it."""
    if len(text) > limits.ORDER_CHARACTERS:
        return too_long()
    if "\ufffd" in text:
        return OrderError("Some characters were damaged on the way (shown as \ufffd). Type the line again.")
    try:
        return cast(Parsed, line_parser().parse(text))
    except (lark.UnexpectedInput, OrderError) as error:
        return error


def too_long() -> OrderError:
    return OrderError(f"An order may have {limits.ORDER_CHARACTERS:,} characters at most. Split it up.")


def is_unfinished(parsed: Parsed | None) -> bool:
    """Whether the line was right as far as it went."""
    return isinstance(parsed, lark.UnexpectedToken) and parsed.token.type == "$END"


@functools.cache
def keywords() -> frozenset[str]:
    """The words that the grammar reserves."""
    patterns = (terminal.pattern for terminal in line_parser().terminals)
    return frozenset(p.value for p in patterns if p.type == "str" and p.value[0].isalnum())


@functools.cache
def line_parser() -> lark.Lark:
    grammar = files("pbem.grammar").joinpath("orders.lark").read_text("utf-8")
    # The cache only saves time, so no fault in it may cost a turn.
    with contextlib.suppress(Exception):
        return _through_cache(grammar)
    return _build(grammar)


def _build(grammar: str, cache: Path | None = None) -> lark.Lark:
    return lark.Lark(
        grammar,
        parser="lalr",
        lexer=LineLexer,
        transformer=Builder(),
        g_regex_flags=re.IGNORECASE | re.ASCII,
        cache=str(cache) if cache else False,
    )


def _through_cache(grammar: str) -> lark.Lark:
    """The tables are loaded only if they match the hash kept beside them, since Lark checks little."""
    folder = user_cache_path("pbem")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = folder.stat()
    if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        raise PermissionError(f"Others can write to {folder}, and Lark's cache is a pickle.")
    name = "orders-" + _digest(f"{grammar}{lark.__version__}{sys.version_info[:2]}".encode())
    tables, seal = folder / f"{name}.lark-cache", folder / f"{name}.sha256"
    if tables.exists() and seal.exists() and seal.read_bytes() == _digest(tables.read_bytes()).encode():
        return _build(grammar, tables)
    tables.unlink(missing_ok=True)
    parser = _build(grammar, tables)
    seal.write_text(_digest(tables.read_bytes()))
    return parser


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]
