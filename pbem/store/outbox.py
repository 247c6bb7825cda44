"""Putting mail in the queue. A report's row says only which entries to cover; it is written when sent."""

import secrets
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from pbem.players import mailbox
from pbem.store.database import Database
from pbem.store.drafts import DraftAnswer

NEW_CODE = "new reply code"  # the heading of the report that brings a player a new code
NEW_LINK = "new link"


OBSERVER = ""
"""The value that stands in place of a side's name when the reader is an observer."""

WAITING = """
    sent_at IS NULL AND next_try IS NOT NULL AND NOT (kind = 'report' AND EXISTS (
        SELECT 1 FROM outbox AS later WHERE later.game = outbox.game AND later.side = outbox.side
        AND later.recipient = outbox.recipient AND later.id > outbox.id AND later.kind = 'report'))
"""
"""The SQL condition for mails still to send. A reader's unsent reports go as one, under the newest's id."""


class Remarks(Struct, frozen=True, omit_defaults=True):
    """The remarks on a sheet that only its sender's report shows. None of them is signed."""

    notes: tuple[str, ...] = ()
    unplayed: tuple[str, ...] = ()  # the lines below `pause`
    ignored: tuple[str, ...] = ()  # the text that was not read as orders


class Reader(NamedTuple):
    """A player or an observer of one game, with the address that their mail goes to."""

    game: int
    side: str
    recipient: str


WHOLE_TOURNAMENT = "tournament "
"""Before a name in a note's `transcripts`, this asks for a tournament's file. No game's name has a space."""


class Note(Struct, frozen=True, omit_defaults=True):
    """A mail that is not a report, such as an answer or an invitation."""

    text: str
    turn: int = 0
    code: str = ""  # a side's reply code or an invitation's code, for the subject
    transcripts: tuple[str, ...] = ()  # the games whose transcripts are to be attached
    takes_orders: bool = True  # whether the note ends by saying how to send orders with its code
    draft: DraftAnswer | None = None  # shown above the text; its advice is worked out when it is sent


def newest(db: Database) -> int:
    """Return the id of the newest mail in the outbox, sent or not, or 0 if there is none."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM outbox").fetchone()[0])


def send_last(db: Database, ids: range) -> None:
    """Move these mails, queued in this transaction, to the end of the queue."""
    if ids:
        moved = (newest(db) + 1 - ids.start, ids.start, ids.stop)
        db.execute("UPDATE outbox SET id = id + ? WHERE id >= ? AND id < ?", moved)


def queue_report(
    db: Database,
    reader: Reader,
    first_seq: int,
    remarks: Remarks | None = None,
    heading: str = "",
    not_before: int = 0,
) -> None:
    """Queue a report for a reader, which will cover the entries from `first_seq` on."""
    db.execute(
        "INSERT INTO outbox (kind, token, game, side, recipient, first_seq, content, heading, next_try) "
        "VALUES ('report', ?, ?, ?, ?, ?, ?, ?, ?)",
        (_token(), *reader, first_seq, remarks and msgspec.json.encode(remarks), heading, not_before),
    )


def has_report_waiting(db: Database, reader: Reader) -> bool:
    found = "SELECT 1 FROM outbox WHERE game = ? AND side = ? AND recipient = ? AND kind = 'report'"
    return bool(db.execute(f"{found} AND {WAITING}", reader).fetchone())


def leave_untold(db: Database, reader: Reader, first_seq: int, paused: bool) -> None:
    """Mail nothing now, but make the reader's next report cover the entries from `first_seq` on.

    For a sheet that has `paused` its turn, so does every report up to the one after `end_pause`.
    """
    db.execute(
        "INSERT INTO outbox (kind, token, game, side, recipient, first_seq, heading, next_try) "
        "VALUES (?, ?, ?, ?, ?, ?, '', NULL)",
        ("paused" if paused else "untold", _token(), *reader, first_seq),
    )


def end_pause(db: Database, game: int) -> None:
    """Let each reader's next report be the last to tell the sheets that were paused at the table."""
    db.execute("UPDATE outbox SET kind = 'untold' WHERE game = ? AND kind = 'paused'", (game,))


def is_paused_at_table(db: Database, game: int) -> bool:
    """Return whether the game's present turn has sheets that were played at the table and not mailed."""
    return bool(db.execute("SELECT 1 FROM outbox WHERE game = ? AND kind = 'paused'", (game,)).fetchone())


def queue_note(
    db: Database,
    to: Reader | str,
    heading: str,
    note: Note,
    at: float,
    kind: Literal["note", "refusal"] = "note",
) -> None:
    """Queue a note for a game's reader, or for a bare address.

    `at` is when the mail that it answers arrived. A deadline waits until a note of the kind "refusal" is
    sent.
    """
    reader = to if isinstance(to, Reader) else (None, None, to)
    db.execute(
        "INSERT INTO outbox (kind, token, game, side, recipient, content, heading, queued_at) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (kind, _token(), *reader, msgspec.json.encode(note), heading, round(at)),
    )


def mark_as_answers(db: Database, after: int, sender: str, message_id: str | None) -> None:
    """Mark each mail queued for `sender` since the id `after` as a reply to the mail `message_id`."""
    for id, recipient in db.execute("SELECT id, recipient FROM outbox WHERE id > ?", (after,)).fetchall():
        if mailbox(recipient) == sender:
            db.execute("UPDATE outbox SET parent = ? WHERE id = ?", (message_id, id))


def delay_newest(db: Database, until: int) -> None:
    """Keep the most recently queued mail from being sent before the time `until`."""
    db.execute("UPDATE outbox SET next_try = ? WHERE id = ?", (until, newest(db)))


def give_up_unsent(db: Database, game: int) -> None:
    """Send none of the mails that are still queued for a game."""
    db.execute("UPDATE outbox SET next_try = NULL WHERE game = ? AND sent_at IS NULL", (game,))


def delete_unsent(db: Database, game: int, side: str, up_to: int) -> None:
    """Delete a side's queued mails, up to and including this id."""
    unsent = "DELETE FROM outbox WHERE game = ? AND side = ? AND sent_at IS NULL AND id <= ?"
    db.execute(unsent, (game, side, up_to))


def recipient_of(db: Database, token: str) -> str | None:
    """Return the recipient of the mail that has this token in its Message-ID, or None if there is none."""
    row = db.execute("SELECT recipient FROM outbox WHERE token = ?", (token,)).fetchone()
    return row[0] if row else None


def _token() -> str:
    return secrets.token_hex(12)
