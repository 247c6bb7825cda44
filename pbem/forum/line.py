"""Requests to Discourse or Discord, made no faster than the service allows."""

import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from math import ceil
from threading import Event
from typing import Any, TypeVar

import msgspec
from urllib3 import encode_multipart_formdata

from pbem.credentials import Secrets
from pbem.judge.judge import Judge
from pbem.judge.upkeep.host_alerts import tell_host
from pbem.judge.upkeep.timekeeper import serving_transaction
from pbem.settings import Settings
from pbem.store.database import Database
from pbem.store.memory import recall, remember
from pbem.text import counted
from pbem.times import DAY
from pbem.web_request import WebAnswer, request

_TIMEOUT = 30
_MOST_BYTES = 50_000_000  # fifty posts of the greatest length, each as written and as shown
_PATIENCE = 65  # the longest wait for a rate limit that is sat out, in seconds
_TRIES = 4
_USUAL_WAIT = 60  # after a 429 that names no time

T = TypeVar("T")


class ServiceDown(Exception):
    """The service cannot be used just now. A request that was sent may or may not have worked."""


class RateLimited(ServiceDown):
    """The service has done nothing, and is not to be asked again for some seconds."""

    def __init__(self, service: str, seconds: float) -> None:
        super().__init__(f"{service} asks for a wait of {counted(ceil(seconds), 'second')}.")
        self.seconds = seconds


class RequestRefused(Exception):
    """The service has refused one request, and done nothing."""

    def __init__(self, words: str, status: int) -> None:
        super().__init__(words)
        self.status = status


@dataclass
class Surroundings:
    """What the work for a service needs: the home, the settings, a log, and a sign to stop."""

    judge: Judge
    settings: Settings
    log: Callable[[str, bool], None]
    stopping: Event
    troubles: int = 0

    def transaction(self, write: bool = False) -> AbstractContextManager[Database]:
        return serving_transaction(self.judge.home, self.settings, write)

    def note_delay(self, line: str) -> None:
        """Log a trouble that may pass by itself."""
        self.troubles += 1
        self.log(line, True)

    def trouble(self, heading: str, line: str) -> None:
        """Log a trouble that the host must see to, and mail it to the host once a day."""
        self.note_delay(line)
        with self.transaction(write=True) as db:
            tell_host(db, self.settings, heading, line, time.time())


class _Complaint(msgspec.Struct):
    """An error as either service words it."""

    errors: list[str] | dict[str, Any] = []
    message: str = ""
    retry_after: float | None = None
    extras: dict[str, Any] | None = None


class ServiceLine:
    """The way to one service. No error that it raises holds a key."""

    def __init__(self, around: Surroundings, service: str, secrets: Secrets, headers: dict[str, str]) -> None:
        self._around, self._service, self._secrets, self._headers = around, service, secrets, headers
        self._key = f"{service} may be asked after"

    def ask(
        self,
        url: str,
        kind: type[T],
        json: object = None,
        form: Mapping[str, str | tuple[str, bytes, str]] | None = None,
        pace: Callable[[], float] = lambda: 0,
    ) -> T:
        """GET the URL, or POST `json` or a multipart `form` to it, and return the answer as a `kind`.

        `pace` returns the seconds to wait before a request, by the caller's own count of them.
        """
        body, headers = None, self._headers | {"Accept": "application/json"}
        if form:
            body, headers["Content-Type"] = encode_multipart_formdata(form)
        elif json:
            body, headers["Content-Type"] = msgspec.json.encode(json), "application/json"
        for _ in range(_TRIES):
            self._wait(pace())
            if (answer := self._send(url, body, headers)).status != 429:
                return self._read(answer, kind)
            seconds = _retry_after(answer)
            # A long limit on writing, such as on a day's private messages, need not stop the reading.
            if seconds <= _PATIENCE or not body or "discourse-rate-limit-error-code" in answer.headers:
                self.rest(seconds)
            if seconds > _PATIENCE:
                break
        raise RateLimited(self._service, seconds)

    def rest(self, seconds: float) -> None:
        """Ask nothing for so long. The home keeps the time, for the next `serve --once`."""
        with self._around.transaction(write=True) as db:
            remember(db, self._key, f"{time.time()} {seconds}")

    def _wait(self, least: float) -> None:
        with self._around.transaction() as db:
            since, seconds = map(float, (recall(db, self._key) or "0 0").split())
        passed = time.time() - since
        left = max(least, seconds - passed if passed >= 0 else 0)  # the clock may have been put back
        if left > _PATIENCE:
            raise RateLimited(self._service, left)
        if self._around.stopping.wait(left):
            raise ServiceDown("The judge is stopping.")

    def _send(self, url: str, body: bytes | None, headers: dict[str, str]) -> WebAnswer:
        try:
            return request(url, _TIMEOUT, body, headers=headers, most_bytes=_MOST_BYTES)
        except OSError as error:
            why = self._secrets.hide(str(getattr(error, "reason", error)))
            raise ServiceDown(f"{self._service} gave no answer: {why}.") from None

    def _read(self, answer: WebAnswer, kind: type[T]) -> T:
        status, name = answer.status, self._service
        if answer.headers.get("x-ratelimit-remaining") == "0":
            self.rest(_seconds(answer.headers.get("x-ratelimit-reset-after")))
        if status >= 500 or status == 408:
            raise ServiceDown(f"{name} is out of order: it answers {status}.")
        if 300 <= status < 400:
            raise RequestRefused(
                f"{name} answers {status}, a redirect, which the judge never follows.", status
            )
        if status >= 400:
            complaint = _complaint(answer)
            words = self._secrets.hide(complaint.message or " ".join(complaint.errors))[:300].rstrip(".")
            raise RequestRefused(f"{name} answers {status}{': ' * bool(words)}{words}.", status)
        try:
            return msgspec.json.decode(answer.body, type=kind)
        except (msgspec.DecodeError, UnicodeError):
            raise ServiceDown(f"The answer from {name} is cut off, or is not what it documents.") from None


def _complaint(answer: WebAnswer) -> _Complaint:
    try:
        return msgspec.json.decode(answer.body, type=_Complaint)
    except (msgspec.DecodeError, UnicodeError):  # a proxy's page, or a 429 in plain text
        return _Complaint()


def _retry_after(answer: WebAnswer) -> float:
    complaint = _complaint(answer)
    given = (
        complaint.retry_after,
        answer.headers.get("retry-after"),
        (complaint.extras or {}).get("wait_seconds"),
    )
    return _seconds(next((one for one in given if one is not None), None))


def _seconds(given: object) -> float:
    try:
        seconds = float(str(given))
    except ValueError:
        return _USUAL_WAIT
    return min(seconds, DAY) if seconds >= 0 else _USUAL_WAIT
