"""A result table, such as a game's combat results table: a result for each column and each total."""

import json
import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import msgspec

from pbem.errors import InputError, at_most
from pbem.judge.dice_table.dice.dice_text import MARK, DiceText, short
from pbem.judge.dice_table.dice.endings import read_modifiers, read_purpose, stray_modifier
from pbem.judge.dice_table.dice.notation import Notation
from pbem.judge.dice_table.dice.typed_dice import LONGEST_NAME, is_free_name, read_dice
from pbem.judge.dice_table.results.columns import column_key, take_column
from pbem.judge.dice_table.results.rows import Span, read_span, totals_of
from pbem.orders.clean import visible
from pbem.text import counted, listed

MOST_COLUMNS = 30
MOST_ROWS = 100
LONGEST_COLUMN = 30  # characters in a column's name
LONGEST_RESULT = 200  # characters in a cell
LONGEST_TABLE = 20_000  # characters in a table as it is stored


class ResultRow(NamedTuple):
    totals: Span
    results: tuple[str, ...]  # one for each column


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    dice: str
    columns: list[str]
    rows: list[list[str]]  # each row's totals, and then its results


class ResultTable(NamedTuple):
    """A table that has been checked. Make one with `checked_table` or `from_stored`."""

    name: str
    dice: Notation
    columns: tuple[str, ...]
    rows: tuple[ResultRow, ...]  # from the lowest totals to the highest

    @property
    def stored(self) -> str:
        """The table without its name, as the one line of JSON that a transcript holds."""
        rows = [[str(row.totals), *row.results] for row in self.rows]
        table = {"dice": str(self.dice), "columns": self.columns, "rows": rows}
        return json.dumps(table, ensure_ascii=False, separators=(",", ":"))

    def pick(self, words: str) -> tuple[Notation, str, str]:
        """Return the dice, the column and the purpose in the words after the table's name."""
        text = DiceText(f"{self.name} {words}")
        text.at = len(self.name)
        column = self._column(text)
        modifiers = []
        while more := read_modifiers(text):
            modifiers += more
        dice = self.dice.plus(sum(term.sign * term.number for term in modifiers))
        if (total := self._total_without_row(dice)) is not None:
            raise InputError(
                f"With that modifier the dice could give {total}, and {self.name} has no such row."
            )
        self._check_rest(text, is_modified=bool(modifiers))
        return dice, column, read_purpose(text)

    def _column(self, text: DiceText) -> str:
        start = text.at
        text.take(" ")
        column = take_column(text, self.columns)
        if len(self.columns) == 1:
            if not column or text.words_follow(rf"{MARK}| ?[,:(+-]| drm"):
                text.at = start  # the words are the purpose
                text.take(rf" table(?={MARK})")
            return self.columns[0]
        if column is None:
            typed = "" if text.sees(MARK) else short(text.after(text.at).split()[0])
            fault = f"{self.name} has no column `{typed}`" if typed else f"Name a column of {self.name}"
            example = f"roll {self.name} {self.columns[len(self.columns) // 2]} for the attack"
            raise InputError(f"{fault}. Its columns are {listed(self.columns)}. Write as in `{example}`.")
        return column

    def _check_rest(self, text: DiceText, is_modified: bool) -> None:
        """Refuse words that a player would expect to change the result, since a purpose changes nothing."""
        shift = (
            r"\d ?[lr]\b|[lr]\d\b"
            r"|(?:with )?(?:\S+ )?(?:column |col )?shift|[+-]?\d+ (?:left|right|col(?:umn)?s?)\b"
        )
        if text.sees(rf"[ ,(]*(?:{shift})") or self._sees_other_odds(text):
            raise InputError("The table shifts no columns. Name the final column, and put `for` after it.")
        if text.sees(r"[ ,(]*(?:x ?\d+\b|twice\b|\w+ times\b|\d+d\d|d(?:6|10|20|100)\b)"):
            raise InputError(
                f"A roll on {self.name} is one throw of {self.dice}. Write a line for each roll."
            )
        if not is_modified and (stray := stray_modifier(text, marked_too=True)):
            head = short(text.between(0, text.at))
            raise InputError(
                f"`{stray}` has two meanings: it may change the roll, or only describe it. To change it, "
                f"put the modifier straight after `{head}`. Otherwise begin with `{head} +0 for`."
            )

    def _sees_other_odds(self, text: DiceText) -> bool:
        """Whether a second column follows the first, as in `3-1 -> 4-1`."""
        start = text.at
        text.take(r"[ ,(]*(?:(?:-*>|=>|→|to|or|becomes|now) ?)?")
        is_column = text.sees(r"\d+[-:/]\d") and take_column(text, self.columns)
        text.at = start
        return bool(is_column)

    def allows(self, dice: Notation, column: str) -> bool:
        """Whether `pick` could have given these dice and this column."""
        if column not in self.columns:
            return False
        last = dice.sums[0][1][-1]
        try:
            is_modified = not last.sides and dice == self.dice.plus(last.sign * last.number)
        except InputError:
            is_modified = False
        return dice == self.dice or (is_modified and self._total_without_row(dice) is None)

    def result(self, column: str, total: int) -> str:
        """Return the result of a roll that the table allows. A total past either end uses the end row."""
        starts = [row.totals.low or 0 for row in self.rows[1:]]
        return self.rows[bisect_right(starts, total)].results[self.columns.index(column)]

    def lines(self) -> list[str]:
        """Return the table in words. A grid would wrap on a phone, so each column has a line of its own."""
        dice = [f"Rolled with {self.dice}."]
        if len(self.columns) == 1:
            return dice + [f"{span}: {result}" for span, result in self._runs(0)]
        return dice + [
            f"Column {column} - " + " | ".join(f"{span}: {result}" for span, result in self._runs(place))
            for place, column in enumerate(self.columns)
        ]

    def _runs(self, place: int) -> list[tuple[Span, str]]:
        """Return a column's results, with neighbours that are alike joined."""
        runs = [(list(rows), result) for result, rows in groupby(self.rows, lambda row: row.results[place])]
        spans = [(Span(rows[0].totals.low, rows[-1].totals.high), result) for rows, result in runs]
        if spans[0][0] == (None, None):
            return [(row.totals, row.results[place]) for row in self.rows]
        return spans

    def _total_without_row(self, dice: Notation, ends_stretch: bool = True) -> int | None:
        lows = [row.totals.low or 0 for row in self.rows[1:]]
        for total in totals_of(dice):
            low, high = self.rows[place := bisect_right(lows, total)].totals
            if high is not None and total > high and not (ends_stretch and place == len(lows)):
                return total
            if low is not None and total < low and not ends_stretch:
                return total
        return None


