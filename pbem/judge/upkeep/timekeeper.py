"""What the judge does as time passes: play announced sheets, run deadlines, and take the computer's turns."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from threading import Lock

from pbem.errors import InputError
from pbem.judge.judge import Judge, waiting_bot
from pbem.judge.play.thinking import Thinker
from pbem.judge.upkeep.host_alerts import describe_error, tell_host
from pbem.settings import Settings
from pbem.store import clocks, delivery, inbox
from pbem.store.database import Database
from pbem.store.games import games_awaiting_bots
from pbem.store.home import Home, HomeError
from pbem.times import HOUR

_ALL_BOTS = Lock()


def serving_transaction(
    home: Home, settings: Settings, write: bool = False
) -> AbstractContextManager[Database]:
    """Open a transaction for a judge that is serving mail.

    A judge with settings may run before its first game, so the home is made if need be. Without settings the
    folder is probably mistyped, and a new home there would swallow a turn.
    """
    return home.transaction(write=write, create=settings != Settings() and home.may_be_made_to_serve())


class Timekeeper:
    """Does the work that falls due in a home's games without any mail arriving.

    Each method returns lines for the log. A fault in one game never stops the others.
    """

    def __init__(self, judge: Judge, settings: Settings, clock: Callable[[], float]) -> None:
        self._judge, self._settings, self._clock = judge, settings, clock
        self._stuck: dict[str, float] = {}  # the games that failed, and when to try each again
        self.beacon_down = False  # whether the last `play_announced` failed to fetch a round

    def play_announced(self) -> list[str]:
        """Play each sheet whose round of the beacon is out."""
        from pbem.judge.play.beacon_relay import NoBeacon

        log: list[str] = []
        self.beacon_down = False
        for name in self._judge.announced():
            if self.beacon_down or self.is_resting(name):
                continue
            with self.guarded(name, log):
                try:
                    self._judge.play_beacon(self._judge.open(name))
                    log.append(f"{name}: played with the beacon's dice")
                except NoBeacon as why:
                    self.beacon_down = True
                    log.append(line := f"{name} waits, and nothing is lost. {describe_error(why)}")
                    self._tell_host("the beacon is down", line)
        return log

    def run_deadlines(self, as_of: float) -> list[str]:
        """Act on the deadlines up to `as_of`. All the orders sent before that time must have been taken."""
        with serving_transaction(self._judge.home, self._settings) as db:
            due = clocks.due_clocks(db, as_of)
        return self.run_clocks(due, as_of)

    def run_clocks(self, due: list[clocks.Clock], as_of: float) -> list[str]:
        """Act on these due clocks, as `run_deadlines` does on those of mail players."""
        log: list[str] = []
        for clock in due:
            with self.guarded(clock.name, log):
                thinker = Thinker()
                log += thinker.run(partial(self._ring, clock, as_of, thinker))
        return log

    def give_hints(self) -> list[str]:
        """Think out each hint that is wanted at the table."""
        from pbem.judge.drafts.table_hints import hints_wanted, think_out_hint

        log: list[str] = []
        with serving_transaction(self._judge.home, self._settings) as db:
            names = hints_wanted(db)
        for name in (name for name in names if not self.is_resting(name)):
            with self.guarded(name, log):
                think_out_hint(self._judge.home, self._judge.games, name)
        return log

    def play_all_bots(self, wait: bool = False) -> list[str]:
        """Take the computer's turn in every game that waits for one.

        If another thread is doing that already, leave it to that thread, or else `wait` for it to finish.
        """
        if not _ALL_BOTS.acquire(blocking=wait):
            return []
        try:
            with serving_transaction(self._judge.home, self._settings) as db:
                names = games_awaiting_bots(db)
            return [line for name in names if not self.is_resting(name) for line in self.play_bots(name)]
        finally:
            _ALL_BOTS.release()

    def play_bots(self, name: str) -> list[str]:
        """Take the computer's turns in one game."""
        log: list[str] = []
        with self.guarded(name, log):
            if side := waiting_bot(game := self._judge.open(name)):
                self._judge.play_bots(game)
                if waiting_bot(game):
                    raise InputError(f"The computer can take {waiting_bot(game)} no further.")
                log.append(f"{name}: the computer played {side}")
        return log

    def _ring(self, clock: clocks.Clock, as_of: float, thinker: Thinker) -> list[str]:
        """Act on one due clock, unless it has changed, mail for its game is held, or an answer is unsent."""
        now = self._clock()
        with serving_transaction(self._judge.home, self._settings, write=True) as db:
            if (
                self.is_resting(clock.name)
                or clocks.clocks_of(db, clock.game).get(clock.side) != clock  # orders have come meanwhile
                or inbox.holds_mail_for(db, clock.game)
                or delivery.owes_letter(db, clock)
            ):
                return []
            from pbem.judge.play import deadlines

            game = self._judge.games.open(db, clock.name)
            return [f"{clock.name}: {deadlines.act_on_clock(db, game, clock, min(as_of, now), now, thinker)}"]

    def is_resting(self, name: str) -> bool:
        """Return whether the game failed within the last hour, and so is to be left alone."""
        return self._stuck.get(name, 0) > self._clock()

    @contextmanager
    def guarded(self, name: str, log: list[str], passing: tuple[type[Exception], ...] = ()) -> Iterator[None]:
        """Catch a fault in one game: log it, tell the host, and leave the game alone for an hour.

        Trouble with the home is no game's fault, and nor is an error of the `passing` kinds.
        """
        try:
            yield
        except Exception as error:
            if isinstance(error, (HomeError, *passing)):
                raise
            self._stuck[name] = self._clock() + HOUR
            log.append(line := f"{name} is stuck: {describe_error(error)}")
            self._tell_host(f"{name} is stuck", line)

    def _tell_host(self, heading: str, text: str) -> None:
        with serving_transaction(self._judge.home, self._settings, write=True) as db:
            tell_host(db, self._settings, heading, text, self._clock())
