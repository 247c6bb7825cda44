"""A host at a terminal, whose home is joined to the mocks, and whose clock can be put forward."""

import time
from pathlib import Path

import pytest

from pbem.cli import main
from pbem.judge.judge import Judge
from pbem.report import maps
from support.forums.discourse import JUDGE, KEY
from support.hosting import SKIRMISH, Terminal


class Club(Terminal):
    """`log` is all that `serve` has printed. Maps are one pixel, unless `real_maps` is called."""

    def __init__(self, folder, monkeypatch, capsys):
        super().__init__(folder, monkeypatch, capsys)
        Path("home").mkdir()
        self.log, self.skipped, self._monkeypatch, self._draw = "", 0, monkeypatch, maps.png_map
        wall, steady = time.time, time.monotonic
        monkeypatch.setattr(time, "time", lambda: wall() + self.skipped)
        monkeypatch.setattr(time, "monotonic", lambda: steady() + self.skipped)
        monkeypatch.setattr(maps, "png_map", lambda briefing: f"\x89PNG of {briefing.side}".encode("latin-1"))

    def real_maps(self):
        self._monkeypatch.setattr(maps, "png_map", self._draw)

    def settings(self, text):
        with Path("home/judge.toml").open("a", encoding="utf-8") as file:
            file.write(f"{text}\n")

    def join(self, forum):
        self._monkeypatch.setenv("FORUM_KEY", KEY)
        self.settings(f'[discourse]\nurl = "{forum.url}"\nuser = "{JUDGE}"\nkey_env = "FORUM_KEY"')

    def hook(self, channel):
        self._monkeypatch.setenv("WEBHOOK", channel.url)

    def new(self, *more, name="duel", scenario=SKIRMISH, red="forum:Ann", blue="forum:Bo"):
        return self(f"new --game {name}", f"--player=red={red}", f"--player=blue={blue}", scenario, *more)

    def serve(self, status=0):
        """Run `serve --once`, and return what it printed. With None, any status but 2 will do."""
        with pytest.raises(SystemExit) as stopped:
            main(["serve", "--once"])
        self.log += (said := "".join(self._capsys.readouterr()))
        assert stopped.value.code in ((0, 1) if status is None else (status,)), said
        return said

    def game(self, name="duel"):
        with Judge("home") as judge:
            return judge.open(name)

    def sheets(self, name="duel"):
        """Return the side and the text of each sheet that has been played."""
        return [(record.side, entry.orders.strip()) for entry, record in self.game(name).sheets()]
