"""Editing a draft. All the edits of one request use the same numbers, and all are made or none."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from pbem.judge.drafts.lines import PAUSE, line_from
from pbem.judge.games.game import Game
from pbem.orders import limits
from pbem.store.drafts import DraftLine
from pbem.text import counted

_THEY = re.compile(r"^(?!say |salt ).*\b(?:they|both)\b")


class Edit(NamedTuple):
    """One change to a draft."""

    action: Literal["change", "drop", "add"]
    line: int = 0  # its number in the draft as last shown; unused by `add`
    text: str = ""  # the new order, as typed


class BadEdit(Exception):
    """An edit cannot be made. The message says why, to the player."""


def edited(
    game: Game, lines: Sequence[DraftLine], edits: Sequence[Edit], codes: Collection[str] = ()
) -> list[DraftLine]:
    """Return the lines after these edits, or raise `BadEdit`. `codes` are reply codes to hide."""
    if len(edits) > limits.SHEET_LINES:
        raise BadEdit(f"The limit is {limits.SHEET_LINES:,} edits at a time.")
    changes: dict[int, DraftLine | None] = {}
    added = []
    for edit in edits:
        new = None if edit.action == "drop" else _new_line(game, edit, codes)
        if new and edit.action == "add":
            added.append(new)
        elif not 1 <= edit.line <= len(lines):
            raise BadEdit(f"The draft has {counted(len(lines), 'line')}, and no line {edit.line}.")
        elif changes.setdefault(edit.line, new) != new:
            raise BadEdit(f"Two of your edits differ on line {edit.line}.")
    kept = (changes.get(number, line) for number, line in enumerate(lines, 1))
    return with_added([line for line in kept if line], added)


def with_added(lines: Sequence[DraftLine], added: Sequence[DraftLine]) -> list[DraftLine]:
    """Return the lines with more at their end, but above any `pause`, or raise `BadEdit`."""
    end = lines.index(PAUSE) if PAUSE in lines else len(lines)
    whole = [*lines[:end], *added, *lines[end:]]
    if not whole:
        raise BadEdit('That would leave the draft with no lines. For an empty turn, send "pass" by itself.')
    if len(whole) > limits.SHEET_LINES or sum(len(line.text) + 1 for line in whole) > limits.SHEET_CHARACTERS:
        most = f"{limits.SHEET_LINES:,} lines and {limits.SHEET_CHARACTERS:,} characters"
        raise BadEdit(f"That would make the draft too long: the limit is {most}.")
    return whole


def shifts_they(before: Sequence[DraftLine], after: Sequence[DraftLine]) -> bool:
    """Return whether edits have put another line above one whose `they` means the units of the line above."""
    neighbours = set(pairwise(before))
    return any(
        line in before and (above, line) not in neighbours and _THEY.search(line.text.partition(";")[0])
        for above, line in pairwise(after)
    )


def _new_line(game: Game, edit: Edit, codes: Collection[str]) -> DraftLine:
    if line := line_from(game, edit.text, codes):
        return line
    what = f"give for line {edit.line}" if edit.action == "change" else "add"
    raise BadEdit(f"What you {what} is not an order.")
