"""A real server on loopback, with a home of its own.

with serving(tmp_path) as server:
    server.new("ridge", "basic", ogre="forum:Ann", defense="bot")  # or a TOML file, or a position's text
    page.goto(server.link("ridge", "ogre"))
    server.seat("ridge", "ogre").play("move O1 0822 0821")
"""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.judge import Judge
from pbem.store.tokens import tokens_of

PATIENCE = 60  # seconds


class Reply(NamedTuple):
    status: int
    headers: Any
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)


class Server:
    """`pbem serve`, or with `command` something else such as `pbem play`. `settings` go above [web]."""

    def __init__(self, folder, settings="", command=("serve",)):
        self.home, self._log, self._command = Path(folder) / "home", Path(folder) / "server.log", command
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url, self.process = f"http://127.0.0.1:{self.port}", None
        self.home.mkdir(parents=True, exist_ok=True)
        if command[0] == "play":
            self._command = (*command, "--port", str(self.port), "--no-browser")
        else:
            web = f'[web]\nlisten = "127.0.0.1:{self.port}"\nurl = "{self.url}"\n'
            (self.home / "judge.toml").write_text(f"{settings}\n{web}", encoding="utf-8")

    def start(self):
        announced = self.log.count(self.url)
        with self._log.open("ab") as log:
            command = [sys.executable, "-m", "pbem", "--home", str(self.home), *self._command]
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, env=os.environ | {"PBEM_DEBUG": "1"}
            )
        until(lambda: self.log.count(self.url) > announced or self.process.poll() is not None)
        assert self.process.poll() is None, self.log

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8") if self._log.exists() else ""

    def new(self, name, scenario, options=(), public=False, deadline=None, **players):
        """Start a game, and return its sides. A side that is not named gets a player with no mail."""
        is_text = "\n" in str(scenario)
        loaded = read_scenario(scenario, options=options) if is_text else load_scenario(scenario, options)
        players = {side: f"forum:{side.title()}" for side in loaded.side_names} | players
        with Judge(self.home) as judge:
            judge.new_game(name, loaded, players, deadline, public=public)
        return loaded.side_names

    def token(self, name, side):
        with Judge(self.home) as judge, judge.home.transaction() as db:
            return tokens_of(db, name)[side]

    def link(self, name, *sides):
        """Return the link to one seat, or to several at one screen."""
        return f"{self.url}/play/{name}#{','.join(self.token(name, side) for side in sides)}"

    def seat(self, name, side):
        return Client(self.url, name, self.token(name, side))

    def ask(self, path, body=None, headers=None, method=None):
        return ask(self.url + path, body, headers, method)


class Client:
    """A program that plays one seat through the API."""

    def __init__(self, url, name, token):
        self.api, self.token = f"{url}/api/games/{name}", token

    def ask(self, route="", body=None):
        return ask(self.api + route, body, {"Authorization": f"Bearer {self.token}"} if self.token else None)

    @property
    def head(self):
        return self.ask("/head").json["head"]

    @property
    def view(self):
        return self.ask().json

    def submit(self, orders, head=None):
        return self.ask("/submit", {"orders": orders, "head": head or self.head})

    def act(self, act, head=None):
        return self.ask("/act", {"act": act, "head": head or self.head})

    def play(self, orders):
        reply = self.submit(orders)
        assert reply.status == 200, reply.json.get("problems") or reply.json
        return reply.json


def ask(url, body=None, headers=None, method=None):
    """GET a URL, or POST a body to it: bytes as they are, and anything else as JSON."""
    parts = urlsplit(url)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    headers = ({} if body is None else {"Content-Type": "application/json"}) | (headers or {})
    with closing(HTTPConnection(parts.netloc, timeout=PATIENCE)) as connection:
        path = parts.path + f"?{parts.query}" * bool(parts.query)
        connection.request(method or ("GET" if body is None else "POST"), path, data, headers)
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())


def until(condition):
    """Return the condition's first true value."""
    end = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(0.03)
    return value


@contextmanager
def serving(folder, settings="", command=("serve",)):
    server = Server(folder, settings, command)
    server.start()
    try:
        yield server
    finally:
        server.stop()
