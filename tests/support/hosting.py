"""A small game in a home, for the tests of the judge and its commands."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pbem.cli import main
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.orders.sheet import read_sheet
from pbem.store.home import FILE_NAME
from support import outsider
from support.paths import TESTS

FIXTURES = TESTS / "fixtures" / "format-1"
SKIRMISH = FIXTURES / "skirmish.toml"
PLAYERS = {"red": "red@example.org", "blue": "blue@example.org"}

VOLLEY = "fire HVY1, HWZ1 at O1 treads"
"""Red can give this order every turn while blue passes, and it always rolls two dice."""

WHOLE_GAME = (
    ("red", f"salt purple heron\n{VOLLEY}"),
    ("blue", "salt treads up\npass"),
    ("blue", "say Is that all?"),
    ("red", VOLLEY),
    ("blue", "fire O1 main, 4 secondary at HVY1\nif not HVY1 destroyed then fire O1 missile at HVY1"),
    ("red", "resign duel"),
)


def start(judge, **players):
    return judge.new_game("duel", load_scenario(SKIRMISH), PLAYERS | players)


def lasting_skirmish():
    """Return the skirmish's text with a red squad so far away that the computer cannot soon end the game."""
    text = SKIRMISH.read_text(encoding="utf-8").replace("columns = 10", "columns = 40")
    return text.replace("units = [\n", 'units = [\n  { id = "INF9", type = "INF", at = "4001" },\n', 1)


def start_solo(judge):
    return judge.new_game("duel", read_scenario(lasting_skirmish()), PLAYERS | {"blue": "bot"})


def play(judge, game, side, text):
    receipt = judge.submit(game, side, read_sheet(text))
    assert receipt.accepted, receipt.verdict.check.problems
    return receipt


def refusal(judge, game, side, text):
    """Submit a sheet, assert that it is refused and changes nothing, and return its problems."""
    before = dump(judge.home.folder)
    receipt = judge.submit(game, side, read_sheet(text))
    assert not receipt.accepted
    assert dump(judge.home.folder) == before
    return receipt.verdict.check.problems


def entries(judge, game):
    return outsider.loads(judge.export(game))


def sql(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(statement).fetchall()


def dump(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return list(db.iterdump())


class Terminal:
    """Runs the `pbem` command in this process, in a folder of its own whose subfolder `home` is the home."""

    def __init__(self, folder, monkeypatch, capsys):
        monkeypatch.chdir(folder)
        monkeypatch.setenv("PBEM_HOME", "home")
        monkeypatch.setenv("PBEM_DEBUG", "1")
        self._capsys = capsys

    def __call__(self, line, *more, status=0):
        """Run a command, assert its exit status, and return its output: standard error if the status is 2."""
        with pytest.raises(SystemExit) as stopped:
            main([*line.split(), *map(str, more)])
        out, err = self._capsys.readouterr()
        assert stopped.value.code == status, out + err
        return err if status == 2 else out

    def json(self, line, *more, status=0):
        return json.loads(self(line, *more, status=status))

    def start(self, *more):
        return self("new --game duel --player red=red@example.org --player blue=forum:Blue", SKIRMISH, *more)

    def submit(self, side, text, *more, status=0):
        Path("orders.txt").write_text(text, encoding="utf-8")
        return self(f"submit duel orders.txt --side {side}", *more, status=status)
