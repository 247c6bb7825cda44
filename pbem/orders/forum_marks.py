"""Tracks the forum markup that can span several lines: struck-out text, code blocks and HTML comments."""

import re

from pbem.lazy_regex import lazy_regex
from pbem.orders.clean import is_message, visible
from pbem.orders.forum_tags import TAG

_STRIKE = lazy_regex(r"\[(/?)(?:s|strike|strikethrough|del|-)\]|<(/?)(?:s|strike|del)>|(?<!~)~~(?!~)", re.I)
_CODE = lazy_regex(r"[\[<](/?)(?:i?code|c|pre|php|html)(?:[= :][^\]>]{0,200})?[\]>]|```|^~~~\w*$", re.I)
_TAG = lazy_regex(TAG, re.I)
_LAST_CLOSER = lazy_regex(r" ?\[/(\w{1,12})\]$")


def without_html_comments(lines: list[str]) -> list[str]:
    """Return the lines without what `<!--` and `-->` hide from a post's readers.

    In a `say` line, or with no `-->` to come, `<!--` is only text.
    """
    last = max((at for at, line in enumerate(lines) if "-->" in line), default=-1)
    shown, hiding = lines.copy(), False
    for at, line in enumerate(lines[: last + 1]):
        if not hiding and ("<!--" not in line or is_message(visible(line))):
            continue
        kept, start = [], 0
        while (found := line.find("-->" if hiding else "<!--", start)) >= 0:
            if not hiding and at == last and line.find("-->", found + 4) < 0:
                break
            kept += [line[start:found]] * (not hiding)
            start, hiding = found + (3 if hiding else 4), not hiding
        shown[at] = " ".join(kept + [line[start:]] * (not hiding))
    return shown


class MarkupTracker:
    """Tracks whether each line is struck out or inside a code block.

    Call `read` on each unquoted line, in order.
    """

    def __init__(self, text: list[str]) -> None:
        self._tildes = sum(line.count("~~") for line in text)  # the number of "~~" marks still to come
        self._striking = self._coding = False
        self._open: set[str] = set()  # the names of the tags that lines above have opened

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
            return self._without_closers(line), False, code
        for tag in _TAG.findall(line):
            name = re.split(r"\W", tag.lstrip("[/"))[0].lower()
            self._open.discard(name) if tag[1] == "/" else self._open.add(name)
        marks = list(_STRIKE.finditer(line))
        for mark in marks:
            if mark[0] != "~~":
                self._striking = not (mark[1] or mark[2])
            else:  # "~~" strikes nothing out unless another "~~" follows
                self._striking = not self._striking and (self._tildes > 0 or mark is not marks[-1])
            struck |= self._striking
        return _STRIKE.sub(" ", line).strip() if struck else line, struck, code

    def _without_closers(self, message: str) -> str:
        """Return a `say` or `salt` line without the tags at its end that close those of the lines above."""
        while (closer := _LAST_CLOSER.search(message[-20:])) and (name := closer[1].lower()) in self._open:
            self._open.remove(name)
            message = message.removesuffix(closer[0])
        opening = re.match(rf"(?:{TAG}| )*", message, re.I)  # "[c]salt ...", with the rest of the sheet below
        names = re.findall(r"\[(\w+)", opening[0].lower() if opening else "")
        self._open.update(name for name in names if f"[/{name}]" not in message.lower())
        return message
