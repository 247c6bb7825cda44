"""Terrain typed as a grid: a line for each row, and a letter for each hex."""

import re

from pbem.board.hexes import Hex
from pbem.board.map import Board, Terrain
from pbem.errors import InputError
from pbem.text import counted

LETTERS: dict[str, Terrain] = {
    ".": "clear",
    "T": "town",
    "F": "forest",
    "S": "swamp",
    "W": "water",
    "O": "crater",
    "R": "rubble",
    "B": "beach",
}
_NO_HEX = "-"
_TYPOGRAPHY = str.maketrans({"…": "...", "·": ".", "–": "-", "—": "-", "|": "", "\u200b": ""})
_ROW = re.compile(r"(\d{1,2})?:?(.*)")


def read_grid(text: str, board: Board) -> dict[Hex, Terrain]:
    """Return the terrain of each hex, read from a map's `grid`.

    Spaces, `#` comments and a row's number before its letters are optional.
    """
    lines = [typed for line in text.splitlines() if (typed := line.partition("#")[0].strip())]
    terrain: dict[Hex, Terrain] = {}
    for row, line in enumerate(lines[: board.spec.rows], 1):
        terrain |= _read_row(line, row, board)
    if len(lines) != board.spec.rows:
        raise InputError(f"`grid` has {counted(len(lines), 'row')}, and the map has {board.spec.rows}.")
    return terrain


def _read_row(line: str, row: int, board: Board) -> dict[Hex, Terrain]:
    number, letters = _ROW.findall("".join(line.translate(_TYPOGRAPHY).upper().split()))[0]
    where = f"In `grid`, row {row:02} (`{line}`)"
    if number and int(number) != row:
        raise InputError(f"{where} is numbered {number}. Is a row missing, or there twice?")
    places = [f"{column:02}{row:02}" for column in range(1, board.spec.columns + 1)]
    hexes = [hex for hex in places if hex in board.spots]
    if len(hexes) < len(places):  # the last row, which the low columns lack
        if len(letters) == len(places):
            typed = zip(places, letters, strict=True)
            letters = "".join(letter for hex, letter in typed if hex in hexes or letter != ".")
        letters = letters.replace(_NO_HEX, "")
    elif _NO_HEX in letters and row == board.spec.rows:
        raise InputError(f"{where} leaves out hexes, which needs short_low_columns = true.")
    for letter in letters:
        if letter not in LETTERS:
            key = ", ".join(f"{known} {kind}" for known, kind in LETTERS.items())
            raise InputError(f'{where} has "{letter}", which is no terrain. The letters are: {key}.')
    if len(letters) != len(hexes):
        raise InputError(f"{where} has {counted(len(letters), 'letter')} for its {len(hexes)} hexes.")
    return {hex: LETTERS[letter] for hex, letter in zip(hexes, letters, strict=True)}
