"""Each awaited side's clock. They are rows with an index, so finding the due ones opens no game.

Nothing here takes time from a player: a clock that is stopped starts again with at least what it had left.
"""

from typing import Literal, NamedTuple, Self, TypeAlias

from pbem.store import outbox
from pbem.store.database import Database
from pbem.times import DAY

Stage: TypeAlias = Literal["unsent", "running", "reminded", "late", "missed"]
Hindrance: TypeAlias = Literal["bounce", "mail"]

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


class Clock(NamedTuple):
    game: int
    side: str
    stage: Stage
    after: int  # an unsent or late clock waits for a report with a higher id than this to be sent
    due_at: int | None
    next_at: int | None  # when the judge next has something to do
    reminders: int  # since the deadline was missed
    waits_for: Hindrance | None  # until that is over, it stays unsent
    name: str
    deadline: int
    grace: int
    away_until: int
    time_left: int  # when the side's clock was last stopped in this turn

    def due_if_sent(self, now: float) -> int:
        return self.due_at or round(max(now, self.away_until)) + max(self.deadline, self.time_left)

    def running_until(self, due_at: int) -> Self:
        warning = min(self.deadline // 3, DAY)
        return self._replace(stage="running", due_at=due_at, next_at=due_at - warning, reminders=0)

    def save(self, db: Database) -> None:
        db.execute("INSERT OR REPLACE INTO clocks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", self[:8])


def clocks_of(db: Database, game: int) -> dict[str, Clock]:
    return {row[1]: Clock(*row) for row in db.execute(f"{_SELECT} WHERE game = ?", (game,))}


def ringing(db: Database, as_of: float) -> list[Clock]:
    """Not a forum player's: orders may be waiting in a post that only the moderator can see."""
    found = f"{_SELECT} WHERE next_at <= ? AND kind = 'mail' ORDER BY next_at"
    return [Clock(*row) for row in db.execute(found, (as_of,))]


def earliest_deadline(db: Database) -> int | None:
    """Of the clocks that are running."""
    due: int | None = db.execute("SELECT min(due_at) FROM clocks WHERE stage != 'missed'").fetchone()[0]
    return due


def give_clocks(db: Database, game: int, played: str | None) -> None:
    """Each awaited person gets a clock, or keeps the one that runs. The side that `played` starts afresh."""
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
    """The side's next clock will have the time that this one has left, if that is more than a deadline."""
    _remove(db, clock)
    left = max(clock.due_if_sent(now) - round(now), 0)
    db.execute(f"UPDATE players SET time_left = ?, away_until = 0 {_SEAT}", (left, clock.game, clock.side))


def keep_last_date(db: Database, game: int, side: str) -> None:
    """The side's next clock will not run out before the date that its last one had."""
    start = "last_due - (SELECT coalesce(deadline, 0) FROM games WHERE id = game)"
    db.execute(f"UPDATE players SET away_until = max(away_until, {start}) {_SEAT}", (game, side))


def _remove(db: Database, clock: Clock) -> None:
    db.execute(f"DELETE FROM clocks {_SEAT}", clock[:2])
    if clock.due_at:
        db.execute(f"UPDATE players SET last_due = ?, time_left = 0 {_SEAT}", (clock.due_at, *clock[:2]))


def add_time(db: Database, game: int, side: str, seconds: int, now: float) -> None:
    """A clock gets that much more. If the side has none, none starts until that time is over."""
    if not (clock := clocks_of(db, game).get(side)):
        away = f"UPDATE players SET away_until = max(away_until, ?) + ? {_SEAT}"
        db.execute(away, (round(now), seconds, game, side))
    elif clock.due_at:
        clock.running_until(max(clock.due_at, round(now)) + seconds).save(db)
    else:
        left = max(clock.deadline, clock.time_left) + seconds
        db.execute(f"UPDATE players SET time_left = ? {_SEAT}", (left, game, side))


def wait(db: Database, game: int, side: str, hindrance: Hindrance, now: float) -> bool:
    """Stop the side's clock until `end_wait`. False if it has none, or has missed its deadline already."""
    clock = clocks_of(db, game).get(side)
    if not clock or clock.stage == "missed":
        return False
    stop(db, clock, now)
    hindrance = "mail" if clock.waits_for == "mail" else hindrance  # which less can end
    clock._replace(stage="unsent", due_at=None, next_at=None, waits_for=hindrance).save(db)
    return True


def end_wait(db: Database, game: int, side: str, only: Hindrance | None = None) -> Hindrance | None:
    """What the clock waited for, if anything. It starts again when the side is next sent a report."""
    clock = clocks_of(db, game).get(side)
    if not clock or not clock.waits_for or only not in (None, clock.waits_for):
        return None
    clock._replace(waits_for=None, after=outbox.newest(db)).save(db)
    return clock.waits_for


def put_off_all(db: Database, seconds: int, since: float) -> bool:
    """That much time has passed since then through no player's fault. False if no clock is affected."""
    db.execute("UPDATE players SET away_until = away_until + ? WHERE away_until > ?", (seconds, since))
    moved = "UPDATE clocks SET due_at = due_at + ?, next_at = next_at + ? WHERE due_at AND stage != 'missed'"
    return bool(db.execute(moved, (seconds, seconds)).rowcount)


def report_sent(db: Database, game: int, side: str, report: int, now: float, retried: bool) -> None:
    """A deadline, and then its grace, each run from the sending of the report that announces them."""
    clock = clocks_of(db, game).get(side)
    if clock and clock.waits_for == "bounce" and retried:  # the server has taken what it refused before
        clock = clock._replace(waits_for=None)
    if not clock or report <= clock.after or clock.waits_for:
        return
    if clock.stage == "unsent":
        clock.running_until(clock.due_if_sent(now)).save(db)
    elif clock.stage == "late" and clock.next_at is None:
        clock._replace(next_at=round(now) + clock.grace).save(db)


def make_up(db: Database, game: int, side: str, arrived: float, now: float) -> None:
    """A mail that came in time was answered late, so its sender gets some time to put it right."""
    clock = clocks_of(db, game).get(side)
    if not clock or clock.due_at is None or clock.next_at is None or now - arrived < _PROMPT:
        return
    until = round(now + min(now - arrived, clock.deadline, DAY))
    if clock.stage == "late" and arrived <= clock.next_at < until:
        clock._replace(next_at=until).save(db)
    elif clock.stage in ("running", "reminded") and arrived <= clock.due_at < until:
        clock.running_until(until).save(db)
