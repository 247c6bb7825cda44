"""The list of sheets that wait for a round of the beacon."""

import msgspec

from pbem.store.database import Database
from pbem.store.outbox import Remarks


def games_due(db: Database, now: float) -> list[str]:
    """Return the names of the games whose beacon round is out, oldest first, except those on hold."""
    found = (
        "SELECT name FROM notices JOIN games ON id = game WHERE due_at <= ? "
        "AND game NOT IN (SELECT game FROM holds WHERE confirmed IS NULL) ORDER BY due_at"
    )
    return [name for (name,) in db.execute(found, (now,))]


def add_notice(db: Database, game: int, due_at: int, first_seq: int, remarks: Remarks | None) -> None:
    """Record that a game's sheet waits for the beacon round that is published at `due_at`.

    `first_seq` and `remarks` are kept for the reports that follow once the sheet is played.
    """
    row = (game, due_at, first_seq, remarks and msgspec.json.encode(remarks))
    db.execute("INSERT INTO notices VALUES (?, ?, ?, ?)", row)


def take_notice(db: Database, game: int) -> tuple[int, Remarks | None]:
    """Remove a game's notice, and return the `first_seq` and `remarks` that were kept with it."""
    first_seq, remarks = db.execute(
        "SELECT first_seq, remarks FROM notices WHERE game = ?", (game,)
    ).fetchone()
    drop_notice(db, game)
    return first_seq, msgspec.json.decode(remarks, type=Remarks) if remarks else None


def drop_notice(db: Database, game: int) -> None:
    db.execute("DELETE FROM notices WHERE game = ?", (game,))
