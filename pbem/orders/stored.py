"""Reads the orders that a transcript stores: one to a line, with nothing else.

No guess is made about greetings or wrapped lines, so improving the mail reader cannot change an old game.
"""

from msgspec.structs import replace

from pbem.orders import limits
from pbem.orders.model import Order, Pause, Problem, Sheet
from pbem.orders.parser import parse_line
from pbem.orders.write import write_order


def read_stored(text: str) -> Sheet:
    """Read a sheet as a transcript stores it.

    Never raises: a line that is not an order, or that comes after `pause`, is a problem.
    """
    lines = text.split("\n")
    if len(lines) > limits.SHEET_LINES or len(text) > limits.SHEET_CHARACTERS:
        return Sheet(problems=(Problem(None, "This sheet is too long.", "unreadable"),))
    orders: list[Order] = []
    for number, line in enumerate(lines, 1):
        order = parse_line(line)
        if not isinstance(order, Order) or (orders and isinstance(orders[-1], Pause)):
            problem = Problem(
                number, "This line is not an order that can be played.", "unreadable", text=line
            )
            return Sheet(tuple(orders), (problem,))
        orders.append(replace(order, line=number, text=write_order(order)))
    return Sheet(tuple(orders))
