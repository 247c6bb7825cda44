"""What Lark compiles from the grammar, cached as it is used. Lark's own cache takes ten times as long."""

import copyreg
import io
import pickle
import pkgutil
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import lark
from lark.grammar import Rule
from lark.lexer import LexerThread, Token
from lark.parse_tree_builder import ParseTreeBuilder
from lark.parsers.lalr_analysis import Action
from lark.parsers.lalr_interactive_parser import InteractiveParser
from lark.parsers.lalr_parser_state import ParseConf, ParserState
from lark.tree import Tree

from pbem.cache_folder import cache_folder, read_cached, source_version, write_cached
from pbem.orders.building.builder import Builder
from pbem.orders.lexer import LineLexer, spellings

_FILE = "orders.lark-tables"
_SOURCES = ("orders/lexer.py", "orders/building/line_parser.py")


class _Callbacks(dict[Any, Any]):
    """What Lark makes of a `transformer`: the builder's method for each rule, here found on first use."""

    def __init__(self) -> None:
        self._builder = Builder()
        super().__init__({name: getattr(self._builder, name) for name in dir(Builder) if name.isupper()})

    def __reduce__(self) -> tuple[Any, ...]:
        return _Callbacks, ()

    def __missing__(self, rule: Rule) -> Any:
        maker = ParseTreeBuilder([rule], Tree, maybe_placeholders=True)  # type: ignore[no-untyped-call]
        self.update(maker.create_callback(self._builder))  # type: ignore[no-untyped-call]
        return self[rule]


class LineParser:
    """Lark's LALR tables for one line of orders, with the lexer that feeds them."""

    def __init__(self, compiled: "lark.Lark") -> None:
        self._lexer: LineLexer = compiled.parser.lexer.lexer
        self._tables: ParseConf[int] = compiled.parse_interactive().parser_state.parse_conf
        self._tables.callbacks = _Callbacks()
        words = (word for terminal in compiled.terminals for word in spellings(terminal))
        self.keywords = frozenset(word for word in words if word[0].isalnum())
        alike: dict[object, Any] = {}  # equal symbols and actions become one object, which loads sooner
        for rule in compiled.rules:
            rule.origin.name = str(rule.origin.name)  # as a `Token`, it would be compared in Python
            rule.expansion = [alike.setdefault(one.fullrepr, one) for one in rule.expansion]
        for state, actions in self._tables.states.items():
            self._tables.states[state] = {
                str(name): alike.setdefault(action, action) for name, action in actions.items()
            }

    def lex(self, text: str) -> Iterator[Token]:
        return self._lexer.lex(text)

    def start(self) -> ParserState[int]:
        """Return Lark's parser at the start of a line, ready to be fed its tokens."""
        return ParserState(self._tables, None)  # type: ignore[arg-type]  # it only holds its lexer

    def accepted_after(self, tokens: list[Token]) -> set[str]:
        """Return the terminals that could come next. Raises what parsing the tokens would."""
        parser = InteractiveParser(None, self.start(), LexerThread(self._lexer, None))
        for token in tokens:
            parser.feed_token(token)
        return set(parser.accepts())  # type: ignore[no-untyped-call]


@cache
def line_parser() -> LineParser:
    folder = cache_folder()
    larks_version = source_version("__init__.py", in_=Path(*lark.__path__))  # asking would load all of Lark
    key = f"{sys.version} {larks_version} {source_version(*_SOURCES)} {_grammar()}"
    if not (pickled := read_cached(folder, _FILE, key)):
        pickler = pickle.Pickler(file := io.BytesIO())
        pickler.dispatch_table = copyreg.dispatch_table | {Action: str}  # Lark needs its very own Shift
        pickler.dump(LineParser(compiled_grammar()))
        write_cached(folder, _FILE, key, pickled := file.getvalue())
    parser: LineParser = pickle.loads(pickled)
    return parser


def compiled_grammar() -> "lark.Lark":
    """Compile the grammar afresh, which takes about a second."""
    flags = re.IGNORECASE | re.ASCII
    return lark.Lark(_grammar(), parser="lalr", lexer=LineLexer, g_regex_flags=flags)


def _grammar() -> str:
    return (pkgutil.get_data("pbem.grammar", "orders.lark") or b"").decode()
