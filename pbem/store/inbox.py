"""What the judge remembers of incoming mail: which it has handled, played, answered, or holds for later.

A mail is known by its digest, which is the same however often and by whatever route it arrives.
"""

from pbem.store.database import Database
from pbem.times import DAY, HOUR


def was_taken(db: Database, digest: str) -> bool:
    """Return whether the judge has handled this mail before."""
    return bool(db.execute("SELECT 1 FROM inbox WHERE digest = ?", (digest,)).fetchone())


def mark_taken(db: Database, digest: str, outcome: str, now: float) -> None:
    """Record that a mail has been handled, and stop holding it."""
    release(db, digest)
    db.execute("INSERT OR IGNORE INTO inbox VALUES (?, ?, ?)", (digest, round(now), outcome))


def played_as(db: Database, game: int, digest: str) -> int | None:
    """Return the number of the first entry that a mail led to, or None if it was not played in this game."""
    row = db.execute("SELECT seq FROM played_mail WHERE game = ? AND digest = ?", (game, digest)).fetchone()
    return row[0] if row else None


def mark_played(db: Database, game: int, digest: str, seq: int) -> None:
    """Record that a mail was played in a game. `seq` is the first entry that it led to."""
    db.execute("INSERT OR REPLACE INTO played_mail VALUES (?, ?, ?)", (game, digest, seq))


def answers_left(db: Database, mailbox: str, allowance: str, most: tuple[int, int], now: float) -> int:
    """Return how many more answers of one kind an address may have, given the most in an hour and a day."""
    hour, day = db.execute(
        "SELECT count(*) FILTER (WHERE at > ?), count(*) FROM answers "
        "WHERE at > ? AND mailbox = ? AND allowance = ?",
        (now - HOUR, now - DAY, mailbox, allowance),
    ).fetchone()
    return int(min(most[0] - hour, most[1] - day))


def count_answer(db: Database, mailbox: str, allowance: str, now: float) -> None:
    """Count one more answer to an address, and forget those that are over a day old."""
    db.execute("DELETE FROM answers WHERE mailbox = ? AND at < ?", (mailbox, now - DAY))
    db.execute("INSERT INTO answers VALUES (?, ?, ?)", (mailbox, allowance, round(now)))


def hold(db: Database, digest: str, raw: bytes, arrived: float, game: int | None, next_try: float) -> None:
    """Keep a mail whose signature cannot be checked yet. The deadlines of `game` wait for it."""
    db.execute("INSERT INTO held VALUES (?, ?, ?, ?, ?)", (digest, raw, arrived, game, next_try))


def hold_longer(db: Database, digest: str, next_try: float) -> bool:
    """Put off the next try at a held mail. Return False if the mail is not held."""
    return bool(db.execute("UPDATE held SET next_try = ? WHERE digest = ?", (next_try, digest)).rowcount)


def release(db: Database, digest: str) -> None:
    """Stop holding a mail."""
    db.execute("DELETE FROM held WHERE digest = ?", (digest,))


def held_mail_due(db: Database, now: float) -> list[tuple[str, bytes, float]]:
    """Return the digest, bytes and arrival time of each held mail due for another try, oldest first."""
    found = "SELECT digest, raw, arrived FROM held WHERE next_try <= ? ORDER BY arrived, rowid"
    return db.execute(found, (now,)).fetchall()


def holds_mail_for(db: Database, game: int) -> bool:
    return bool(db.execute("SELECT 1 FROM held WHERE game = ?", (game,)).fetchone())


def count_held(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM held").fetchone()[0])
