"""Builds the homes in which a turn is measured: one with a single Basic game, and one with thousands."""

import shutil
import sqlite3
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.timing import require
from pbem import Judge, load_scenario, read_sheet
from pbem.bot.plain import write_sheet
from pbem.mail.postroom import Postroom
from pbem.players import new_code
from pbem.settings import Settings

NAME, SIDE = "bench", "defense"
SETTINGS = Settings(address="judge@example.org")
_TURN = 4  # the forces have met, and no dice can have ended the game


class Turn(NamedTuple):
    """A home, and the orders that its game is waiting for."""

    home: Path
    orders: str

    def copy(self) -> "Turn":
        """Return the same turn in a fresh copy of the home, which replaces any earlier copy."""
        target = self.home.with_name("copy")
        shutil.rmtree(target, ignore_errors=True)
        return Turn(shutil.copytree(self.home, target), self.orders)

    def mail(self, name: str = NAME) -> bytes:
        """Return the mail that sends these orders to the game `name`."""
        with Judge(self.home) as judge:
            player = judge.open(name).players[SIDE]
        return (
            f"From: {player.address}\nTo: {SETTINGS.address}\nMessage-ID: <{name}@example.org>\n"
            f"Subject: Re: {name} turn {_TURN} code {player.code}\n\n{self.orders}\n"
        ).encode()


def basic_game(home: Path) -> Turn:
    """Make a home with a Basic game that the computer has played up to the measured turn.

    Every report so far is marked as sent.
    """
    scenario, rng = load_scenario("basic"), Random(1)
    with Judge(home) as judge:
        game = judge.new_game(NAME, scenario, {side: f"{side}@example.org" for side in scenario.side_names})
        while side := game.state.to_move:
            orders = write_sheet(game.view(side), side, rng)
            if (game.state.turn, side) == (_TURN, SIDE):
                break
            require(judge.submit(game, side, read_sheet(orders)).accepted, f"refused: {orders}")
        postroom = Postroom(judge, SETTINGS)
        for letter in postroom.due():
            postroom.sent(letter)
    return Turn(home, orders)


def crowded(turn: Turn, home: Path, games: int) -> Turn:
    """Make a home with this many copies of the turn's game, each with its own players and reply codes.

    The database rows are copied, as bench-2 and so on, since playing so many games would take half an hour.
    """
    with Judge(shutil.copytree(turn.home, home)) as judge, judge.home.transaction(write=True) as db:
        db.create_function("new_code", 0, new_code)
        db.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)")
        db.executemany("INSERT INTO copies VALUES (?)", ((n,) for n in range(2, games + 1)))
        _copy(db, "games", id="n", name="name || '-' || n")
        secrets = {"code": "new_code()", "token": "token || n"}
        _copy(db, "players", game="n", address="n || address", mailbox="n || mailbox", **secrets)
        db.execute("INSERT INTO codes SELECT code, game, side, NULL FROM players WHERE game > 1")
        _copy(db, "codes", "game = 1 AND ended IS NOT NULL", game="n", code="new_code()")
        for table in ("entries", "chains", "sealed"):
            _copy(db, table, game="n")
        _copy(db, "outbox", id="NULL", game="n", token="token || n", recipient="n || recipient")
    return Turn(home, turn.orders)


def _copy(db: sqlite3.Connection, table: str, where: str = "1", **changed: str) -> None:
    names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
    columns = ", ".join(changed.get(name, name) for name in names)
    db.execute(f"INSERT INTO {table} SELECT {columns} FROM copies CROSS JOIN {table} WHERE {where}")
