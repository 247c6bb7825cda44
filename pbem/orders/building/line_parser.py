"""What Lark compiles from the grammar, cached as it is used. Lark's own cache takes ten times as long."""

import marshal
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
from lark.parsers.lalr_analysis import Reduce, Shift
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


class _States(dict[int, Any]):
    """Lark's table of actions, with each state and rule unpacked on first use. A sheet visits few of them."""

    def __init__(self, states: dict[int, dict[str, Any]]) -> None:
        super().__init__()
        rules: dict[Rule, int] = {}
        self._packed = {
            state: marshal.dumps(
                {  # a state to shift to, or the complement of the number of a rule to reduce by
                    str(name): to if action is Shift else ~rules.setdefault(to, len(rules))
                    for name, (action, to) in actions.items()
                }
            )
            for state, actions in states.items()
        }
        for rule in rules:
            rule.origin.name = str(rule.origin.name)  # as a `Token`, it would be compared in Python
        self._rules = list(map(pickle.dumps, rules))
        self._reductions: dict[int, Any] = {}

    def __missing__(self, state: int) -> Any:
        actions = marshal.loads(self._packed[state]).items()
        self[state] = {
            sys.intern(name): (Shift, to) if to >= 0 else self._reduce(~to) for name, to in actions
        }
        return self[state]

    def _reduce(self, rule: int) -> Any:
        if rule not in self._reductions:
            self._reductions.setdefault(rule, (Reduce, pickle.loads(self._rules[rule])))
        return self._reductions[rule]


class LineParser:
    """Lark's LALR tables for one line of orders, with the lexer that feeds them."""

    def __init__(self, compiled: "lark.Lark") -> None:
        self._lexer: LineLexer = compiled.parser.lexer.lexer
        self._tables: ParseConf[int] = compiled.parse_interactive().parser_state.parse_conf
        self._tables.callbacks = _Callbacks()
        words = (word for terminal in compiled.terminals for word in spellings(terminal))
        self.keywords = frozenset(word for word in words if word[0].isalnum())
        self._tables.states = self._tables.parse_table.states = _States(self._tables.states)

    def lex(self, text: str) -> Iterator[Token]:
        return self._lexer.lex(text)

    def start(self) -> ParserState[int]:
        """Return Lark's parser at the start of a line, ready to be fed its tokens."""
        return ParserState(self._tables, None)  # type: ignore[arg-type]  # it only holds its lexer

    def accepted_after(self, tokens: list[Token]) -> set[str]:
        """Return the terminals that could come next. Raises what parsing the tokens would."""
        from lark.parsers.lalr_interactive_parser import InteractiveParser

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
        write_cached(folder, _FILE, key, pickled := pickle.dumps(LineParser(compiled_grammar())))
    parser: LineParser = pickle.loads(pickled)
    return parser


def compiled_grammar() -> "lark.Lark":
    """Compile the grammar afresh, which takes about a second."""
    flags = re.IGNORECASE | re.ASCII
    return lark.Lark(_grammar(), parser="lalr", lexer=LineLexer, g_regex_flags=flags)


def _grammar() -> str:
    return (pkgutil.get_data("pbem.grammar", "orders.lark") or b"").decode()
