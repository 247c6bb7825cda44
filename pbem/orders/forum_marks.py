"""Tracks the forum markup that can span several lines: struck-out text and code blocks."""

import re

from pbem.orders.clean import is_message

_STRIKE = re.compile(r"\[(/?)(?:s|strike|strikethrough|del|-)\]|<(/?)(?:s|strike|del)>|(?<!~)~~(?!~)", re.I)
_CODE = re.compile(r"[\[<](/?)(?:code|c|pre)(?:[= :][^\]>]{0,200})?[\]>]|```|^~~~\w*$", re.I)


class MarkupTracker:
    """Tracks whether each line is struck out or inside a code block.

    Call `read` on each unquoted line, in order.
    """

    def __init__(self, text: list[str]) -> None:
        self._tildes = sum(line.count("~~") for line in text)  # the number of "~~" marks still to come
        self._striking = self._coding = False

    def read(self, line: str) -> tuple[str, bool, bool]:
        """Return the line without strike-out marks, whether any is struck out, and whether it is code."""
        struck, code = self._striking, self._coding
        if not any(mark in line for mark in "[<~`"):
            return line, struck, code
        in_message = is_message(line)  # in a message, a mark is only text unless it closes a span
        for mark in _CODE.finditer(line):
            self._coding = not self._coding if mark[1] is None else not mark[1]
            self._coding &= code or not in_message or mark.start() == 0
            code |= self._coding
        self._tildes -= line.count("~~")
        if in_message and not struck:
            return line, False, code
        marks = list(_STRIKE.finditer(line))
        for mark in marks:
            if mark[0] != "~~":
                self._striking = not (mark[1] or mark[2])
            else:  # "~~" strikes nothing out unless another "~~" follows
                self._striking = not self._striking and (self._tildes > 0 or mark is not marks[-1])
            struck |= self._striking
        return _STRIKE.sub(" ", line).strip() if struck else line, struck, code
