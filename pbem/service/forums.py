"""Driving the work for Discourse and Discord. Each has a thread, so that neither holds up the mail."""

from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread
from typing import Literal

from pbem.credentials import plain_line
from pbem.forum.discord.herald import Herald
from pbem.forum.discourse.clerk import Clerk
from pbem.forum.line import RateLimited, RequestRefused, ServiceDown, Surroundings
from pbem.judge.games.open_games import OpenGames
from pbem.judge.judge import Judge
from pbem.judge.upkeep.host_alerts import describe_error
from pbem.service.running import Backoff
from pbem.settings import Settings
from pbem.store.locks import lock

_BEAT = 1  # seconds between looks for news
_KEPT = 10  # open games
_LONGEST_WAIT = 900  # after failures; each may count against a day's requests


def forum_jobs(
    home: Path, settings: Settings, log: Callable[[str, bool], None], stopping: Event
) -> list["ForumJob"]:
    """Return a job for each service in the settings. Raises `InputError` if a key is missing."""

    def surroundings() -> Surroundings:
        judge = Judge(home)  # a connection of its own, for a thread of its own
        judge.games = OpenGames(_KEPT)
        return Surroundings(judge, settings, lambda line, trouble: log(plain_line(line), trouble), stopping)

    jobs = []
    if settings.discourse:
        jobs.append(ForumJob("discourse", around := surroundings(), Clerk(around, settings.discourse)))
    if settings.discord:
        jobs.append(ForumJob("discord", around := surroundings(), Herald(around, settings.discord)))
    return jobs


class ForumJob:
    """The work for one service, done once or on a thread."""

    def __init__(
        self, service: Literal["discourse", "discord"], around: Surroundings, worker: Clerk | Herald
    ) -> None:
        self._service, self._around, self._worker = service, around, worker
        self._backoff = Backoff(_LONGEST_WAIT)
        self.thread = Thread(target=self._run, daemon=True)

    def once(self) -> bool:
        """Make one round, and return whether all went well."""
        with self._around.judge:
            self._attempt(everything=True)
        self._around.log(self._worker.summary, False)
        return not self._around.troubles

    def _run(self) -> None:
        with self._around.judge:
            while not self._around.stopping.is_set():
                if not self._backoff.waiting:
                    self._attempt(everything=False)
                self._around.stopping.wait(_BEAT)

    def _attempt(self, everything: bool) -> None:
        around, name = self._around, self._service.title()
        try:
            with lock(around.judge.home.folder, self._service, around.stopping.is_set) as held:
                if held:
                    self._work(everything, name)
        except Exception as error:
            self._backoff.fail()
            around.note_delay(f"The work for {name} has failed, and nothing is lost. {describe_error(error)}")

    def _work(self, everything: bool, name: str) -> None:
        around = self._around
        try:
            self._worker.work(everything)
        except RequestRefused as refusal:
            self._backoff.fail(_LONGEST_WAIT)
            around.trouble(f"{name} refuses the judge", f"{refusal} Nothing is lost.")
        except ServiceDown as trouble:
            self._backoff.fail(trouble.seconds if isinstance(trouble, RateLimited) else 0)
            if not around.stopping.is_set():
                around.note_delay(f"{trouble} Nothing is lost, and the judge will try again.")
        else:
            if self._backoff.delay:
                around.log(f"{name} can be used again.", False)
            self._backoff.delay = 0
