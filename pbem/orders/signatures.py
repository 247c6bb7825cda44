"""Where a sheet's own lines stop and its writer's signature begins."""

import re
from itertools import pairwise
from typing import NamedTuple

from pbem.orders import classify, talk
from pbem.orders.lines import Line, whole_orders

_RULE = re.compile(r"[-_*]{3,}|\[hr\]", re.IGNORECASE)
_FORUMS_RULE = re.compile(r"_{10,}|\[hr\]", re.IGNORECASE)  # which a forum or a mailing list draws by itself


class Cut(NamedTuple):
    lines: list[Line]
    signature: list[Line]
    unsure: list[Line]  # of the signature: its mark could be a mere rule, and these the player's last words


def cut_signature(lines: list[Line]) -> Cut:
    """Split at "-- ". The dashes are only a rule if `end` is still to come, or if "--" has an order below."""
    own = [line for line in lines if not line.quoted and (line.text or _is_dashes(line))]
    if not any(map(_is_dashes, own)):
        return _cut_below_rule(lines)
    last_order = max((line.number for line in whole_orders(own)), default=0)
    last_end = max((line.number for line in own if line.text.lower() == "end"), default=0)
    for line, below in pairwise(own):
        if not _is_dashes(line) or line.number < last_end:
            continue
        if line.signature or (line.number > last_order and not classify.is_mistyped(below.text)):
            return Cut(lines[: line.number - 1], lines[line.number :], [below] * (not line.signature))
    return Cut(lines, [], [])


def _is_dashes(line: Line) -> bool:
    return line.typed.strip("*_ ") == "--"


def _cut_below_rule(lines: list[Line]) -> Cut:
    """A forum signature stands below a rule, and may begin with a verb: "Fire at will, commander!"."""
    rule = next((line for line in reversed(lines) if _RULE.fullmatch(line.typed) and not line.quoted), None)
    if not rule:
        return Cut(lines, [], [])
    above, below = lines[: rule.number - 1], lines[rule.number :]
    own = [line for line in below if line.text and not line.quoted]
    if whole_orders(own) or not whole_orders([line for line in above if not line.quoted]):
        return Cut(lines, [], [])
    if _FORUMS_RULE.fullmatch(rule.typed) and not any(talk.advice_on(line.text) for line in own):
        return Cut(above, below, [])
    mottoes = [line.text for line in own if classify.is_mistyped(line.text)]
    if mottoes and all(len(text.split()) > 3 and not re.search(r"\d", text) for text in mottoes):
        return Cut(above, below, own)
    return Cut(lines, [], [])
