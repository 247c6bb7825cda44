"""The deadline clock of each side that a game is waiting for.

Clocks are indexed rows, so the due ones are found without opening any game. Nothing here takes time from a
player: a clock that is stopped starts again with at least what it had left.
"""

from typing import Literal, NamedTuple, Self, TypeAlias

from pbem.store import outbox
from pbem.store.database import Database
from pbem.times import DAY

Stage: TypeAlias = Literal["unsent", "running", "reminded", "late", "missed"]
"""A clock's stage. It is `unsent` until the side's report is sent, and `late` during the grace."""

Hindrance: TypeAlias = Literal["bounce", "mail"]
"""The trouble with mail for which a clock is stopped."""

HINDRANCES: dict[Hindrance, str] = {
    "bounce": "the reports are not arriving",
    "mail": "a mail with the reply code could not be played",
}

_PROMPT = 600  # an answer within this many seconds has cost the player no time

_SELECT = """
    SELECT game, side, stage, after, due_at, next_at, reminders, waits_for,
        games.name, deadline, grace, away_until, time_left
    FROM clocks JOIN games ON games.id = game JOIN players USING (game, side)
"""
_SEAT = "WHERE game = ? AND side = ?"
_PUT_OFF = "UPDATE clocks SET due_at = due_at + ?, next_at = next_at + ? WHERE due_at AND stage != 'missed'"


