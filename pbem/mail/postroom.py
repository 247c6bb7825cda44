"""Everything between a mail's raw bytes and the queued replies. It opens no connection to a mail server."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Literal, NamedTuple

from pbem.errors import InputError
from pbem.game.loading.map_files import map_folders
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge, waiting_bot
from pbem.judge.play import deadlines
from pbem.judge.play.beacon_relay import NoBeacon
from pbem.judge.policy.terms import DAY
from pbem.judge.upkeep import lost_time
from pbem.mail.handling import bounces, replies
from pbem.mail.handling.answer import HOUR
from pbem.mail.handling.routing import Handled, Router
from pbem.mail.reading.dkim import Lookup, Signature, check_signature, require_dkimpy
from pbem.mail.reading.envelope import Envelope
from pbem.mail.sending import dispatch
from pbem.mail.sending.dispatch import Letter
from pbem.mail.transport.interfaces import Blame
from pbem.settings import Settings
from pbem.store import clocks
from pbem.store.home import HomeError

__all__ = ["Letter", "MailOutcome", "Postroom"]

_HOLD, _RETRY = 3 * DAY, 300  # for a mail whose DKIM key cannot be fetched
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
    summary: str  # for the log: it holds no code
    related: bool = True


class Postroom:
    """Only trouble with the home raises, as an `InputError`. One bad mail or game never stops the others."""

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
        self._stuck: dict[str, float] = {}  # games whose computer player failed, and when to try again
        self.beacon_down = False  # at the last `tick`

    def concerns(self, raw: bytes) -> bool:
        """Whether the mail is for the judge at all. Changes nothing."""
        return self._related(raw) is not None

    def take(self, raw: bytes, arrived: float | None = None) -> MailOutcome:
        """The mail is remembered, played and answered in one transaction, and only once."""
        now = self._clock()
        arrived = now if arrived is None else min(arrived, now)
        if not (envelope := self._related(raw)):
            return MailOutcome("not for the judge", related=False)
        checked = self._settings.dkim and not envelope.is_automatic
        signature: Signature | Literal["forged"] = "forged"
        if envelope.is_bounce or not envelope.is_forged:
            signature = check_signature(raw, envelope.sender, arrived, self._dnsfunc) if checked else "good"
        try:
            handled = self._take(
                envelope, arrived, lambda db, mail: self._sort(db, mail, raw, signature, arrived)
            )
        except HomeError:
            raise
        except Exception as error:
            fault = error
            handled = self._take(envelope, arrived, lambda db, mail: self._poisonous(db, mail, fault))
        if handled.game:
            try:
                self._play_bots(handled.game)
            except HomeError:  # The mail is taken, and `tick` will play the turn.
                return MailOutcome(f"{handled.summary}; the computer has not played yet")
        return MailOutcome(handled.summary)

    def tick(self, fetched_at: float | None) -> list[str]:
        """Play announced sheets and the computer's, and run deadlines up to the last good fetch's start."""
        log = self._play_announced() + self._retry_held()
        with self._transaction() as db:
            ringing = [] if fetched_at is None else clocks.ringing(db, fetched_at)
        for clock in ringing:
            with self._guarded(clock.name, log):
                log += self._ring(clock, fetched_at or 0)
        with self._transaction() as db:
            bots = (
                "SELECT name FROM games WHERE id IN (SELECT game FROM players WHERE awaited AND kind = 'bot')"
            )
            names = [name for (name,) in db.execute(bots)]
        for name in names:
            if self._stuck.get(name, 0) <= self._clock():
                log += self._play_bots(name)
        return log

    def due(self, everything: bool = False) -> Iterator[Letter]:
        """The queued mail, oldest first. Each letter is written only when it is asked for."""
        with self._transaction() as db:
            waiting = dispatch.waiting(db, None if everything else self._clock())
        for id in waiting:
            now = self._clock()
            try:
                with self._transaction() as db:
                    draft = dispatch.draft(db, id, self._settings.address, now)
                letter = draft and draft.letter(self._settings.address, now)
            except HomeError:
                raise
            except Exception as error:
                why = f"A mail could not be written: {_described(error)}"
                with self._transaction(write=True) as db:
                    dispatch.mark_failed(db, id, why, False, now)
                    bounces.tell_host(db, self._settings, "a mail is stuck", f"{why} See pbem status.", now)
                continue
            if letter:
                yield letter

    def sent(self, letter: Letter) -> None:
        with self._transaction(write=True) as db:
            dispatch.mark_sent(db, letter.id, self._clock())

    def failed(self, letter: Letter, reason: str, blame: Blame) -> None:
        now, reason = self._clock(), bounces.harmless(reason)
        with self._transaction(write=True) as db:
            dispatch.mark_failed(db, letter.id, reason, blame == "recipient", now)
            if blame == "recipient":
                bounces.note_bounce(db, self._settings, letter.recipient, reason, now)
            elif blame == "server":
                text = (
                    f"The SMTP server refuses a mail to {letter.recipient}: {reason.rstrip('.')}. It does "
                    "not say that the address is wrong, so look to the judge's own account first. Every "
                    "letter is kept and tried again."
                )
                bounces.tell_host(db, self._settings, "the server refuses mail", text, now)

    def note_time(self, steady: float) -> list[str]:
        """Give the players any time that the system clock has skipped. `steady` is `time.monotonic()`."""
        with self._transaction(write=True) as db:
            return lost_time.note_clock(db, self._settings, self._clock(), steady)

    def note_mailbox(self, missing: str | None) -> list[str]:
        """`missing` says why the mailbox is not there. Deadlines get that time back when it returns."""
        with self._transaction(write=True) as db:
            return lost_time.note_mailbox(db, self._settings, self._clock(), missing)

    def _transaction(self, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        # A judge with settings may run before its first game. A mistyped home must not swallow a turn.
        home = self._judge.home
        return home.transaction(
            write=write, create=self._settings != Settings() and home.may_be_made_to_serve()
        )

    def _related(self, raw: bytes) -> Envelope | None:
        envelope = Envelope(raw)
        with self._transaction() as db:
            intake = Router(db, self._settings, self._maps, envelope, 0, 0)
            try:
                related = intake.is_related()
            except sqlite3.Error:
                raise
            except Exception:  # A player's mail is then taken, and answered as poisonous.
                related = intake.seat_by_headers() is not None
        return envelope if related else None

    def _take(
        self, envelope: Envelope, arrived: float, work: Callable[[sqlite3.Connection, Router], Handled]
    ) -> Handled:
        with self._transaction(write=True) as db:
            if db.execute("SELECT 1 FROM inbox WHERE digest = ?", (envelope.digest,)).fetchone():
                db.execute("DELETE FROM held WHERE digest = ?", (envelope.digest,))
                return Handled("taken before, so nothing is done")
            return work(db, Router(db, self._settings, self._maps, envelope, arrived, self._clock()))

    def _sort(
        self,
        db: sqlite3.Connection,
        intake: Router,
        raw: bytes,
        signature: Signature | Literal["forged"],
        arrived: float,
    ) -> Handled:
        digest, now = intake.envelope.digest, self._clock()
        if signature == "good":
            return _recorded(db, digest, intake.handle(), now)
        if signature == "unknown" and now < arrived + _HOLD:
            if not db.execute(
                "UPDATE held SET next_try = ? WHERE digest = ?", (now + _RETRY, digest)
            ).rowcount:
                game = intake.mail.named[0].game if intake.mail.proven else None
                db.execute(
                    "INSERT INTO held VALUES (?, ?, ?, ?, ?)", (digest, raw, arrived, game, now + _RETRY)
                )
                intake.tell_sender("held", _HELD)
                text = (
                    f"A mail from {intake.envelope.sender} waits for its DKIM key, and so does its deadline."
                )
                bounces.tell_host(db, self._settings, "a mail is held", text, now)
            return Handled("held until its DKIM key can be fetched")
        # Under another name, so that a well signed copy of the same mail can still be played.
        db.execute("DELETE FROM held WHERE digest = ?", (digest,))
        why, words = (
            ("it fails DMARC", _FORGED) if signature == "forged" else ("no good DKIM signature", _UNSIGNED)
        )
        if not db.execute("SELECT 1 FROM inbox WHERE digest = ?", (f"{digest} unsigned",)).fetchone():
            intake.tell_sender("not played", words)
            intake.turn_away(why)
        return _recorded(db, f"{digest} unsigned", Handled(f"not played: {why}"), now)

    def _poisonous(self, db: sqlite3.Connection, intake: Router, error: Exception) -> Handled:
        now, why = self._clock(), _described(error)
        advice = why if isinstance(error, InputError) else "Try again in plain text, or tell the host."
        intake.tell_sender("not played", f"{replies.FAULT} {advice}")
        text = f"A mail from {intake.envelope.sender} was not played: {why}"
        bounces.tell_host(db, self._settings, "a mail could not be handled", text, now)
        if not intake.envelope.is_by_program:
            intake.note_fault("the judge failed on it")
        return _recorded(db, intake.envelope.digest, Handled(f"poisonous, not played: {why}"), now)

    def _retry_held(self) -> list[str]:
        with self._transaction() as db:
            held = db.execute(
                "SELECT raw, arrived FROM held WHERE next_try <= ?", (self._clock(),)
            ).fetchall()
        log = []
        for raw, arrived in sorted(held, key=lambda row: row[1]):
            log.append(f"A held mail: {(outcome := self.take(raw, arrived)).summary}")
            if not outcome.related:
                with self._transaction(write=True) as db:
                    db.execute("DELETE FROM held WHERE raw = ?", (raw,))
        return log

    def _ring(self, clock: clocks.Clock, as_of: float) -> list[str]:
        now = self._clock()
        with self._transaction(write=True) as db:
            if (
                self._stuck.get(clock.name, 0) > now
                or clocks.clocks_of(db, clock.game).get(clock.side) != clock  # a mail has come meanwhile
                or db.execute("SELECT 1 FROM held WHERE game = ?", (clock.game,)).fetchone()
                or dispatch.owes_letter(db, clock)
            ):
                return []
            return [f"{clock.name}: {deadlines.ring(db, Game(db, clock.name), clock, min(as_of, now), now)}"]

    def _play_announced(self) -> list[str]:
        log: list[str] = []
        self.beacon_down = False
        for name in self._judge.announced():
            if self.beacon_down or self._stuck.get(name, 0) > self._clock():
                continue
            with self._guarded(name, log):
                try:
                    self._judge.play_beacon(self._judge.open(name))
                    log.append(f"{name}: played with the beacon's dice")
                except NoBeacon as why:
                    self.beacon_down = True
                    log.append(line := f"{name} waits, and nothing is lost. {_described(why)}")
                    with self._transaction(write=True) as db:
                        bounces.tell_host(db, self._settings, "the beacon is down", line, self._clock())
        return log

    def _play_bots(self, name: str) -> list[str]:
        log: list[str] = []
        with self._guarded(name, log):
            if side := waiting_bot(game := self._judge.open(name)):
                self._judge.play_bots(game)
                if waiting_bot(game):
                    raise InputError(f"The computer can take {waiting_bot(game)} no further.")
                log.append(f"{name}: the computer played {side}")
        return log

    @contextmanager
    def _guarded(self, name: str, log: list[str]) -> Iterator[None]:
        """A fault in one game is logged and told to the host, and the game rests for an hour."""
        try:
            yield
        except HomeError:
            raise
        except Exception as error:
            self._stuck[name] = self._clock() + HOUR
            log.append(line := f"{name} is stuck: {_described(error)}")
            with self._transaction(write=True) as db:
                bounces.tell_host(db, self._settings, f"{name} is stuck", line, self._clock())


def _recorded(db: sqlite3.Connection, digest: str, handled: Handled, now: float) -> Handled:
    db.execute("DELETE FROM held WHERE digest = ?", (digest,))
    db.execute("INSERT OR IGNORE INTO inbox VALUES (?, ?, ?)", (digest, round(now), handled.summary))
    return handled


def _described(error: Exception) -> str:
    return bounces.harmless(str(error) if isinstance(error, InputError) else f"{error!r}, a fault in pbem.")
