"""format=flowed (RFC 3676): lines that end in a space were wrapped by the sender's program."""

from pbem.messages.limits import Unreadable, at_most
from pbem.orders.limits import SHEET_LINES
from pbem.orders.model import Salt, Say
from pbem.orders.sheet import read_sheet

_NARROWEST_WRAP = 60


def unflow(text: str, delete_space: bool = False) -> str:
    """The lines as they were typed. Quoted ones begin with `>`."""
    lines: list[tuple[int, list[str]]] = []
    before = ""  # the line above, if it flows into this one
    wraps = 0
    for raw in text.splitlines():
        line = raw.lstrip(">")
        depth = len(raw) - len(line)
        line = line.removeprefix(" ")
        flows = line.endswith(" ") and line != "-- "
        piece = line[:-1] if flows and delete_space else line
        joins = before and lines[-1][0] == depth and line != "-- "
        wraps += bool(joins and not depth)
        at_most(wraps, SHEET_LINES, "wrapped lines")
        if joins and (depth or not _typed_apart(lines[-1][1], before, line)):
            lines[-1][1].append(piece)
        else:
            lines.append((depth, [piece]))
        before = line if flows else ""
    return "\n".join(">" * depth + " " * bool(depth) + "".join(pieces) for depth, pieces in lines)


def _typed_apart(pieces: list[str], before: str, line: str) -> bool:
    """Whether the space that ends the line before is the player's own, which some programs leave in."""
    had_room = len(before) + len(line.partition(" ")[0]) < _NARROWEST_WRAP
    if not had_room or not read_sheet(line).orders:
        return False
    joined = read_sheet("".join(pieces[-10:]) + line)
    if joined.orders and isinstance(joined.orders[-1], Say | Salt):
        raise Unreadable(
            f'The mail program joined "{line.strip()[:80]}" to the line above, which ends in a space. '
            "If it is an order, put a blank line above it; if not, reword it."
        )
    return bool(joined.problems) or not joined.orders
