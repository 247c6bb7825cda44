"""The types by which other folders refer to the database without using SQLite themselves."""

import sqlite3
from typing import TypeAlias

from pbem.errors import InputError

Database: TypeAlias = sqlite3.Connection
"""A home's file, inside a transaction. Other folders only pass it on to the functions in this one."""

DatabaseError: TypeAlias = sqlite3.Error


def damaged(game: str, how: str) -> InputError:
    """Return the error to raise for a stored game that is damaged."""
    return InputError(f"The stored game {game} is damaged: {how}.")
