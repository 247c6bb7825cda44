"""Reads the orders that a transcript stores: one to a line, with nothing else.

No guess is made about greetings or wrapped lines, so improving the mail reader cannot change an old game.
"""

import re

from msgspec.structs import replace

from pbem.orders import limits
from pbem.orders.model import Order, Pause, Problem, Sentence, Sheet
from pbem.orders.parser import parse_line
from pbem.orders.write import write_order


def _read(line: str) -> tuple[Order | None, str]:
    """Return a stored line's one order, or None, and that order's standard spelling."""
    order, written = _parsed(line)
    if written != line:
        # An id may have become a word of the grammar since it was stored. With "_", which `Builder` drops,
        # a word in capitals can only be a name.
        as_names = _parsed(re.sub(r"(?<![\w-])[A-Z]+(?![\w-])", r"\g<0>_", line))
        if as_names[1] == line:
            return as_names
    return order, written


def _parsed(line: str) -> tuple[Order | None, str]:
    order = parse_line(line)
    if isinstance(order, Order) and not isinstance(order, Sentence):
        return order, write_order(order)
    return None, ""


def read_stored(text: str) -> Sheet:
    """Read a sheet as a transcript stores it.

    Never raises: a line that is not an order, or that comes after `pause`, is a problem.
    """
    lines = text.split("\n")
    if len(lines) > limits.SHEET_LINES or len(text) > limits.SHEET_CHARACTERS:
        return Sheet(problems=(Problem(None, "This sheet is too long.", "unreadable"),))
    orders: list[Order] = []
    for number, line in enumerate(lines, 1):
        order, written = _read(line)
        if order is None or (orders and isinstance(orders[-1], Pause)):
            problem = Problem(
                number, "This line is not an order that can be played.", "unreadable", text=line
            )
            return Sheet(tuple(orders), (problem,))
        orders.append(replace(order, line=number, text=written))
    return Sheet(tuple(orders))
