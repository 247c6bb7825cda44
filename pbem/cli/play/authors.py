"""Saying and remembering whose post a file was taken for."""

import os
from contextlib import suppress
from pathlib import Path

from pbem.cli.shared.console import show
from pbem.errors import InputError
from pbem.judge.forums import authorship
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge
from pbem.orders.model import Sheet


def when_saved(file: str) -> str:
    """Return a text that stays the same for a file until it is saved again. Typed input is always new."""
    if file == "-" or not (path := Path(file)).is_file():
        return os.urandom(8).hex()
    return f"{path.resolve()} {path.stat().st_mtime_ns}"


def show_taken(game: Game, side: str, as_json: bool) -> None:
    """Say which side was taken: on standard error, if the output is JSON."""
    name = game.players[side].name
    show(f"Taken as from {side}{f' ({name})' * bool(name)}.", err=as_json)


def note_author(judge: Judge, game: Game, side: str, sheet: Sheet, saved: str) -> None:
    # An error from here would say that nothing was played.
    with suppress(InputError), judge.home.transaction(write=True) as db:
        authorship.note_author(db, game, game.scenario.side(side.strip()).name, sheet, saved)
