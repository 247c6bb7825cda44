"""Reading a result table from a file: CSV as a spreadsheet saves it, or TOML as a person writes it."""

import csv
import io
import re
from contextlib import suppress
from itertools import islice
from pathlib import PureWindowsPath
from typing import Any

import msgspec

from pbem.errors import InputError, at_most
from pbem.judge.dice_table.dice.dice_text import short
from pbem.judge.dice_table.dice.notation import Notation
from pbem.judge.dice_table.dice.typed_dice import read_dice
from pbem.judge.dice_table.results.result_tables import (
    MOST_COLUMNS,
    MOST_ROWS,
    ResultRow,
    ResultTable,
    checked_table,
    read_rows,
)
from pbem.judge.dice_table.results.rows import read_span, totals_of
from pbem.orders.clean import visible
from pbem.toml_files.read import FileError, parse
from pbem.toml_files.records import convert

LONGEST_FILE = 100_000  # characters

_ROWS_READ = 10 * MOST_ROWS  # enough to find any table, or that it has too many rows
_ONLY_COLUMN = "result"
_USUAL_DICE = ("1d6", "2d6", "3d6", "1d10", "1d10(0-9)", "1d20", "1d100", "1d100(0-99)", "1d66")
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|avr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|fév|févr|janv|mars)\.?"
_DATE = (
    rf"\d\d?(?:-|\. ?){_MONTH}(?:-\d+)?|{_MONTH}-[0-2]?\d|\d\d?[/.]\d\d?[/.]\d{{4}}"
    r"|\d{4}-\d\d-\d\d(?:[ t].*)?|\d+:\d\d:\d\d(?: [ap]m)?"
)
# A time with no seconds, a date with a short year, or either as the number that a spreadsheet keeps.
_DATE_AS_COLUMN = r"\d\d?:0\d(?: [ap]m)?|\d\d?/\d\d?/\d\d|4\d{4}|0[.,]\d{6,}"

_ERROR = r"#(?:NAME\?|REF!|VALUE!|DIV/0!|NUM!|ERROR!)|Err:5\d\d"  # it took `+1 step` for a formula


class _TableFile(msgspec.Struct):
    rows: Any
    name: str = ""
    dice: str = ""
    columns: Any = None


def read_result_table(file_name: str, text: str, name: str = "") -> ResultTable:
    """Return the table in a file's text. Raises `InputError`, naming the file, with what is wrong.

    Without a `name`, the table has the one that its TOML gives, or else its file's.
    """
    path = PureWindowsPath(file_name)  # it splits at either kind of slash
    stem = "-".join(path.stem.split())
    try:
        at_most(len(text), LONGEST_FILE, "characters in the file")
        if "\0" in text or path.suffix.lower() in (".xls", ".xlsx", ".ods", ".numbers"):
            raise InputError("This is not CSV or TOML. In your spreadsheet, save the table as CSV.")
        looks_like_toml = re.search(r"(?im)^[ \t]*+(?:\[[ \t]*+rows|(?:dice|columns|rows)[ \t]*+=)", text)
        if path.suffix.lower() == ".toml" or (
            looks_like_toml and path.suffix.lower() not in (".csv", ".tsv")
        ):
            return _from_toml(text, name, stem)
        return _from_csv(text, name or stem)
    except InputError as error:
        raise FileError(f"{short(visible(path.name)) or 'The result table'}: {error}") from None


def _from_toml(text: str, name: str, stem: str) -> ResultTable:
    try:
        parsed = parse(text)
    except InputError as error:
        advice = ' Put results in quotes, and also a row such as "7+".' * str(error).endswith(").")
        raise InputError(f"{error}{advice}") from None
    file = convert(parsed, _TableFile)
    columns = [_ONLY_COLUMN] if file.columns is None else _texts(file.columns, "`columns`", split=True)
    if isinstance(file.rows, dict):
        several = len(columns) > 1
        cells = [[key, *_texts(row, f"The row `{short(key)}`", several)] for key, row in file.rows.items()]
    elif isinstance(file.rows, list):
        cells = [_texts(row, "Each of `rows`", split=True) for row in file.rows]
    else:
        raise InputError('Write the rows below a line `[rows]`, as in: 1 = ["AE", "EX"].')
    rows = read_rows(cells)
    dice = _dice(file.dice, rows, 'Give them above the rows, as in: dice = "{}".')
    return checked_table(name or "-".join(file.name.split()) or stem, dice, columns, rows)


def _texts(value: Any, what: str, split: bool) -> list[str]:
    if isinstance(value, str) and split:
        return value.split(",")
    items = value if isinstance(value, list) else [value]
    if not all(type(item) in (str, int, float) for item in items):
        raise InputError(f'{what} must be a list of words in quotes, such as ["AE", "EX"].')
    return [str(item) for item in items]


