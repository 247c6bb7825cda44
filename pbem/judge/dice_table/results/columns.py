"""Finding a result table's column in the words of a roll, however its odds are spelled."""

import re
from collections.abc import Sequence

from pbem.judge.dice_table.dice.dice_text import DiceText

_PART = r"\d+(?:[.,]\d+)?"
_BETWEEN = r"(?:[-:/]| [-:/] |: |[ -]?to[ -]?)"
_OR_BEYOND = r" ?\+| or (?:more|less|better|worse|higher|lower)"
# `3-1` is never column 3 with a modifier, nor `3:1.5` column 3:1.
_ENDS = r"(?=$|[ ,;:#()\[.]|\+\d)(?![.,:]\d| to \d| ?[:/] \d+\b(?! ?[^\W\d]))"


def column_key(column: str) -> str:
    """Return what is the same in all spellings of a column."""
    text = DiceText(column).text.strip()
    if found := re.fullmatch(rf"([<>]=? ?)?({_PART}){_BETWEEN}({_PART})({_OR_BEYOND}|-)?", text):
        return f"{(found[1] or '').strip()}{found[2]}:{found[3]}{found[4] or ''}".replace(",", ".")
    return text.removeprefix("+") if re.fullmatch(r"\+\d+", text) else text


def take_column(text: DiceText, columns: Sequence[str]) -> str | None:
    """Pass over the column that is named here, and return it as the table spells it."""
    keys = {column_key(column): column for column in columns}
    is_signed = any(re.fullmatch(r"[+-]\d+|0", DiceText(column).text) for column in columns)
    # An end column such as `6:1+` or `>=6:1` also answers to `6:1`.
    bare = {re.sub(rf"^[<>]=|(?<=\d)(?:{_OR_BEYOND}|-)$", "", key): column for key, column in keys.items()}
    start = text.at
    for lead in ("", r"(?:(?:table|at|on|the|odds|of|column|col\.?) |[:,(] ?)+"):
        text.at = start
        text.take(lead)
        matches = [
            (found.end(), key in keys, column)
            for key, column in (bare | keys).items()
            if (found := text.sees(_pattern(key, is_signed)))
        ]
        if matches:
            is_bracketed = "(" in text.text[start : text.at]
            text.at, _, column = max(matches)
            text.take(r" (?:column|col|odds)\b(?! [^\W\d])| (?:column|col|odds)(?= for\b| drm\b)")
            text.take(r"\)" * is_bracketed)
            return column
    text.at = start
    return None


def _pattern(key: str, is_signed: bool) -> str:
    if found := re.fullmatch(rf"([<>]=?)?({_PART}):({_PART})(.*)", key):
        first, second = (part.replace(".", "[.,]") for part in found.group(2, 3))
        before = f"{found[1]} ?" if found[1] else ""
        return rf"{before}{first}{_BETWEEN}{second}{re.escape(found[4])}(?:{_ENDS}|(?=-\d))"
    # A spreadsheet drops the plus of `+2`.
    return r"\+?" * (is_signed and key[:1].isdigit()) + re.escape(key.removeprefix("+" * is_signed)) + _ENDS
