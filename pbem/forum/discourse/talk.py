"""Telling orders from talk in a topic, where players also chat about the game."""

import re

from pbem.messages.earlier_mail import with_earlier_mail_marked
from pbem.messages.texts import Text, Texts
from pbem.messages.writing import Writing
from pbem.orders.classify import names_something
from pbem.orders.lines import read_lines, split_lines
from pbem.orders.model import Resign, Say, Sheet

# Discourse refuses a post of under 20 characters, and these are the customary ways round that.
_PADDING = re.compile(
    r"<!--[^\n]{0,80}?-->|[ ,.]{0,3}[(<]?\b(?:20|twenty) ?char(?:acter)?s?\b[)>.]?[ \t]*$", re.I | re.M
)
_SUPPOSING = re.compile(r"\b(?:would|could|suppose|example|legal|allowed|if i|can i)\b", re.I)
_DENYING = re.compile(r"\?|\b(?:if|not|never|would|could|example)\b|n['’]t\b", re.I)
_BURIED = re.compile(
    r"(go|pass)(?= ?[,.!:;(-]| ahead| please| for it| this turn)"
    r"|(?:i )?((?:offer|accept|decline) (?:(?:an?|the) )?(?:draw|undo)|vacation \d+)\b",
    re.I,
)


def texts_of(raw: str) -> Texts:
    return Texts(with_earlier_mail_marked(Text(_PADDING.sub("", raw))))


def own_lines(raw: str) -> list[str]:
    """Return a post's lines as they were typed, without those that it quotes."""
    lines = split_lines(raw)
    return [lines[line.number - 1] for line in read_lines(lines)[0] if not line.quoted]


def is_meant_as_orders(writing: Writing, raw: str, is_awaited: bool, has_draft: bool) -> bool:
    """Return whether a post in the topic gives orders, or tries to. Talk is free even if it names units."""
    sheet = writing.sheet
    if any(not isinstance(order, Say) for order in sheet.orders) or (has_draft and writing.speaks_of_draft):
        return True
    slips = (problem.text for problem in sheet.problems if problem.line)
    has_slip = writing.resembles_orders and ("```" in raw or any(map(names_something, slips)))
    if is_awaited:  # silence would leave them thinking that they had played
        return bool(writing.has_sure_order or has_slip or sheet.header)
    return writing.has_sure_order and bool(sheet.orders or has_slip)


def may_be_an_example(sheet: Sheet) -> bool:
    """Return whether the talk around some orders suggests that they are only being discussed."""
    talk = " ".join(sheet.ignored)
    if any(isinstance(order, Resign) for order in sheet.orders):
        return bool(_DENYING.search(talk))
    return "?" in talk and bool(_SUPPOSING.search(talk))


def buried_word(raw: str) -> str:
    """Return the `go`, `pass` or command that a line of the post begins with and runs on from, or ""."""
    found = next(filter(None, (_BURIED.match(line.strip()) for line in own_lines(raw))), None)
    return (found[1] or found[2]).lower() if found else ""
