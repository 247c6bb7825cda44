"""A host's home: one SQLite file with the referee's key and every game."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pbem.cache_folder import own_folder
from pbem.errors import InputError
from pbem.players import new_token
from pbem.store import schema
from pbem.trust.keys import new_private_key

FILE_NAME = "pbem.sqlite"
SETTINGS_NAME = "judge.toml"
SERVED_NAME = "serve.lock"  # this file exists once `pbem serve` has run
_CACHE_NAME = "pbem-cache"
_MAKING_NAME = f"{FILE_NAME}-new"  # exists while the database is being made, and so may rightly be empty
_ONE_STATEMENT = ("SQLITE_ERROR", "SQLITE_CORRUPT")  # faults that may leave the other games whole
HOW_TO_RESTORE = "Move it away, and bring back a backup with `pbem restore`."
_PATIENCE = 60.0  # seconds to wait for another process's transaction


class HomeError(InputError):
    """The home itself cannot be used now, whichever game or mail was in hand."""


class Home:
    """A home's folder, and the connection to its database.

    The file is opened by the first transaction, and made only by one that asks to create it.
    """

    def __init__(self, folder: Path, from_backup: bool = False) -> None:
        self.folder, self._from_backup = folder, from_backup
        self.file = folder / FILE_NAME
        self._db: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    @contextmanager
    def transaction(self, *, write: bool = False, create: bool = False) -> Iterator[sqlite3.Connection]:
        """Open a transaction, which commits when the block ends and rolls back if the block raises.

        With `write`, the lock is taken first, so what is read stays true. With `create`, a missing home is
        made.
        """
        try:
            db = self._db = self._db or self._connect(create)
            with _atomic(db, write):
                yield db
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError, sqlite3.DataError):
            raise  # the fault of one statement
        except sqlite3.Error as error:
            confined = self._db and getattr(error, "sqlite_errorname", "").startswith(_ONE_STATEMENT)
            raise (InputError if confined else HomeError)(self._explain(error)) from error

    def cache_folder(self, create: bool) -> Path | None:
        """Return the folder for what is derived from the games, or None. It holds their secrets too.

        Root makes none in another user's home, since that user could not delete it.
        """
        folder = self.folder / _CACHE_NAME
        with suppress(OSError):
            is_owner = not hasattr(os, "getuid") or self.file.stat().st_uid == os.getuid()
            return own_folder(folder) if is_owner and (create or folder.exists()) else None
        return None

    def drop_cache(self) -> None:
        """Delete what was derived from an earlier database, whose games may be gone."""
        with suppress(OSError):
            for file in (self.folder / _CACHE_NAME).glob("*.snapshot"):
                file.unlink()

    def may_be_made_to_serve(self) -> bool:
        """Return whether a missing database may be created, which is so only if `pbem serve` never ran here.

        Otherwise the file has been lost, and a judge with a new one would ignore every player's orders.
        """
        return not (self.folder / SERVED_NAME).exists()

    def _connect(self, create: bool) -> sqlite3.Connection:
        self._find_file(create)
        db = sqlite3.connect(self.file, timeout=_PATIENCE, isolation_level=None)
        try:
            # EXTRA is FULL plus a sync of the folder, without which a power cut could undo a commit.
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA foreign_keys = ON")
            making = (self.folder / _MAKING_NAME).exists()
            with _atomic(db, write=False):
                format = self._format(db)
            if format == 0 and not making:
                raise HomeError(f"{self.file} is empty: its games and its key are gone. {HOW_TO_RESTORE}")
            if format == 0 and not create:
                raise self._no_games()
            if format < schema.FORMAT or self._from_backup:
                self._upgrade(db)
            if making:
                (self.folder / _MAKING_NAME).unlink(missing_ok=True)
        except BaseException as error:
            db.close()
            if isinstance(error, UnicodeDecodeError):  # SQLite's own message quotes the damaged schema
                raise HomeError(f"{self.file} is damaged: the list of its tables cannot be read.") from error
            raise
        return db

    def _find_file(self, create: bool) -> None:
        try:
            if self.folder.exists() and not self.folder.is_dir():
                raise HomeError(f"The home {self.folder} is a file. It must be a folder.")
            if self.file.exists():
                return
            if not create:
                raise self._no_games()
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.drop_cache()
            (self.folder / _MAKING_NAME).touch()
            self.file.touch(mode=0o600)  # SQLite gives its journal the same mode
        except OSError as error:
            raise HomeError(f"Cannot use the home {self.folder}: {error.strerror}.") from error

    def _format(self, db: sqlite3.Connection) -> int:
        """Return the file's format number, or 0 if it is empty. Raises `HomeError` if it cannot be used."""
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        (format,) = db.execute("PRAGMA user_version").fetchone()
        if not (owner or format or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            return 0
        if owner == schema.BACKUP_ID and not self._from_backup:
            raise HomeError(
                f"{self.file} is a backup, and playing on from it would roll dice that players have seen. "
                "Move it away, and give it to `pbem restore`."
            )
        if owner not in (schema.APPLICATION_ID, schema.BACKUP_ID) or format < 1:
            raise HomeError(f"{self.file} is some other program's database. Choose another home.")
        if format > schema.FORMAT:
            raise HomeError(
                f"{self.file} has format {format}, from a newer pbem; this one reads up to format "
                f"{schema.FORMAT}. Upgrade pbem."
            )
        return int(format)

    def _upgrade(self, db: sqlite3.Connection) -> None:
        db.create_function("new_token", 0, new_token)
        with _atomic(db, write=True):
            format = self._format(db)  # again, as another process may have been first
            for step in schema.STEPS[format:]:
                for statement in step:
                    db.execute(statement)
            if format == 0:
                self.file.chmod(0o600)
                db.execute("INSERT INTO referee VALUES (?)", (new_private_key(),))
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {schema.FORMAT}")

    def _no_games(self) -> HomeError:
        if not self.may_be_made_to_serve() and not self.file.exists():
            return HomeError(
                f"{self.file} is missing. Bring back a backup with `pbem restore`, "
                "or start afresh with `pbem new`."
            )
        return HomeError(f"There are no games in {self.folder}. Start one with `pbem new`, or give --home.")

    def _explain(self, error: sqlite3.Error) -> str:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            return f"Another program is keeping {self.file} locked. Try again."
        if name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            return f"{self.file} is damaged, or is not a pbem home: {error}."
        return f"Cannot use {self.file}: {error}."


def is_homes_own(path: Path, home: Path) -> bool:
    """Return whether writing to `path` would create or replace a file that this or another home uses."""
    path, home = path.resolve(), home.resolve()
    name = path.name.lower()
    if path in ((home / SETTINGS_NAME).resolve(), (home / FILE_NAME).resolve()):  # either may be a symlink
        return True
    if name in (SETTINGS_NAME, FILE_NAME) or name.endswith(".lock") or name.startswith(f"{FILE_NAME}-"):
        return path.parent == home or (path.parent / FILE_NAME).exists()
    # The home's map files, certificates and stored mail.
    return path.is_relative_to(home) and path.exists() and name.endswith((".toml", ".pem", ".eml"))


@contextmanager
def _atomic(db: sqlite3.Connection, write: bool) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")
