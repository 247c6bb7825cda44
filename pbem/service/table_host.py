"""Serving the table: the web server in this process, and `backroom` in a second one."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from pbem.service.running import stopped_by_signals, timed_log
from pbem.web.app import make_app
from pbem.web.server import serve_in_background

_BEAT = 0.1  # seconds between looks at whether to stop
_RESTART = 5  # the fewest seconds between two starts of the second process


class TableHost:
    """A judge that serves the table. With `local`, as for `pbem play`, it has a lobby and does no mail."""

    def __init__(self, home: Path, listener: socket.socket, local: bool) -> None:
        self._home, self._listener, self._local = home, listener, local
        self._backroom: subprocess.Popen[bytes] | None = None
        self._stopping = False

    def run(self, ready: Callable[[], None]) -> None:
        """Serve until a signal to stop. `ready` is called as soon as requests are being answered."""
        with stopped_by_signals(self._stop, status=0):
            app = make_app(self._home, self._wake, partial(timed_log, trouble=True), with_lobby=self._local)
            serve_in_background(app, self._listener)
            ready()
            while not self._stopping:
                self._keep_backroom()

    def _stop(self) -> None:
        self._stopping = True

    def _keep_backroom(self) -> None:
        """Run the second process until it is time to stop, or it has failed and may be started again."""
        job = "local" if self._local else "mail"
        command = [sys.executable, "-P", "-X", "utf8", "-m", "pbem.service.backroom", str(self._home), job]
        # With a heap for each thread, glibc would keep what one has freed from the other.
        environment = {"MALLOC_ARENA_MAX": "1", **os.environ}
        # In a session of its own, so that Ctrl-C reaches it only through this process.
        backroom = self._backroom = subprocess.Popen(
            command, bufsize=0, stdin=subprocess.PIPE, env=environment, start_new_session=True
        )
        again = time.monotonic() + _RESTART
        while not self._stopping and (backroom.poll() is None or time.monotonic() < again):
            time.sleep(_BEAT)
        if self._stopping:
            backroom.terminate()
        else:
            timed_log("The process for mail and the computer's turns has ended. Starting another.", True)
        backroom.wait()

    def _wake(self) -> None:
        if (backroom := self._backroom) and backroom.stdin:
            with suppress(OSError):  # the next process looks for the computer's turns as it starts
                os.write(backroom.stdin.fileno(), b".")
