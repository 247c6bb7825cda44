"""What the judge does as a deadline nears and passes: remind, give grace, then follow the game's policy."""

from pbem.judge.games.game import Game
from pbem.judge.play.acceptance import accept
from pbem.judge.play.acts import reader_of, record_act, resend
from pbem.judge.play.beacon_notices import announce
from pbem.judge.play.computer import computer_sheet
from pbem.judge.play.resolve import as_stored, resolve
from pbem.judge.play.thinking import Thinker
from pbem.judge.policy.act_rules import act_in_words
from pbem.orders.model import Sheet
from pbem.orders.sheet import read_sheet
from pbem.rules.turn.victory import sides_in_play
from pbem.store import outbox
from pbem.store.clocks import Clock
from pbem.store.database import Database
from pbem.store.ledger import Ledger
from pbem.times import DAY
from pbem.trust.records import Act, ActRecord, Policy

_LATE_REMINDERS = 3  # after a missed deadline, if the game waits
_ABANDONED = 3  # turns in a row that every player has missed, after which the judge stops playing for them


def act_on_clock(db: Database, game: Game, clock: Clock, as_of: float, now: float, thinker: Thinker) -> str:
    """Take the next step for a clock that is due: remind, begin the grace, or treat the deadline as missed.

    Returns a line for the log. `as_of` is the time up to which all orders have been taken.
    """
    due_at = clock.due_if_sent(now)
    if clock.stage == "missed":
        more = clock.reminders + 1 < _LATE_REMINDERS
        step = clock._replace(reminders=clock.reminders + 1, next_at=_again(clock, now) if more else None)
        return _warn(db, game, step, "reminder", now)
    if as_of < due_at:
        return _warn(db, game, clock._replace(stage="reminded", next_at=due_at), "reminder", now)
    if clock.grace and clock.stage != "late":
        step = clock._replace(stage="late", after=outbox.newest(db), next_at=None)
        return _warn(db, game, step, "overdue", now)
    return _miss(db, game, clock, now, thinker)


def _again(clock: Clock, now: float) -> int:
    """Return the time of the next reminder after a missed deadline."""
    return round(now) + max(clock.deadline, DAY)


def _warn(db: Database, game: Game, clock: Clock, act: Act, now: float) -> str:
    """Record a reminder or the start of the grace, and send the side its report again."""
    record_act(Ledger(db, game.id, game.name), game, ActRecord(act, clock.side, round(now), due=clock.due_at))
    clock.save(db)
    resend(db, game, reader_of(game, clock.side), "reminder" if act == "reminder" else "reminder, overdue")
    return f"{act} for {clock.side}"


def _miss(db: Database, game: Game, clock: Clock, now: float, thinker: Thinker) -> str:
    """Record a missed deadline, and follow the game's policy for it."""
    side, ledger = clock.side, Ledger(db, game.id, game.name)
    then, sheet = _stand_in(game, side, thinker)
    if clock.stage == "late" and not game.act_rules.is_in_grace(side):
        _repeat_overdue(db, ledger, game, side)
    record_act(ledger, game, act := ActRecord("missed", side, round(now), due=clock.due_at, then=then))
    ledger.replace_code(side, "missed")
    done = f"{side} missed the deadline: {then}"
    if sheet and game.notice_time:
        announce(db, ledger, game, side, as_stored(sheet).text, now, because=act_in_words(act))
        return done
    if sheet:
        resolve(ledger, game, side, sheet, by="forfeit" if then == "forfeit" else "deadline")
    else:
        clock._replace(stage="missed", next_at=_again(clock, now)).save(db)
    ledger.queue_reports({})
    resend(db, game, reader_of(game, side), "deadline missed")
    return done


def _repeat_overdue(db: Database, ledger: Ledger, game: Game, side: str) -> None:
    """Record again when the side's grace began.

    To a verifier any sheet ends the grace, but one that was paused at the table restarts no deadline.
    """
    acts = (entry.record for entry in reversed(game.entries) if isinstance(entry.record, ActRecord))
    record_act(ledger, game, next(act for act in acts if (act.act, act.side) == ("overdue", side)))
    game.refresh(db)


def _stand_in(game: Game, side: str, thinker: Thinker) -> tuple[Policy, Sheet | None]:
    """Return the policy that can be followed for an absent side, and the sheet to play for it, if any."""
    policy = game.act_rules.terms.policy if game.act_rules.terms else "wait"
    people = [name for name in sides_in_play(game.state) if game.players[name].kind != "bot"]
    if policy == "wait" or all(game.act_rules.missed_in_a_row(name) >= _ABANDONED for name in people):
        return "wait", None
    # An empty set-up is never what an absent player wants, even where the rules would take it.
    if policy == "forfeit" or (policy == "pass" and game.state.turn):
        sheet = read_sheet("pass" if policy == "pass" else f"resign {game.name}")
        if accept(game, side, sheet).check.accepted:
            return policy, sheet
    if policy != "forfeit":
        sheet = thinker.thought(computer_sheet, game, side)
        if accept(game, side, sheet).check.accepted:
            return "bot", sheet
    return "wait", None
