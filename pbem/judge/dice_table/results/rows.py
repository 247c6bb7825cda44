"""The rows of a result table: which totals each is for, and which totals some dice can give."""

import re
from typing import NamedTuple

from pbem.errors import InputError
from pbem.judge.dice_table.dice.dice_text import DiceText
from pbem.judge.dice_table.dice.notation import Notation

WIDEST_SPREAD = 10_000  # between the lowest and the highest total of a table's dice

_WHOLE = r"([+-]?\d{1,7})(?:\.0+)?"


class Span(NamedTuple):
    """The totals that a row is for. An end that is None is open."""

    low: int | None
    high: int | None

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return f"{self.high} or less" if self.low is None else f"{self.low} or more"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low}{' to ' if self.low < 0 else '-'}{self.high}"


def read_span(label: str) -> Span | None:
    """Return the totals that a row's first cell names, or None if it names none."""
    if len(label) > 40:
        return None
    text = DiceText(label).text.strip()
    if found := re.fullmatch(_WHOLE, text):
        return Span(int(found[1]), int(found[1]))
    if found := re.fullmatch(rf"{_WHOLE} ?(?:-|to|\.\.\.?) ?{_WHOLE}", text):
        low, high = int(found[1]), 100 if found[2] == "00" and int(found[1]) else int(found[2])
        return Span(low, high) if low <= high else None
    if re.fullmatch(r"\d{1,7}(?:(?: ?[,/&] ?| or | and )\d{1,7})+", text):
        first, *others = map(int, re.findall(r"\d+", text))
        return Span(first, others[-1]) if others == [first + 1 + n for n in range(len(others))] else None
    less, more = "less|lower|below|under|fewer", "more|higher|above|over|greater|up"
    if found := re.fullmatch(rf"(?:<=|=<|up to) ?{_WHOLE}|{_WHOLE} ?(?:-|(?:or|and|&) (?:{less}))", text):
        return Span(None, int(found[1] or found[2]))
    if found := re.fullmatch(rf"(?:>=|=>) ?{_WHOLE}|{_WHOLE} ?(?:\+|(?:or|and|&) (?:{more}))", text):
        return Span(int(found[1] or found[2]), None)
    if found := re.fullmatch(rf"(?:<|less than|under|below) ?{_WHOLE}", text):
        return Span(None, int(found[1]) - 1)
    if found := re.fullmatch(rf"(?:>|more than|over|above) ?{_WHOLE}", text):
        return Span(int(found[1]) + 1, None)
    return None


def totals_of(dice: Notation) -> list[int]:
    """Return every total that a table's dice can give, in order. Raises `InputError` for unsuitable dice."""
    (times, terms), *others = dice.sums
    if others or times > 1 or any(term.has_names or term.explodes for term in terms):
        raise InputError("A result table needs one throw of numbered dice that do not explode, such as 2d6.")
    lowest, possible = 0, 1  # bit n is set if lowest + n is possible
    for term in terms:
        if not term.sides:
            lowest += term.sign * term.number
            continue
        values = {0, 1} if term.target else {term.sign * value for value in term.values}
        least, count = min(values), abs(term.keep) or term.number
        if possible.bit_length() - 1 + count * (max(values) - least) > WIDEST_SPREAD:
            raise InputError(f"The totals of a result table's dice can be at most {WIDEST_SPREAD:,} apart.")
        for _ in range(count):
            before, possible, lowest = possible, 0, lowest + least
            for value in values:
                possible |= before << (value - least)
    return [lowest + place for place, bit in enumerate(reversed(f"{possible:b}")) if bit == "1"]
