"""The main loop of `pbem serve`: fetch the mail, act on deadlines, and send the queued mail.

Every step commits before the next begins, so the process may be killed at any point. The worst that follows
is one letter sent again under the same Message-ID.
"""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import date, timedelta
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from pbem.credentials import plain_line
from pbem.errors import InputError
from pbem.judge.judge import Judge
from pbem.judge.upkeep.timekeeper import serving_transaction
from pbem.mail.postroom import Postroom
from pbem.mail.sending.from_queue import Letter
from pbem.mail.transport.interfaces import MailboxMissing, Outlet, TransportError, Undelivered
from pbem.mail.transport.routes import open_routes
from pbem.mail.transport.saved_state import SavedState
from pbem.service.running import Backoff
from pbem.settings import Settings
from pbem.store.games import first_entry_time
from pbem.store.locks import lock
from pbem.store.signing_key import signer_of
from pbem.text import counted

if TYPE_CHECKING:
    from pbem.service.forums import ForumJob

_BEAT = 0.5  # seconds between looks at the queue, to which other processes add
_RENEWAL = 540  # seconds; servers and routers drop an IMAP IDLE that lasts much longer
_SECOND_LOOK = 3  # seconds until the fetch after one that took mail, as more may have come before IDLE began
_LONGEST_BACKOFF = 300
_LOOK_BACK = timedelta(days=7)

Log = Callable[[str, bool], None]
"""A function that logs a line. Its second argument is whether the line reports trouble."""


