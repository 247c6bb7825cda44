"""Reads a sheet that is nothing but everyday orders in their standard spelling, as the table writes them.

Such a sheet has no markup, talk or wrapped line to look for, which is most of the work of reading a mail.
"""

import re

from msgspec.structs import replace

from pbem.orders import limits
from pbem.orders import model as m
from pbem.orders.parser import parse_line
from pbem.orders.write import write_order

_LINE = r"(?:(?:move|second move|fire|place|reserve|overrun)(?:,? \w++(?:-\d++)?)++|pass|pause$)"
_LINES = re.compile(rf"{_LINE}(?:\n{_LINE})*+\n?", re.ASCII)
_KINDS = {m.Move, m.Fire, m.Place, m.Reserve, m.Overrun, m.Pass, m.Pause}


def read_plain(text: str) -> m.Sheet | None:
    """Return the sheet that the full reader would give for this text, or None if it needs that reader."""
    # Underscores may be emphasis, and a typed `through` may go before the step that it follows.
    if len(text) > limits.SHEET_CHARACTERS or "_" in text or "through" in text or not _LINES.fullmatch(text):
        return None
    orders = []
    for number, line in enumerate(text.splitlines(), 1):
        order = parse_line(line)
        if not isinstance(order, m.Order) or type(order) not in _KINDS or write_order(order) != line:
            return None
        orders.append(replace(order, line=number, text=line))
    return m.Sheet(tuple(orders)) if len(orders) <= limits.SHEET_LINES else None
