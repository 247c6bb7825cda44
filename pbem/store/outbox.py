"""Putting mail in the queue. A report is only a note of what to tell; it is written when it is sent."""

import secrets
import sqlite3
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

OBSERVER = ""
"""The side of an observer's report."""

WAITING = """
    sent_at IS NULL AND next_try IS NOT NULL AND NOT (kind = 'report' AND EXISTS (
        SELECT 1 FROM outbox AS later WHERE later.game = outbox.game AND later.side = outbox.side
        AND later.recipient = outbox.recipient AND later.id > outbox.id AND later.kind = 'report'))
"""
"""The rows that are mails still to send. A reader's unsent reports go as one, under the newest's id."""


class Remarks(Struct, frozen=True, omit_defaults=True):
    """What only a sheet's sender is told about it. None of it is signed."""

    notes: tuple[str, ...] = ()
    unplayed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()


class Reader(NamedTuple):
    game: int
    side: str
    recipient: str


class Note(Struct, frozen=True, omit_defaults=True):
    """A mail that is not a report. Its code, a side's or an invitation's, goes into its subject."""

    text: str
    turn: int = 0
    code: str = ""
    transcripts: tuple[str, ...] = ()  # the games whose transcripts are to be attached
    takes_orders: bool = True


def newest(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM outbox").fetchone()[0])


def send_last(db: sqlite3.Connection, ids: range) -> None:
    """Move these mails, queued in this transaction, to the end of the queue."""
    if ids:
        moved = (newest(db) + 1 - ids.start, ids.start, ids.stop)
        db.execute("UPDATE outbox SET id = id + ? WHERE id >= ? AND id < ?", moved)


def queue_report(
    db: sqlite3.Connection, reader: Reader, first_seq: int, remarks: Remarks | None = None, heading: str = ""
) -> None:
    db.execute(
        "INSERT INTO outbox (kind, token, game, side, recipient, first_seq, content, heading) "
        "VALUES ('report', ?, ?, ?, ?, ?, ?, ?)",
        (_token(), *reader, first_seq, remarks and msgspec.json.encode(remarks), heading),
    )


def queue_note(
    db: sqlite3.Connection,
    to: Reader | str,
    heading: str,
    note: Note,
    at: float,
    kind: Literal["note", "refusal"] = "note",
) -> None:
    """`at` is when the mail that it answers arrived. A deadline waits for a refusal to be sent."""
    reader = to if isinstance(to, Reader) else (None, None, to)
    db.execute(
        "INSERT INTO outbox (kind, token, game, side, recipient, content, heading, queued_at) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (kind, _token(), *reader, msgspec.json.encode(note), heading, round(at)),
    )


def _token() -> str:
    return secrets.token_hex(12)