def _from_csv(text: str, name: str) -> ResultTable:
    if not text.strip():
        raise InputError("The file is empty.")
    grid = _grid(text)
    first = next((place for place, row in enumerate(grid) if _is_data(row)), None)
    if not first:
        for row in grid:
            _refuse_dates(row[:1], _DATE)
        raise InputError(
            "The first row must name the columns, and each row below it must begin with a die result, "
            "such as 3, 2-4 or 7+. Put commas, semicolons or tabs between the cells."
        )
    # Titles above the table, and notes below it, fill fewer cells than its rows do.
    width = _filled(grid[first][1:])
    top = next((place for place in range(first) if _filled(grid[place][1:]) >= width), first - 1)
    while _filled(grid[-1]) == 1 and not re.match(r"[\d<>≤≥+-]", grid[-1][0] or "0"):
        grid.pop()
    at_most(len(grid) - top - 1, MOST_ROWS, "rows in the result table")
    (corner, *columns), *cells = _without_empty_columns(grid[top:])
    _refuse_dates(columns, f"{_DATE}|{_DATE_AS_COLUMN}")
    for row in cells:
        _refuse_dates(row[:1], f"{_DATE}|{_DATE_AS_COLUMN}")
        _refuse_dates(row[1:], _DATE)
    if broken := next((cell for row in grid[top:] for cell in row if re.fullmatch(_ERROR, cell)), None):
        raise InputError(
            f"`{broken}` is a spreadsheet's error. Set that cell's format to Text, and retype it."
        )
    rows = read_rows(cells)
    titles = " ".join(cell for row in grid[:top] for cell in row)
    if not (typed := _dice_in(corner)):
        _refuse_sideways(columns)
    dice = _dice(typed, rows, "Put them in the top left cell, as in: {}.")
    if not typed and (named := re.search(r"(?i)\b\d*d\d+\b", titles)) and read_dice(named[0]) != dice:
        raise InputError(
            f"The title says {named[0]}, but the rows fit {dice}. Put the dice in the top left cell."
        )
    return checked_table(name, dice, [_ONLY_COLUMN] if columns == [""] else columns, rows)


def _grid(text: str) -> list[list[str]]:
    """Return the cells of the rows that are not blank, split at whatever makes the most rows of results."""
    if found := re.match(r'\s*+"?sep=([^\w\r\n"])"?[,;\t]*(?:\r|\n)', text, re.I):
        text, delimiters = text[found.end() :], found[1]
    else:
        delimiters = "\t;,|"
    grids = (_split(text, delimiter) for delimiter in delimiters if delimiter in text)
    return max(grids, key=lambda grid: sum(map(_is_data, grid[: 2 * MOST_ROWS])), default=[])


def _split(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=delimiter != " "
    )
    rows = [[cell and _cell(cell) for cell in row] for row in islice(filter(any, reader), _ROWS_READ)]
    rows = [row for row in rows if not all(re.fullmatch(r"|:?---+:?", cell) for cell in row)]
    margin = min(
        (next(place for place, cell in enumerate(row) if cell) for row in rows if _filled(row) > 1), default=0
    )
    return [row[margin:] for row in rows if any(row[margin:])]


def _cell(cell: str) -> str:
    """Return a cell's words, without the marks by which people stop a spreadsheet from making a date."""
    cell = visible(cell)
    found = re.fullmatch(r"""="(.*)"|'([\d+<>=-].*)""", cell)
    return (found[1] or found[2] or "") if found else cell


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _is_data(row: list[str]) -> bool:
    return any(row[1:]) and read_span(row[0]) is not None


def _without_empty_columns(grid: list[list[str]]) -> list[list[str]]:
    used = sorted({0} | {place for row in grid for place, cell in enumerate(row) if cell})
    at_most(len(used) - 1, MOST_COLUMNS, "columns in the result table")
    return [[row[place] if place < len(row) else "" for place in used] for row in grid]


def _refuse_dates(cells: list[str], pattern: str) -> None:
    for cell in cells:
        if len(cell) < 40 and re.fullmatch(pattern, cell.lower()):
            raise InputError(
                f"`{cell}` looks like a date or a time, which a spreadsheet makes of 3-1 or 3:1. Set the "
                "cells' format to Text and type them again, or write 3 to 1."
            )


def _refuse_sideways(columns: list[str]) -> None:
    """Refuse to guess the dice from the rows, if the die results may as well run along the top."""
    if any(columns == [*map(str, totals_of(read_dice(usual)))] for usual in _USUAL_DICE):
        raise InputError(
            "The die results may be the first row, or the first column. They must be the first column, "
            "with the dice above them in the top left cell, as in: 1d6."
        )


def _dice_in(corner: str) -> str:
    """Return the dice that a corner cell such as `2d6`, `Roll (2d6)` or `DR / Odds` names, or ""."""
    parts = [corner, *re.split(r"[\\/]", corner[:200]), *re.findall(r"\((.*)\)", corner[:200])]
    for part in parts:
        part = re.sub(
            r"(?i)^(?:die roll|roll|modified|final)\b:?|\b(?:roll|result|total)s?$", "", part.strip()
        )
        with suppress(InputError):
            read_dice(part)
            return part.strip()
    # Dice that cannot be read are refused, and never replaced by a guess.
    return corner if re.search(r"(?i)(?<![a-z])(?:d[\d%]|[wtk]\d)|\dd\b|sided", corner) else ""


def _dice(typed: str, rows: list[ResultRow], advice: str) -> Notation:
    """Return the dice that the file names or, if it names none, the usual dice that its rows fit exactly."""
    ends = [end for row in rows for end in row.totals]
    numbers = [end for end in ends if end is not None] or [0]
    low, high = min(numbers), max(numbers)
    usual = map(read_dice, _USUAL_DICE)
    fitting = next(
        (one for one in usual if (totals := totals_of(one))[0] == low and totals[-1] == high), None
    )
    if not typed:
        if not fitting or None in ends:
            raise InputError(f"The table does not say which dice it uses. {advice.format(fitting or '1d6')}")
        return fitting
    dice = read_dice(typed)
    # Many games print DR for any die roll, and d10 for a die that reads 0 to 9.
    if (typed == "DR" and high < 11) or (typed == "dr" and fitting not in (None, dice)):
        raise InputError(
            f"{typed} means {dice}, which does not fit the rows. {advice.format(fitting or '1d6')}"
        )
    if str(dice) in ("1d10", "1d100") and low <= 0 and high == totals_of(dice)[-1] - 1:
        right = f"{dice}(0-{high})"
        raise InputError(f"{dice} reads 1 to {high + 1}, but the rows end at {high}. {advice.format(right)}")
    return dice