class Service:
    """A running judge, which carries mail between the mail servers and the `Postroom`."""

    def __init__(self, judge: Judge, settings: Settings, log: Log) -> None:
        self._home, self._settings, self._write = judge.home, settings, log
        self._postroom = Postroom(judge, settings, time.time)
        self._memory = SavedState(judge.home.folder)
        self._inbox, self._outlet = open_routes(settings, self._memory, self._since)
        self._stopping = False
        self._delivered: set[int] = set()  # letters that the server accepted, not yet recorded in the home
        self._line = ThreadPoolExecutor(1)  # SMTP gets a thread, so a silent server holds up nothing else
        self._meanwhile: Callable[[], None] = lambda: None  # what to do while sending has to wait
        self._fetching, self._next_look = Backoff(_LONGEST_BACKOFF), 0.0
        self.taken = self.sent = self.unsent = 0
        self._forums_stop = Event()
        self._forums: list[ForumJob] = []
        if settings.discourse or settings.discord:
            from pbem.service.forums import forum_jobs

            self._forums = forum_jobs(judge.home.folder, settings, log, self._forums_stop)
        with serving_transaction(self._home, settings) as db:
            signer_of(db)

    def stop(self) -> None:
        """Ask the service to stop once it has finished the mail in hand. Safe in a signal handler."""
        self._stopping = True
        self._forums_stop.set()

    def once(self) -> bool:
        """Fetch the mail once, make one round of the forums, and try to send every queued letter.

        Return False if a server, a letter, a post or the beacon failed, or if the service was stopped.
        """
        try:
            went_well = [
                self._try(self._receive, "Mail for the judge stays in the mailbox, and no deadline expires."),
                *(job.once() for job in self._forums),
                self._try(lambda: self._send(everything=True), "The mail is kept in the queue."),
            ]
        finally:
            self._close()
        if not self._outlet and (waiting := sum(1 for _ in self._postroom.due(everything=True))):
            self._log(f"With no [smtp] in judge.toml, the queue keeps its {counted(waiting, 'mail')}.")
        return all(went_well) and not (self.unsent or self._stopping or self._postroom.timekeeper.beacon_down)

    def _try(self, step: Callable[[], None], kept: str) -> bool:
        try:
            step()
        except TransportError as trouble:
            self._log(f"{trouble} {kept}", trouble=True)
            return False
        return True

    def run(self) -> None:
        """Fetch and send until `stop` is called. Whatever fails is tried again, less and less often."""
        sending, self._meanwhile = Backoff(_LONGEST_BACKOFF), self._fetch_meanwhile
        for job in self._forums:
            job.thread.start()
        try:
            while not self._stopping:
                self._look()
                if not sending.waiting:
                    self._attempt(self._send, sending, "Sending")
                self._listen(_BEAT)
        finally:
            self._forums_stop.set()
            for job in self._forums:
                job.thread.join()
            self._close()

    def _look(self) -> None:
        """Fetch the mail, if a fetch is due."""
        if time.monotonic() >= self._next_look and not self._fetching.waiting:
            before = self.taken
            fetched = self._attempt(self._receive, self._fetching, "Fetching")
            pause = min(self._settings.poll_seconds, _SECOND_LOOK if self.taken > before else _RENEWAL)
            self._next_look = time.monotonic() + pause if fetched else 0

    def _listen(self, seconds: float) -> None:
        """Wait up to `seconds` for a sign of new mail, which makes a fetch due at once."""
        if not self._inbox or self._fetching.waiting:
            time.sleep(seconds)
        elif self._inbox.wait(seconds):
            self._next_look = 0

    def _fetch_meanwhile(self) -> None:
        self._listen(0)
        self._look()

    def _attempt(self, step: Callable[[], None], backoff: Backoff, what: str) -> bool:
        """Run a step and return whether it worked. A failure is logged, and lengthens the backoff."""
        try:
            step()
        except Exception as error:
            backoff.fail()
            why = (
                error
                if isinstance(error, TransportError | InputError)
                else f"A fault in pbem itself: {error!r}."
            )
            again = counted(backoff.delay, "second")
            self._log(f"{why} No mail is lost. {what} resumes in {again}.", trouble=True)
            return False
        if backoff.delay and not self._stopping:
            self._log(f"{what} has resumed.")
        backoff.delay = 0
        return True

    def _receive(self) -> None:
        """Fetch the mail and then do the timed work. Deadlines expire only after a complete fetch."""
        with lock(self._home.folder, "serve", lambda: self._stopping) as held:
            if not held or self._stopping:
                return
            self._log_all(self._postroom.note_time(time.monotonic()), trouble=True)
            began = time.time()
            try:
                self._fetch()
            except TransportError as trouble:
                if isinstance(trouble, MailboxMissing):
                    self._postroom.note_mailbox(plain_line(str(trouble)))
                self._log_all(self._postroom.tick(None))
                raise
            if not self._stopping:  # stopping may have left a player's orders unread
                self._log_all(self._postroom.note_mailbox(None) + self._postroom.tick(began))

    def _fetch(self) -> None:
        if not self._inbox:
            return
        unrelated = 0
        for arrival in self._inbox.arrivals():
            if related := self._postroom.concerns(arrival.raw):
                outcome = self._postroom.take(arrival.raw, arrival.at)
                self._log(f"Took {arrival.name}: {outcome.summary}")
                self.taken += 1
            unrelated += not related
            self._inbox.done(arrival, related)
            if self._stopping:
                break
        if unrelated:
            self._log(f"Left alone {counted(unrelated, 'mail')}, as not meant for the judge.")

    def _send(self, everything: bool = False) -> None:
        if self._outlet:
            with lock(self._home.folder, "send", self._give_up_waiting) as held:
                if held:
                    self._send_queue(self._outlet, everything)

    def _give_up_waiting(self) -> bool:
        """Keep fetching while another process holds the lock on sending, and return whether to give up.

        The other process may be waiting for a silent server.
        """
        self._meanwhile()
        return self._stopping

    def _on_the_line(self, talk: Callable[[], None]) -> None:
        """Run a call to the SMTP server on the sending thread, and keep fetching until it returns."""
        talking = self._line.submit(talk)
        while not wait([talking], _BEAT).done:
            self._meanwhile()
        talking.result()

    def _send_queue(self, outlet: Outlet, everything: bool) -> None:
        tried: set[int] = set()
        try:
            more = True
            while more:  # A refusal queues a letter to the host.
                more = False
                for letter in self._postroom.due(everything):
                    if self._stopping:
                        return
                    if letter.id not in tried:
                        tried.add(letter.id)
                        more |= not self._post(outlet, letter)
        finally:
            self._on_the_line(outlet.close)

    def _post(self, outlet: Outlet, letter: Letter) -> bool:
        """Send one letter, record the outcome, and return whether the server accepted it."""
        try:
            if letter.id not in self._delivered:
                self._on_the_line(partial(outlet.send, letter.id, letter.recipient, letter.data))
        except Undelivered as refusal:
            self._postroom.failed(letter, str(refusal), refusal.blame)
            fate = "Refused" if refusal.blame == "recipient" else "Kept in the queue for another try"
            self._log(f"{fate}: {_described(letter)}. {refusal}", trouble=True)
            self.unsent += 1
            return False
        self._delivered.add(letter.id)
        self._postroom.sent(letter)
        self._delivered.remove(letter.id)
        self._log(f"Sent: {_described(letter)}.")
        self.sent += 1
        return True

    def _since(self) -> date:
        """Return the date from which to read a new mailbox: a week before the first fetch or first game.

        Older mail cannot be for the judge, and a mailbox may hold years of it.
        """
        if not (first_run := self._memory.recall("first fetch")):
            self._memory.remember("first fetch", first_run := str(time.time()))
        with self._home.transaction() as db:
            first_game = first_entry_time(db)
        return date.fromtimestamp(min(float(first_run), first_game or time.time())) - _LOOK_BACK

    def _close(self) -> None:
        if self._inbox:
            self._inbox.close()
        self._line.shutdown()

    def _log_all(self, lines: list[str], trouble: bool = False) -> None:
        for line in lines:
            self._log(line, trouble)

    def _log(self, line: str, trouble: bool = False) -> None:
        self._write(plain_line(line), trouble)


def _described(letter: Letter) -> str:
    summary = letter.summary.rstrip(".")
    return summary if letter.recipient in summary else f"{summary} to {letter.recipient}"
