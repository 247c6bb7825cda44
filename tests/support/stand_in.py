"""A scripted stand-in for the strong player, which notes whether the home was free while it thought."""

import sqlite3
from contextlib import closing

from pbem.bot.strong import player
from pbem.store.home import FILE_NAME

HINT = "move INF1 0303\nfire HVY1 at O1 main\nfire HWZ1 at O1 treads"


class StandIn:
    """In the skirmish it writes `HINT` for red. For blue it passes, or die by die plays through `steps`."""

    def __init__(self, monkeypatch, home):
        self._file, self.calls, self.found_it_locked = home / FILE_NAME, [], False
        self.sheets, self.steps = {"red": HINT, "blue": "pass"}, []
        self.meanwhile = lambda: None
        monkeypatch.setattr(player, "write_sheet", self._sheet)
        monkeypatch.setattr(player, "write_step", self._step)

    def _sheet(self, view, side, rng, game=None):
        self._think("sheet", side)
        return self.sheets[side]

    def _step(self, view, side, rng, game=None):
        self._think("step", side)
        return f"{self.steps.pop(0)}\npause" if self.steps else "pass"

    def _think(self, *call):
        self.calls.append(call)
        try:  # EXCLUSIVE is refused beside even a reader
            with closing(sqlite3.connect(self._file, timeout=0, isolation_level=None)) as db:
                db.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            self.found_it_locked = True
        self.meanwhile()
