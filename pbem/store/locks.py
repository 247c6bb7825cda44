"""Locks that let only one process at a time do a job for a home, such as fetching or sending its mail."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from pbem.errors import InputError


@contextmanager
def lock(
    home: Path,
    job: Literal["serve", "send", "token", "discourse", "discord"],
    give_up: Callable[[], bool] = lambda: False,
) -> Iterator[bool]:
    """Wait for a job's lock and hold it for the block. Yield False if `give_up` ended the wait first.

    SQLite's lock is used because it works on any system, and is released when its holder dies.
    """
    path = home / f"{job}.lock"
    try:
        db = sqlite3.connect(path, timeout=0.2, isolation_level=None)
    except sqlite3.Error as error:
        raise InputError(f"Cannot use {path}: {error}.") from None
    with closing(db):
        while not (held := _take(db, path)) and not give_up():
            pass
        yield held


def _take(db: sqlite3.Connection, path: Path) -> bool:
    try:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise InputError(f"Cannot use {path}: {error}.") from None
        return False
    return True
