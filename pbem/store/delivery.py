"""Taking mail out of the queue: what is due, and what follows when a mail is sent or refused."""

from typing import NamedTuple

from pbem.store import clocks
from pbem.store.database import Database
from pbem.store.outbox import NEW_CODE, NEW_LINK, WAITING, Reader
from pbem.times import DAY

_FIRST_WAIT, _LONGEST_WAIT = 60, 3 * 3_600
_REFUSALS = 5  # tries, a day apart, at sending a report to an address that is said not to exist
_SAME_READER = "game = ? AND side = ? AND recipient = ?"
_UNSENT_REPORTS = f"{_SAME_READER} AND sent_at IS NULL AND kind IN ('report', 'untold', 'paused')"


class QueuedMail(NamedTuple):
    """One row of the queue of outgoing mail."""

    kind: str  # report, note or refusal
    token: str  # the random part of its Message-ID
    reader: Reader
    name: str | None  # the game's name
    content: bytes | None  # JSON: a `Note`, or a report's `Remarks`
    heading: str  # words for the subject
    parent: str | None  # the Message-ID of the mail that it answers
    queued_at: int
    tries: int


def waiting(db: Database, now: float | None) -> list[int]:
    """Return the ids of the queued mails that are due, oldest first.

    If `now` is None, include those whose next try is not due yet.
    """
    found = f"SELECT id FROM outbox WHERE {WAITING} AND next_try <= coalesce(?, next_try) ORDER BY id"
    return [id for (id,) in db.execute(found, (now,))]


def still_waiting(db: Database, id: int) -> QueuedMail | None:
    """Return a queued mail, or None if it has been sent, given up or overtaken by a newer report."""
    return _row(db, id, WAITING)


def unsent_reports(db: Database, reader: Reader) -> list[tuple[int, bytes | None, str, str | None]]:
    """Return the first entry, remarks, heading and parent of each of a reader's unsent reports, in order."""
    found = f"SELECT first_seq, content, heading, parent FROM outbox WHERE {_UNSENT_REPORTS} ORDER BY id"
    return db.execute(found, reader).fetchall()


def first_and_last_sent(db: Database, reader: Reader) -> list[str]:
    """Return the tokens of the first and the newest mail sent to a reader, to keep a game in one thread."""
    sent = f"SELECT token FROM outbox WHERE {_SAME_READER} AND sent_at IS NOT NULL ORDER BY id {{}} LIMIT 1"
    ends = (db.execute(sent.format(order), reader).fetchone() for order in ("ASC", "DESC"))
    return [end[0] for end in ends if end]


def mark_sent(db: Database, id: int, now: float) -> None:
    """Record that a mail was sent, and start or extend the reader's clock if the mail calls for that.

    A report covers the reader's older unsent reports, so those are deleted.
    """
    if not (row := _row(db, id, "sent_at IS NULL")):
        return
    db.execute("UPDATE outbox SET sent_at = ?, content = NULL, error = NULL WHERE id = ?", (round(now), id))
    if row.kind == "report":
        db.execute(
            f"DELETE FROM outbox WHERE {_UNSENT_REPORTS} AND kind != 'paused' AND id < ?", (*row.reader, id)
        )
        clocks.report_sent(db, row.reader.game, row.reader.side, id, now, retried=row.tries > 0)
    elif row.kind == "refusal":
        clocks.extend_after_late_refusal(db, row.reader.game, row.reader.side, row.queued_at, now)


def mark_failed(db: Database, id: int, reason: str, permanent: bool, now: float) -> None:
    """Record a failure to send a mail, and set the time of the next try.

    After a `permanent` failure a note is given up, but a report is tried daily a few more times.
    """
    if not (row := _row(db, id, "sent_at IS NULL")):
        return
    wait = DAY if permanent else min(_FIRST_WAIT << min(row.tries, 20), _LONGEST_WAIT)
    given_up = permanent and (row.kind != "report" or row.tries + 1 >= _REFUSALS)
    db.execute(
        "UPDATE outbox SET tries = tries + 1, next_try = ?, error = ? WHERE id = ?",
        (None if given_up else round(now) + wait, reason, id),
    )


def owes_letter(db: Database, clock: clocks.Clock) -> bool:
    """Return whether the queue holds a mail that the player must get before this clock may run out.

    Such a mail either refuses orders that came in time, or brings a new reply code or link.
    """
    found = "SELECT 1 FROM outbox WHERE game = ? AND side = ? AND sent_at IS NULL AND next_try IS NOT NULL"
    needed = "(kind = 'refusal' AND queued_at <= max(?, ?)) OR heading IN (?, ?)"
    given = (clock.game, clock.side, clock.due_at, clock.next_at, NEW_CODE, NEW_LINK)
    return bool(db.execute(f"{found} AND ({needed})", given).fetchone())


def _row(db: Database, id: int, condition: str) -> QueuedMail | None:
    found = db.execute(
        "SELECT kind, token, game, side, recipient, (SELECT name FROM games WHERE id = game), content, "
        f"heading, parent, queued_at, tries FROM outbox WHERE id = ? AND {condition}",
        (id,),
    ).fetchone()
    return QueuedMail(found[0], found[1], Reader(*found[2:5]), *found[5:]) if found else None
