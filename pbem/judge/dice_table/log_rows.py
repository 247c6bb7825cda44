"""Turning a dice table's log into the rows that its page and its replay show."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from pbem.judge.dice_table.dice.notation import Term, Throw
from pbem.judge.dice_table.log import TableRoll, Told
from pbem.report.document.blocks import sanitized
from pbem.report.pages.dice_log import LogRow, LogThrow, WorkingPart
from pbem.text import listed

_TURNS_UP = ("draw", "show", "opening")


def first_row(sides: Iterable[str]) -> LogRow:
    """Return the row of a table's first entry."""
    return LogRow(0, "game", sanitized(f"The table opens, with {listed(sides)} at it."))


def log_row(told: Told) -> LogRow:
    item = sanitized(told.item)
    row = LogRow(told.seq, told.verb, item.text, told.side, item.quote)
    if told.roll:
        return _with_roll(row, told.roll)
    return replace(
        row, details=item.details, cards=sanitized([*told.cards]) if told.verb in _TURNS_UP else []
    )


def _with_roll(row: LogRow, roll: TableRoll) -> LogRow:
    line = roll.line
    sums = [terms for times, terms in line.dice.sums for _ in range(times)]
    throws = [
        LogThrow(throw.dice, throw.rolls, list(_working(throw, terms)), throw.outcome)
        for throw, terms in zip(roll.throws, sums, strict=True)
    ]
    row = replace(row, text=row.text.removeprefix(f"#{roll.number}: "), number=roll.number, throws=throws)
    if line.table:
        return replace(row, outcome=sanitized(roll.result or ""), looked_up=True)
    if len(throws) == 1:
        return replace(row, dice=str(line.dice), outcome=throws[0].outcome)
    adds_up = not any(term.has_names or term.target for terms in sums for term in terms)
    return replace(row, dice=str(line.dice), details=[f"In all: {roll.total}"] * adds_up)


def _working(throw: Throw, terms: Sequence[Term]) -> Iterator[WorkingPart]:
    """Split a throw's working into its dice, and the signs and modifiers between them."""
    if terms[0].has_names or terms[0].target:
        targets = (term.target for term in terms for _ in range(term.number))
        for face in throw.working.split(", "):
            target = next(targets, None)
            yield sanitized(face), "hit" if target and target.is_met(int(face)) else "die"
        return
    words = iter(("+ " * (throw.working[0] != "-") + throw.working).split())
    parts: list[WorkingPart] = []
    for term in terms:
        left = term.number if term.sides else 1
        while left:
            sign, value = next(words), next(words)
            left -= not value.endswith("!")  # an exploding die brings one more
            parts.append((sign.replace("-", "\u2212"), "plain"))
            parts.append((value.strip("()"), "dropped" if "(" in value else "die" if term.sides else "plain"))
    yield from parts[parts[0][0] == "+" :]
