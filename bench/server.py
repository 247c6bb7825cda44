"""`pbem serve` with a table and a mail folder, and a client of its API."""

import json
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Self

from bench import homes
from bench.timing import require
from pbem import Judge
from pbem.store.tokens import tokens_of

_PATIENCE = 600  # seconds


class Server:
    """The server of a home, which runs for the length of a `with` block."""

    def __init__(self, home: Path) -> None:
        self._home, self._log, self.post = home, home / "log", home / "post"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._address = f"127.0.0.1:{free.getsockname()[1]}"
        web = f'[web]\nlisten = "{self._address}"\nurl = "http://{self._address}"'
        (home / "judge.toml").write_text(f'address = "{homes.SETTINGS.address}"\nfolder = "post"\n{web}\n')

    def __enter__(self) -> Self:
        with self._log.open("w") as log:
            command = [sys.executable, "-m", "pbem", "--home", str(self._home), "serve"]
            self._process = subprocess.Popen(command, stdout=log)
        self.wait_for(lambda: (self.post / "in").exists())  # which the second process makes
        return self

    def __exit__(self, *error: object) -> None:
        self._process.terminate()
        self._process.wait()

    def wait_for(self, condition: Callable[[], object]) -> None:
        end = time.monotonic() + _PATIENCE
        while not condition():
            require(time.monotonic() < end and self._process.poll() is None, "the server has stopped working")
            time.sleep(0.2)

    def client(self, game: str, side: str) -> "Client":
        with Judge(self._home) as judge, judge.home.transaction() as db:
            return Client(self._address, game, tokens_of(db, game)[side])

    def peak_memory(self) -> int:
        """Return the peak resident bytes of the server's two processes, added up. Only Linux tells them."""
        own = self._process.pid
        pids = [str(own), *Path(f"/proc/{own}/task/{own}/children").read_text().split()]
        statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in pids)
        return 1024 * sum(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses)))


class Client:
    """One seat's connection, which is kept open as a browser's is."""

    def __init__(self, address: str, game: str, token: str) -> None:
        self._connection, self._api = HTTPConnection(address, timeout=_PATIENCE), f"/api/games/{game}"
        self._headers = {"Authorization": f"Bearer {token}"}

    def ask(self, route: str, body: object = None, status: int = 200) -> bytes:
        """GET a route or POST a body to it, and stop the benchmark unless the answer has this status."""
        data = None if body is None else json.dumps(body).encode()
        self._connection.request("POST" if data else "GET", self._api + route, data, self._headers)
        response = self._connection.getresponse()
        answer = response.read()
        require(response.status == status, f"{route} gave {response.status} to {body}: {answer[:300]!r}")
        return answer

    def json(self, route: str, body: object = None) -> Any:
        return json.loads(self.ask(route, body))

    def close(self) -> None:
        """Close the connection until the next request, since the server ends one that is left idle."""
        self._connection.close()
