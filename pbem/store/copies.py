"""Copying a home's file for a backup, and checking that a file is whole."""

import sqlite3
from contextlib import AbstractContextManager, closing
from pathlib import Path

from pbem.errors import InputError
from pbem.store.database import Database
from pbem.store.schema import BACKUP_ID
from pbem.store.signing_key import signer_of


def check_file(db: Database) -> None:
    """Check a home's file, and raise `InputError` if the database or the key is damaged."""
    (found,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if found != "ok":
        raise InputError(f"The database is damaged: {' '.join(found.split())}.")
    signer_of(db)


def write_copy(db: Database, file: Path, shown_as: Path) -> None:
    """Copy the database to a file, marked as a backup so that nobody can play on from it."""
    with open_copy(file) as copy:
        try:
            db.backup(copy)
            copy.execute(f"PRAGMA application_id = {BACKUP_ID}")
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
                raise
            raise InputError(f"Cannot write {shown_as}: {error}.") from error


def open_copy(file: Path) -> AbstractContextManager[Database]:
    """Open a copy of a home's file directly, without the checks that `Home` makes."""
    return closing(sqlite3.connect(file))