def from_stored(name: str, text: str) -> ResultTable:
    """Return the table whose `stored` is this text. Raises `InputError` for any other text."""
    at_most(len(text), LONGEST_TABLE, "characters in the result table")
    try:
        stored = msgspec.json.decode(text, type=_Stored)
    except (msgspec.MsgspecError, UnicodeError):
        raise InputError("The result table is not the JSON of dice, columns and rows.") from None
    table = checked_table(name, read_dice(stored.dice), stored.columns, read_rows(stored.rows))
    if (table.name, table.stored) != (name, text):
        raise InputError("The result table is not in its standard spelling.")
    return table


def read_rows(cells: Sequence[Sequence[str]]) -> list[ResultRow]:
    """Return the rows in lists of cells, each of which begins with its totals. Raises `InputError`."""
    at_most(len(cells), MOST_ROWS, "rows in the result table")
    rows: list[ResultRow] = []
    for label, *results in (row or [""] for row in cells):
        is_hundred = label.strip() == "00" and rows and rows[-1].totals.high == 99
        if not (span := Span(100, 100) if is_hundred else read_span(label)):
            fault = f"The row `{short(label)}` cannot be read" if label.strip() else "A row has no die result"
            raise InputError(f"{fault}. Begin each row as in 3, 2-4, 0 or less, or 7+.")
        rows.append(ResultRow(span, tuple(results)))
    return rows


def checked_table(
    name: str, dice: Notation, columns: Sequence[str], rows: Sequence[ResultRow]
) -> ResultTable:
    """Return a table with these parts. Raises `InputError` unless every roll on it would have one result."""
    if not is_free_name(name):
        raise InputError(
            f"`{short(name)}` cannot name a result table. Use one word, such as crt, that has at most "
            f"{LONGEST_NAME} characters, begins with a letter and does not look like dice."
        )
    if not rows:
        raise InputError("The result table has no rows.")
    names = _checked_columns(columns)
    in_order = sorted(rows, key=lambda row: (row.totals.low is not None, row.totals.low or 0))
    table = ResultTable(name.lower(), dice, names, tuple(_checked_row(row, names) for row in in_order))
    for first, second in pairwise(row.totals for row in table.rows):
        if first.high is None or second.low is None or second.low <= first.high:
            raise InputError(f"The rows `{first}` and `{second}` overlap. A total can have only one row.")
    if (total := table._total_without_row(dice, ends_stretch=False)) is not None:
        raise InputError(f"{dice} can give {total}, but the result table has no row for it.")
    at_most(len(table.stored), LONGEST_TABLE, "characters in the result table")
    return table


def _checked_columns(columns: Sequence[str]) -> tuple[str, ...]:
    at_most(len(columns), MOST_COLUMNS, "columns in the result table")
    if not columns:
        raise InputError("The result table has no columns.")
    seen: dict[str, str] = {}
    for number, column in enumerate(map(visible, columns), 1):
        if len(column) > LONGEST_COLUMN:
            raise InputError(f"The column `{short(column)}` has more than {LONGEST_COLUMN} characters.")
        if not (key := column_key(column)):
            raise InputError(f"Column {number} of the results has no name.")
        if re.search(r"(?<!\S)for\b|#", key):
            raise InputError(
                f"The column `{column}` needs another name: `for` and `#` begin a roll's purpose."
            )
        if key in seen:
            raise InputError(f"The columns `{seen[key]}` and `{column}` are the same in a roll. Rename one.")
        seen[key] = column
    return tuple(seen.values())


def _checked_row(row: ResultRow, columns: tuple[str, ...]) -> ResultRow:
    if len(row.results) != len(columns):
        has, needs = counted(len(row.results), "result"), counted(len(columns), "column")
        raise InputError(f"The row `{row.totals}` has {has}, but the table has {needs}.")
    results = tuple(map(visible, row.results))
    for column, result in zip(columns, results, strict=True):
        where = f"The result in row `{row.totals}`, column `{column}`"
        if not result:  # it may be a merged cell, so it cannot be taken for no effect
            raise InputError(f"{where} is empty. Fill in every cell, with - for no effect.")
        if len(result) > LONGEST_RESULT:
            raise InputError(f"{where} has more than {LONGEST_RESULT} characters.")
    return ResultRow(row.totals, results)