class Clock(NamedTuple):
    """One side's deadline clock, with its game's time limits. Dates are Unix times; lengths are seconds."""

    game: int
    side: str
    stage: Stage
    after: int  # an unsent or late clock waits for a report with a higher id than this to be sent
    due_at: int | None  # the date of the deadline; None until the clock starts
    next_at: int | None  # when the judge next has something to do
    reminders: int  # how many have been sent since the deadline was missed
    waits_for: Hindrance | None  # the clock stays unsent until this trouble is over
    name: str  # the game's name
    deadline: int  # the time allowed for a turn
    grace: int
    away_until: int  # the side's time is not counted before this date, as during a vacation
    time_left: int  # what the side had left when its clock was last stopped in this turn

    def due_if_sent(self, now: float) -> int:
        """Return the date of the deadline, or the date that it would get if the report were sent now."""
        return self.due_at or round(max(now, self.away_until)) + max(self.deadline, self.time_left)

    def running_until(self, due_at: int) -> Self:
        """Return a copy of the clock that runs until `due_at`, with a reminder set for shortly before."""
        warning = min(self.deadline // 3, DAY)
        return self._replace(stage="running", due_at=due_at, next_at=due_at - warning, reminders=0)

    def save(self, db: Database) -> None:
        db.execute("INSERT OR REPLACE INTO clocks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", self[:8])


def clocks_of(db: Database, game: int) -> dict[str, Clock]:
    """Return a game's clocks, by side."""
    return {row[1]: Clock(*row) for row in db.execute(f"{_SELECT} WHERE game = ?", (game,))}


def due_clocks(db: Database, as_of: float) -> list[Clock]:
    """Return the clocks that need the judge to act by the time `as_of`, earliest first.

    Forum players' clocks are left out: orders may be waiting in a post that the judge has not seen.
    """
    found = f"{_SELECT} WHERE next_at <= ? AND kind = 'mail' ORDER BY next_at"
    return [Clock(*row) for row in db.execute(found, (as_of,))]


def due_forum_clocks(db: Database, game: int, as_of: float) -> list[Clock]:
    """Return the due clocks of the forum players in a game whose posts have been read up to `as_of`."""
    found = f"{_SELECT} WHERE game = ? AND next_at <= ? AND kind = 'forum' ORDER BY next_at"
    return [Clock(*row) for row in db.execute(found, (game, as_of))]


def earliest_deadline(db: Database) -> int | None:
    """Return the earliest deadline of any running clock in the home, or None if no clock is running."""
    due: int | None = db.execute("SELECT min(due_at) FROM clocks WHERE stage != 'missed'").fetchone()[0]
    return due


def give_clocks(db: Database, game: int, played: str | None) -> None:
    """Give a clock to each awaited person who has none, and remove the clocks of the other sides.

    `played` is the side that has just played, if any. If it is still awaited, its clock starts afresh.
    """
    awaited = {side for (side,) in db.execute("SELECT side FROM players WHERE game = ? AND awaited", (game,))}
    for side, clock in clocks_of(db, game).items():
        if side == played or side not in awaited:
            _remove(db, clock)
            if side in awaited:  # it has paused in mid-turn
                keep_last_date(db, game, side)
    if played and played not in awaited:
        db.execute(f"UPDATE players SET time_left = 0 {_SEAT}", (game, played))
    db.execute(
        "INSERT OR IGNORE INTO clocks (game, side, stage, after) SELECT game, side, 'unsent', ? "
        "FROM players JOIN games ON id = game WHERE game = ? AND awaited AND kind != 'bot' AND deadline",
        (outbox.newest(db), game),
    )


def stop(db: Database, clock: Clock, now: float) -> None:
    """Remove a clock. The side's next clock gets the time that was left, if that is over a full turn's."""
    _remove(db, clock)
    left = max(clock.due_if_sent(now) - round(now), 0)
    db.execute(f"UPDATE players SET time_left = ?, away_until = 0 {_SEAT}", (left, clock.game, clock.side))


def keep_last_date(db: Database, game: int, side: str) -> None:
    """Make sure that the side's next clock does not run out before the date that its last one had."""
    start = "last_due - (SELECT coalesce(deadline, 0) FROM games WHERE id = game)"
    db.execute(f"UPDATE players SET away_until = max(away_until, {start}) {_SEAT}", (game, side))


def _remove(db: Database, clock: Clock) -> None:
    db.execute(f"DELETE FROM clocks {_SEAT}", clock[:2])
    if clock.due_at:
        db.execute(f"UPDATE players SET last_due = ?, time_left = 0 {_SEAT}", (clock.due_at, *clock[:2]))


def add_time(db: Database, game: int, side: str, seconds: int, now: float) -> None:
    """Give a side's clock more time. If it has no clock, its next one counts from the end of that time."""
    if not (clock := clocks_of(db, game).get(side)):
        away = f"UPDATE players SET away_until = max(away_until, ?) + ? {_SEAT}"
        db.execute(away, (round(now), seconds, game, side))
    elif clock.due_at:
        clock.running_until(max(clock.due_at, round(now)) + seconds).save(db)
    else:
        left = max(clock.deadline, clock.time_left) + seconds
        db.execute(f"UPDATE players SET time_left = ? {_SEAT}", (left, game, side))


def stop_for_trouble(db: Database, game: int, side: str, hindrance: Hindrance, now: float) -> bool:
    """Stop the side's clock, because of trouble with mail, until `end_wait` is called.

    Return False if the side has no clock, or has missed its deadline already.
    """
    clock = clocks_of(db, game).get(side)
    if not clock or clock.stage == "missed":
        return False
    stop(db, clock, now)
    hindrance = "mail" if clock.waits_for == "mail" else hindrance  # "mail" is harder to end, so it is kept
    clock._replace(stage="unsent", due_at=None, next_at=None, waits_for=hindrance).save(db)
    return True


def end_wait(db: Database, game: int, side: str, only: Hindrance | None = None) -> Hindrance | None:
    """End the wait that `stop_for_trouble` began, and return its cause, or None if no wait was ended.

    With `only`, a wait for any other cause goes on. The clock starts again when the side is next sent a
    report.
    """
    clock = clocks_of(db, game).get(side)
    if not clock or not clock.waits_for or only not in (None, clock.waits_for):
        return None
    clock._replace(waits_for=None, after=outbox.newest(db)).save(db)
    return clock.waits_for


def put_off_all(db: Database, seconds: int, since: float) -> bool:
    """Postpone every running deadline, and each vacation that lasts beyond `since`, by `seconds`.

    This gives back time that was lost through no player's fault. Return False if no clock is affected.
    """
    db.execute("UPDATE players SET away_until = away_until + ? WHERE away_until > ?", (seconds, since))
    return bool(db.execute(_PUT_OFF, (seconds, seconds)).rowcount)


def put_off_forum_clocks(db: Database, game: int, seconds: int) -> bool:
    """Postpone the running deadlines of a game's forum players. Return False if there are none."""
    theirs = "(game, side) IN (SELECT game, side FROM players WHERE game = ? AND kind = 'forum')"
    return bool(db.execute(f"{_PUT_OFF} AND {theirs}", (seconds, seconds, game)).rowcount)


def report_sent(db: Database, game: int, side: str, report: int, now: float, retried: bool) -> None:
    """Start a side's deadline, or its grace, if the report that has just been sent announces it.

    `report` is the report's id in the queue, and `retried` is whether an earlier try to send it failed.
    """
    clock = clocks_of(db, game).get(side)
    if clock and clock.waits_for == "bounce" and retried:  # the server has taken what it refused before
        clock = clock._replace(waits_for=None)
    if not clock or report <= clock.after or clock.waits_for:
        return
    if clock.stage == "unsent":
        clock.running_until(clock.due_if_sent(now)).save(db)
    elif clock.stage == "late" and clock.next_at is None:
        clock._replace(next_at=round(now) + clock.grace).save(db)


def extend_after_late_refusal(db: Database, game: int, side: str, arrived: float, now: float) -> None:
    """Extend a side's clock if its mail came in time but the refusal went out late.

    The player gets as long as the delay to mend the orders, up to a turn's time or a day.
    """
    clock = clocks_of(db, game).get(side)
    if not clock or clock.due_at is None or clock.next_at is None or now - arrived < _PROMPT:
        return
    until = round(now + min(now - arrived, clock.deadline, DAY))
    if clock.stage == "late" and arrived <= clock.next_at < until:
        clock._replace(next_at=until).save(db)
    elif clock.stage in ("running", "reminded") and arrived <= clock.due_at < until:
        clock.running_until(until).save(db)
