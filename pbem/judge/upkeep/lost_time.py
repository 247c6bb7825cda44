"""Moving deadlines to make up for time that players lost to a jump of the clock or a missing mailbox."""

from pbem.judge.upkeep.host_alerts import tell_host
from pbem.settings import Settings
from pbem.store import clocks
from pbem.store.database import Database
from pbem.store.memory import recall, remember
from pbem.times import DAY, time_in_words

_DRIFT = 120  # seconds by which two clocks may come to differ between readings
_READING_EVERY = 3_600

_READING, _MISSING = "clock reading", "mailbox missing since"


def note_clock(db: Database, settings: Settings, now: float, steady: float) -> list[str]:
    """Detect a jump of the system clock, and put off the deadlines if it jumped forward.

    `steady` is the reading of a clock that nobody can set. Returns lines for the log.
    """
    then, was = map(float, (recall(db, _READING) or f"{now} {steady}").split())
    restarted = steady < was
    jump = round(now - then - (steady if restarted else steady - was))
    forward, back = jump > (_harmless_shutdown(db, now) if restarted else _DRIFT), now < then - _DRIFT
    if restarted or abs(jump) > _DRIFT or not 0 < now - then < _READING_EVERY:
        remember(db, _READING, f"{now} {steady}")
    if forward and clocks.put_off_all(db, jump, then):
        line = (
            f"The system clock has jumped forward by {time_in_words(jump)}, or the machine was asleep or "
            "off for that long. Every running deadline has been moved by as much."
        )
    elif back:
        line = f"The system clock has gone back by {time_in_words(round(then - now))}. No deadline was moved."
    else:
        return []
    tell_host(db, settings, "the clock has jumped", line, now)
    return [line]


def _harmless_shutdown(db: Database, now: float) -> int:
    """Return the longest gap, in seconds, that moves no deadline when the machine has restarted.

    Across a restart, a jump of the clock looks the same as time switched off. So a gap of under a day counts
    only if a deadline has passed.
    """
    due = clocks.earliest_deadline(db)
    return _READING_EVERY + _DRIFT if due and due <= now else DAY


def note_mailbox(db: Database, settings: Settings, now: float, missing: str | None) -> list[str]:
    """Track how long the mailbox is missing, and put off the deadlines by that long when it is back.

    `missing` says what is wrong, or is None if the mailbox is there. Returns lines for the log.
    """
    since = recall(db, _MISSING)
    if missing:
        if not since:
            remember(db, _MISSING, str(now))
        tell_host(db, settings, "the mailbox is missing", f"{missing} Every deadline waits for it.", now)
    elif since:
        remember(db, _MISSING, "")
        if (gone := round(now - float(since))) > 0 and clocks.put_off_all(db, gone, float(since)):
            return [f"The mailbox is back. Every running deadline has been moved by {time_in_words(gone)}."]
    return []
