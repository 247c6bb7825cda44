"""Splits a line into Lark tokens for the grammar's terminals.

Like Lark's basic lexer, this one reads whole words, so "moved" is never "move D". It is quicker because it
finds keywords in a table, takes each word's space with it, and counts no lines.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from lark.common import LexerConf
from lark.exceptions import UnexpectedCharacters
from lark.lexer import Lexer, TerminalDef, Token

_SYNONYMS = re.compile(r"\(([a-z|-]+)\)\(\?![^()]*\)")  # words, and then the grammar's WORD_END
_WHOLE_LINE = re.compile(r"\(\?P<(?:PLAIN|LONG)_")  # the terminals that come first, and take a usual line
_CAPTURING = re.compile(r"(?<!\\)\((?!\?)")  # groups that capture make the scanner twice as slow


class LineLexer(Lexer):
    """A Lark lexer for one line of orders."""

    def __init__(self, conf: LexerConf) -> None:
        word = re.compile(conf.terminals_by_name["WORD"].pattern.to_regexp(), conf.g_regex_flags)
        self._keywords: dict[str, str] = {}
        choices = []
        for terminal in sorted(conf.terminals, key=_precedence):
            if (words := spellings(terminal)) and all(map(word.fullmatch, words)):
                self._keywords |= dict.fromkeys(words, terminal.name)
            else:
                choices.append(f"(?P<{terminal.name}>{_CAPTURING.sub('(?:', terminal.pattern.to_regexp())})")
        self._choices, self._flags = "|".join(choices), conf.g_regex_flags
        self._whole_line = re.compile("|".join(takewhile(_WHOLE_LINE.match, choices)), self._flags)
        self._ignored = frozenset(conf.ignore)

    @cached_property
    def _scanner(self) -> re.Pattern[str]:
        """The pattern of every terminal. To compile it takes longer than to play a usual sheet."""
        return re.compile(f"(?!\\Z)(?:{self._choices}) ?|(?s:.)", self._flags)

    def lex(self, line: str) -> Iterator[Token]:  # type: ignore[override]  # Lark's form for custom lexers
        if not line:
            return
        if (whole := self._whole_line.match(line)) and whole.lastgroup and whole.end() == len(line):
            yield Token(whole.lastgroup, line, 0)
            return
        for found in self._scanner.finditer(line):
            if (kind := found.lastgroup) in self._ignored:
                continue
            start = found.start()
            if kind is None:
                raise UnexpectedCharacters(line, start, 1, start + 1)  # type: ignore[no-untyped-call]
            text = found[kind]
            yield Token(self._keywords.get(text.lower(), kind) if kind == "WORD" else kind, text, start)


def spellings(terminal: TerminalDef) -> list[str]:
    """Return a terminal's quoted text, or the words in its set of synonyms. Any other pattern has none."""
    if terminal.pattern.type == "str":
        return [terminal.pattern.value]
    synonyms = _SYNONYMS.fullmatch(terminal.pattern.value)
    return synonyms[1].split("|") if synonyms else []


def _precedence(terminal: TerminalDef) -> tuple[int, int, int, str]:
    """Return the sort key that puts terminals in Lark's documented order.

    That order is by priority, the longest possible match, the longest pattern, and name.
    """
    return -terminal.priority, -terminal.pattern.max_width, -len(terminal.pattern.value), terminal.name
