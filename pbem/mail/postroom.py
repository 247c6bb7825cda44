"""Everything between a mail's raw bytes and the queued replies. It opens no connection to a mail server."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple

from pbem.errors import InputError
from pbem.game.loading.map_folders import map_folders
from pbem.judge.judge import Judge
from pbem.judge.play.thinking import Thinker
from pbem.judge.upkeep import lost_time
from pbem.judge.upkeep.host_alerts import describe_error, safe_for_log, tell_host
from pbem.judge.upkeep.timekeeper import Timekeeper, serving_transaction
from pbem.mail.handling import bounces, replies
from pbem.mail.handling.routing import Handled, Router
from pbem.mail.reading.dkim import Lookup, Signature, check_signature, require_dkimpy
from pbem.mail.reading.envelope import Envelope
from pbem.mail.sending import from_queue
from pbem.mail.sending.from_queue import Letter
from pbem.mail.transport.interfaces import Blame
from pbem.settings import Settings
from pbem.store import inbox
from pbem.store.database import Database, DatabaseError
from pbem.store.delivery import mark_failed, mark_sent, waiting
from pbem.store.home import HomeError
from pbem.times import DAY

_HOLD, _RETRY = 3 * DAY, 300  # seconds to keep, and between tries at, a mail whose DKIM key is unavailable
_UNSIGNED = (
    "A mail from your address was not played, and changed nothing: this judge takes only mail that your "
    "domain has signed in full (DKIM), and it could not find that signature good. Send it again through your "
    'provider, and not through a list. The command "status" tells which turn is expected.'
)
_FORGED = (
    "A mail with your address in its From line was not played, and changed nothing: the judge's mail server "
    "found that your domain does not vouch for it (dmarc=fail). If you wrote it, send it again through your "
    "own provider, and not through a list or a forwarder."
)
_HELD = (
    "Your mail has arrived, but its signature cannot be checked until your domain's DNS answers. The judge "
    "keeps it and will try for three days; no deadline runs out meanwhile."
)


class MailOutcome(NamedTuple):
    """What became of a mail that was given to `Postroom.take`."""

    summary: str  # for the log, so it holds no reply code
    related: bool = True  # False if the mail was not for the judge


class Postroom:
    """The judge's handler of mail: it plays and answers what comes in, and writes the letters that go out.

    Only trouble with the home raises, as an `InputError`. One bad mail or game never stops the others.
    """

    def __init__(
        self,
        judge: Judge,
        settings: Settings,
        clock: Callable[[], float] = time.time,
        dnsfunc: Lookup | None = None,
    ) -> None:
        if settings.dkim:
            require_dkimpy()
        self._judge, self._settings, self._clock, self._dnsfunc = judge, settings, clock, dnsfunc
        self._maps = map_folders(judge.home.folder)
        self.timekeeper = Timekeeper(judge, settings, clock)

    def concerns(self, raw: bytes) -> bool:
        """Return whether a mail is for the judge at all. Changes nothing."""
        return self._related(raw) is not None

    def take(self, raw: bytes, arrived: float | None = None) -> MailOutcome:
        """Handle one incoming mail, and then let the computer play if that makes it the computer's turn.

        The mail is recorded, played and answered in one transaction, and only once however often it arrives.
        """
        now = self._clock()
        arrived = now if arrived is None else min(arrived, now)
        if not (envelope := self._related(raw)):
            return MailOutcome("not for the judge", related=False)
        checked = self._settings.dkim and not envelope.is_automatic
        signature: Signature | Literal["forged"] = "forged"
        if envelope.is_bounce or not envelope.is_forged:
            signature = check_signature(raw, envelope.sender, arrived, self._dnsfunc) if checked else "good"
        thinker = Thinker()

        def sort(db: Database, router: Router) -> Handled:
            return self._sort(db, router, raw, signature, arrived, thinker)

        try:
            handled = thinker.run(lambda: self._take(envelope, arrived, sort))
        except HomeError:
            raise
        except Exception as error:
            fault = error
            handled = self._take(envelope, arrived, lambda db, mail: self._poisonous(db, mail, fault))
        if handled.game:
            try:
                self.timekeeper.play_bots(handled.game)
            except HomeError:  # The mail is taken, and `tick` will play the turn.
                return MailOutcome(f"{handled.summary}; the computer has not played yet")
        return MailOutcome(handled.summary)

    def tick(self, fetched_at: float | None) -> list[str]:
        """Do the timed work: announced sheets, held mail, deadlines and the computer's turns.

        Deadlines are run up to `fetched_at`, the start of a complete fetch, or not at all if it is None.
        Return lines for the log.
        """
        log = self.timekeeper.play_announced() + self._retry_held()
        if fetched_at is not None:
            log += self.timekeeper.run_deadlines(fetched_at)
        return log + self.timekeeper.play_all_bots()

    def due(self, everything: bool = False) -> Iterator[Letter]:
        """Yield the queued mail that is due, oldest first, writing each letter only when it is asked for.

        With `everything`, include the mail whose next try is not due yet.
        """
        with self._transaction() as db:
            ids = waiting(db, None if everything else self._clock())
        for id in ids:
            now = self._clock()
            try:
                with self._transaction() as db:
                    parts = from_queue.letter_parts(db, self._judge.games, id, self._settings, now)
                letter = parts and parts.letter(self._settings.address, now)
            except HomeError:
                raise
            except Exception as error:
                why = f"A mail could not be written: {describe_error(error)}"
                with self._transaction(write=True) as db:
                    mark_failed(db, id, why, False, now)
                    tell_host(db, self._settings, "a mail is stuck", f"{why} See pbem status.", now)
                continue
            if letter:
                yield letter

    def sent(self, letter: Letter) -> None:
        """Record that a letter has been sent."""
        with self._transaction(write=True) as db:
            mark_sent(db, letter.id, self._clock())

    def failed(self, letter: Letter, reason: str, blame: Blame) -> None:
        """Record that a letter was not sent, and tell the host if the address or the server is to blame."""
        now, reason = self._clock(), safe_for_log(reason)
        with self._transaction(write=True) as db:
            mark_failed(db, letter.id, reason, blame == "recipient", now)
            if blame == "recipient":
                bounces.note_bounce(db, self._settings, letter.recipient, reason, now)
            elif blame == "server":
                text = (
                    f"The SMTP server refuses a mail to {letter.recipient}: {reason.rstrip('.')}. It does "
                    "not say that the address is wrong, so look to the judge's own account first. Every "
                    "letter is kept and tried again."
                )
                tell_host(db, self._settings, "the server refuses mail", text, now)

    def note_time(self, steady: float) -> list[str]:
        """Give the players any time that the system clock has skipped. `steady` is `time.monotonic()`."""
        with self._transaction(write=True) as db:
            return lost_time.note_clock(db, self._settings, self._clock(), steady)

    def note_mailbox(self, missing: str | None) -> list[str]:
        """Record whether the mailbox is there. `missing` says why it is not, or is None if it is.

        When the mailbox returns, deadlines are extended by the time that it was missing.
        """
        with self._transaction(write=True) as db:
            return lost_time.note_mailbox(db, self._settings, self._clock(), missing)

    def _transaction(self, write: bool = False) -> AbstractContextManager[Database]:
        return serving_transaction(self._judge.home, self._settings, write)

    def _related(self, raw: bytes) -> Envelope | None:
        """Return a mail's envelope if the mail is for the judge, or else None."""
        envelope = Envelope(raw)
        with self._transaction() as db:
            router = Router(db, self._judge.games, self._settings, self._maps, envelope, 0, 0)
            try:
                related = router.is_related()
            except DatabaseError:
                raise
            except Exception:  # A player's mail is still taken, so that `_poisonous` can answer it.
                related = router.seat_by_headers() is not None
        return envelope if related else None

    def _take(
        self, envelope: Envelope, arrived: float, work: Callable[[Database, Router], Handled]
    ) -> Handled:
        """Run `work` on a mail in a writing transaction, unless the mail has been handled before."""
        with self._transaction(write=True) as db:
            if inbox.was_taken(db, envelope.digest):
                inbox.release(db, envelope.digest)
                return Handled("taken before, so nothing is done")
            return work(
                db,
                Router(db, self._judge.games, self._settings, self._maps, envelope, arrived, self._clock()),
            )

    def _sort(
        self,
        db: Database,
        router: Router,
        raw: bytes,
        signature: Signature | Literal["forged"],
        arrived: float,
        thinker: Thinker,
    ) -> Handled:
        """Handle a mail, hold it until its DKIM key can be fetched, or refuse it, as `signature` decides."""
        digest, now = router.envelope.digest, self._clock()
        if signature == "good":
            return _recorded(db, digest, router.handle(thinker), now)
        if signature == "unknown" and now < arrived + _HOLD:
            if not inbox.hold_longer(db, digest, now + _RETRY):
                game = router.mail.named[0].game if router.mail.proven else None
                inbox.hold(db, digest, raw, arrived, game, now + _RETRY)
                router.tell_sender("held", _HELD)
                text = (
                    f"A mail from {router.envelope.sender} waits for its DKIM key, and so does its deadline."
                )
                tell_host(db, self._settings, "a mail is held", text, now)
            return Handled("held until its DKIM key can be fetched")
        # Recorded under another digest, so that a well signed copy of the same mail can still be played.
        inbox.release(db, digest)
        why, words = (
            ("it fails DMARC", _FORGED) if signature == "forged" else ("no good DKIM signature", _UNSIGNED)
        )
        if not inbox.was_taken(db, f"{digest} unsigned"):
            router.tell_sender("not played", words)
            router.turn_away(why)
        return _recorded(db, f"{digest} unsigned", Handled(f"not played: {why}"), now)

    def _poisonous(self, db: Database, router: Router, error: Exception) -> Handled:
        """Record a mail whose handling raised an exception, and tell its sender and the host."""
        now, why = self._clock(), describe_error(error)
        advice = why if isinstance(error, InputError) else "Try again in plain text, or tell the host."
        router.tell_sender("not played", f"{replies.FAULT} {advice}")
        text = f"A mail from {router.envelope.sender} was not played: {why}"
        tell_host(db, self._settings, "a mail could not be handled", text, now)
        if not router.envelope.is_by_program:
            router.note_fault("the judge failed on it")
        return _recorded(db, router.envelope.digest, Handled(f"poisonous, not played: {why}"), now)

    def _retry_held(self) -> list[str]:
        with self._transaction() as db:
            held = inbox.held_mail_due(db, self._clock())
        log = []
        for digest, raw, arrived in held:
            log.append(f"A held mail: {(outcome := self.take(raw, arrived)).summary}")
            if not outcome.related:
                with self._transaction(write=True) as db:
                    inbox.release(db, digest)
        return log


def _recorded(db: Database, digest: str, handled: Handled, now: float) -> Handled:
    """Record that a mail has been handled, and return `handled` unchanged."""
    inbox.mark_taken(db, digest, handled.summary, now)
    return handled
