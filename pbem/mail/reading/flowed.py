"""Unwrapping format=flowed text (RFC 3676), in which a line that ends in a space runs on into the next."""

from pbem.messages.limits import Unreadable, at_most
from pbem.orders.limits import SHEET_LINES
from pbem.orders.model import Salt, Say
from pbem.orders.sheet import read_sheet

_NARROWEST_WRAP = 60


def unflow(text: str, delete_space: bool = False) -> str:
    """Return flowed text with its lines as they were typed. Quoted lines begin with `>`.

    `delete_space` is the part's DelSp parameter: the space at each wrap was added by the mail program.
    """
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
    """Return whether `line` was typed as an order of its own, although the line before ends in a space.

    Some programs leave in a space that the player typed at the end of a line.
    """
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
