"""Rejoins the orders that a mail program has wrapped, and tells orders from talk.

A line may be either the rest of the one above or a line of its own. Where the two readings would play
different turns, the result carries a `doubt` and the sheet is refused.
"""

import re

from pbem.orders import classify
from pbem.orders.lines import Line, is_bare_path
from pbem.orders.unwrapping.beginning import begin
from pbem.orders.unwrapping.joining import continues, outlasts_comment
from pbem.orders.unwrapping.unwrapped_line import UnwrappedLine

_NUMBER_FIRST = re.compile(r"\d")


def unwrap_lines(lines: list[Line]) -> list[UnwrappedLine]:
    """Join wrapped lines and classify each result. Blank lines, comments and quoted lines are left out."""
    unwrapped_lines: list[UnwrappedLine] = []
    written = [
        line for line in lines if line.typed and (line.text or line.quoted or line.comment is not None)
    ]
    current: UnwrappedLine | None = None  # the order that the line above belongs to
    begun = False  # below the first order, a bare path may be the end of another, or a telephone number
    for index, line in enumerate(written):
        above = written[index - 1] if index else None
        if line.quoted:
            if current and line.typed[0] == ">" and _is_cut_at_arrow(current, line):
                current.doubt = (
                    f'Line {line.number} begins with ">", so it may be a quote or the rest of this order.'
                )
                current.doubt += " Write the order on one line, with spaces between its hexes."
            current = None
        elif not line.text:
            current = current if current and outlasts_comment(current) else None
        elif line.attribution and not classify.verb_of(line.text):
            unwrapped_lines.append(UnwrappedLine("remark", [line], line.text))
            current = None
        elif current and continues(current, line):
            current.add(line)
        else:
            below = written[index + 1] if index + 1 < len(written) else None
            unwrapped = begin(line, above, below, current)
            if unwrapped.kind == "order" and not begun and not unwrapped.doubt and is_bare_path(line.text):
                unwrapped = UnwrappedLine("order", [line], f"move {line.text}", "move")
            unwrapped.after = current.text if current and not current.is_message else ""
            begun |= unwrapped.kind == "order" and unwrapped.verb != "orders"
            unwrapped_lines.append(unwrapped)
            current = unwrapped if unwrapped.kind == "order" else None
    return unwrapped_lines


def _is_cut_at_arrow(order: UnwrappedLine, quoted: Line) -> bool:
    """Whether a line that seems quoted may be the rest of a path that was wrapped just before a ">"."""
    return (
        order.verb in ("move", "second", "if", "launch", "place", classify.LOOSE)
        and (
            classify.is_fragment(quoted.text)
            and classify.verb_of(quoted.text) is None
            and quoted.comment is None
        )
        and bool(_NUMBER_FIRST.match(quoted.text) or ">" in order.text)
    )
