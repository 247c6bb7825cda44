"""Checking and playing what a request sends to a dice table. Each line of it is one that must be played."""

import time
from collections.abc import Sequence
from typing import Any

from pbem.errors import InputError
from pbem.judge.dice_table.lines import is_salt, takes_link
from pbem.judge.dice_table.play import checked_lines, play_lines, refusal
from pbem.judge.dice_table.report import played_json
from pbem.judge.dice_table.results.result_table_files import read_result_table
from pbem.judge.dice_table.results.result_tables import ResultTable
from pbem.judge.dice_table.typed_lines import TypedLine
from pbem.judge.games.game import Game
from pbem.store.database import Database
from pbem.text import decode


def check_at_table(db: Database, game: Game, side: str, orders: str) -> dict[str, Any]:
    """Return the answer to a check. Raises `LinesRefused` if the lines would not be played."""
    checked_lines(db, game, side, _typed(orders))
    return played_json(db, game, range(0), side)


def play_at_table(
    db: Database, game: Game, side: str, orders: str, salt: str = "", tables: Sequence[ResultTable] = ()
) -> dict[str, Any]:
    """Play the lines and return the answer, or raise `LinesRefused`.

    The `salt` is used only if the lines hold the side's first roll or draw, and no salt of their own.
    """
    typed = _typed(orders)
    if salt.strip() and not game.has_sheet_from(side):
        lines = checked_lines(db, game, side, typed)
        if any(map(takes_link, lines)) and not any(map(is_salt, lines)):
            typed.append(TypedLine(None, f"salt {salt}"))
    entries = play_lines(db, game, side, typed, time.time(), tables, at_table=True)
    return played_json(db, game, entries, side)


def uploaded_table(file_name: str, data: bytes, name: str) -> ResultTable:
    """Return the result table in a file, or raise `LinesRefused`."""
    try:
        return read_result_table(file_name, decode(data), name.strip())
    except InputError as error:
        raise refusal(str(error)) from None


def _typed(orders: str) -> list[TypedLine]:
    lines = enumerate(map(str.strip, orders.splitlines()), 1)
    return [TypedLine(number, text) for number, text in lines if text and not text.startswith("#")]
