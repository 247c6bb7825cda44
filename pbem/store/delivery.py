"""Taking mail out of the queue: what is due, and what follows when a mail is sent or refused."""

from typing import NamedTuple

from pbem.store import clocks
from pbem.store.database import Database
from pbem.store.outbox import NEW_CODE, WAITING, Reader
from pbem.times import DAY

_FIRST_WAIT, _LONGEST_WAIT = 60, 3 * 3_600
_REFUSALS = 5  # of a report to an address that is said not to exist, a day apart
_SAME_READER = "game = ? AND side = ? AND recipient = ?"


class QueuedMail(NamedTuple):
    kind: str
    token: str
    reader: Reader
    name: str | None  # the game's
    content: bytes | None
    heading: str
    parent: str | None
    queued_at: int
    tries: int


def waiting(db: Database, now: float | None) -> list[int]:
    """With no time given, whatever their backoff."""
    found = f"SELECT id FROM outbox WHERE {WAITING} AND next_try <= coalesce(?, next_try) ORDER BY id"
    return [id for (id,) in db.execute(found, (now,))]


def still_waiting(db: Database, id: int) -> QueuedMail | None:
    """The queued mail, or None if it has been sent or overtaken by a newer report."""
    return _row(db, id, WAITING)


def unsent_reports(db: Database, reader: Reader) -> list[tuple[int, bytes | None, str, str | None]]:
    """The first entry, remarks, heading and parent of each report queued for a reader, oldest first."""
    found = f"SELECT first_seq, content, heading, parent FROM outbox WHERE {_SAME_READER} AND sent_at IS NULL"
    return db.execute(f"{found} AND kind = 'report' ORDER BY id", reader).fetchall()


def first_and_last_sent(db: Database, reader: Reader) -> list[str]:
    """The tokens of the first and the newest mail that a reader was sent, for keeping them in one thread."""
    sent = f"SELECT token FROM outbox WHERE {_SAME_READER} AND sent_at IS NOT NULL ORDER BY id {{}} LIMIT 1"
    ends = (db.execute(sent.format(order), reader).fetchone() for order in ("ASC", "DESC"))
    return [end[0] for end in ends if end]


def mark_sent(db: Database, id: int, now: float) -> None:
    if not (row := _row(db, id, "sent_at IS NULL")):
        return
    db.execute("UPDATE outbox SET sent_at = ?, content = NULL, error = NULL WHERE id = ?", (round(now), id))
    if row.kind == "report":
        merged = f"DELETE FROM outbox WHERE {_SAME_READER} AND kind = 'report' AND sent_at IS NULL AND id < ?"
        db.execute(merged, (*row.reader, id))
        clocks.report_sent(db, row.reader.game, row.reader.side, id, now, retried=row.tries > 0)
    elif row.kind == "refusal":
        clocks.make_up(db, row.reader.game, row.reader.side, row.queued_at, now)


def mark_failed(db: Database, id: int, reason: str, permanent: bool, now: float) -> None:
    if not (row := _row(db, id, "sent_at IS NULL")):
        return
    wait = DAY if permanent else min(_FIRST_WAIT << min(row.tries, 20), _LONGEST_WAIT)
    given_up = permanent and (row.kind != "report" or row.tries + 1 >= _REFUSALS)
    db.execute(
        "UPDATE outbox SET tries = tries + 1, next_try = ?, error = ? WHERE id = ?",
        (None if given_up else round(now) + wait, reason, id),
    )


def owes_letter(db: Database, clock: clocks.Clock) -> bool:
    """Whether a player has yet to hear that a mail sent in time was refused, or to get a code that works."""
    found = "SELECT 1 FROM outbox WHERE game = ? AND side = ? AND sent_at IS NULL AND next_try IS NOT NULL"
    needed = "(kind = 'refusal' AND queued_at <= max(?, ?)) OR heading = ?"
    given = (clock.game, clock.side, clock.due_at, clock.next_at, NEW_CODE)
    return bool(db.execute(f"{found} AND ({needed})", given).fetchone())


def _row(db: Database, id: int, condition: str) -> QueuedMail | None:
    found = db.execute(
        "SELECT kind, token, game, side, recipient, (SELECT name FROM games WHERE id = game), content, "
        f"heading, parent, queued_at, tries FROM outbox WHERE id = ? AND {condition}",
        (id,),
    ).fetchone()
    return QueuedMail(found[0], found[1], Reader(*found[2:5]), *found[5:]) if found else None
