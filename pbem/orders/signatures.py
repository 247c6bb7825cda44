"""Finds where a sheet ends and its writer's mail or forum signature begins."""

import re
from itertools import pairwise
from typing import NamedTuple

from pbem.lazy_regex import lazy_regex
from pbem.orders import classify, talk
from pbem.orders.lines import Line, whole_orders

_RULE = lazy_regex(r"[-_*]{3,}|\[hr\](?:\[/hr\])?", re.IGNORECASE)
_FORUMS_RULE = lazy_regex(r"_{10,}|\[hr\].*", re.IGNORECASE)  # those that a forum or a mailing list adds


class SignatureSplit(NamedTuple):
    """A text's lines, divided into the sheet and the signature below it."""

    lines: list[Line]
    signature: list[Line]
    unsure: list[Line]  # signature lines that may belong to the sheet, as the mark may be just a rule


def cut_signature(lines: list[Line]) -> SignatureSplit:
    """Divide the lines at the signature mark "-- ", or failing any dashes, at a horizontal rule.

    The dashes are no signature mark if `end` is still to come, or if "--" with no space has an order below.
    """
    own = [line for line in lines if not line.quoted and (line.text or _is_dashes(line))]
    if not any(map(_is_dashes, own)):
        return _cut_below_rule(lines)
    last_order = max((line.number for line in whole_orders(own)), default=0)
    last_end = max((line.number for line in own if line.text.lower() == "end"), default=0)
    for line, below in pairwise(own):
        if not _is_dashes(line) or line.number < last_end:
            continue
        if line.signature or (line.number > last_order and not classify.is_mistyped(below.text)):
            return SignatureSplit(
                lines[: line.number - 1], lines[line.number :], [below] * (not line.signature)
            )
    return SignatureSplit(lines, [], [])


def _is_dashes(line: Line) -> bool:
    return line.typed.strip("*_ ") == "--"


def _cut_below_rule(lines: list[Line]) -> SignatureSplit:
    """Divide the lines at the last horizontal rule, if what follows is a forum signature.

    Such a signature may begin with a verb: "Fire at will, commander!".
    """
    rule = next((line for line in reversed(lines) if _RULE.fullmatch(line.typed) and not line.quoted), None)
    if not rule:
        return SignatureSplit(lines, [], [])
    above, below = lines[: rule.number - 1], lines[rule.number :]
    own = [line for line in below if line.text and not line.quoted]
    if whole_orders(own) or not whole_orders([line for line in above if not line.quoted]):
        return SignatureSplit(lines, [], [])
    if _FORUMS_RULE.fullmatch(rule.typed) and not any(talk.advice_on(line.text) for line in own):
        return SignatureSplit(above, below, [])
    mottoes = [line.text for line in own if classify.is_mistyped(line.text)]
    if mottoes and all(len(text.split()) > 3 and not re.search(r"\d", text) for text in mottoes):
        return SignatureSplit(above, below, own)
    return SignatureSplit(lines, [], [])
