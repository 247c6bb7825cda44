"""Bringing a home back from a backup. Every game in play is held, since its next links may have been seen."""

import os
import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from pbem.errors import InputError
from pbem.judge.backups.confirmation import hold
from pbem.judge.backups.damage import damaged_games
from pbem.judge.games.game import Game
from pbem.store.copies import check_file
from pbem.store.database import Database
from pbem.store.forums.topics import forget_earlier_posts
from pbem.store.games import all_games
from pbem.store.holds import hold_every_side
from pbem.store.home import FILE_NAME, Home
from pbem.store.tokens import replace_every_token


class Restored(NamedTuple):
    """A game's name, and how the game stands after a restore."""

    name: str
    state: str  # over, held, resumed, peers, or how the game is damaged


def restore(backup: Path, home: Home) -> list[Restored]:
    """Make a home from a backup, and return how each of its games stands.

    The home gets its file only once the games in it are held, so a killed restore exposes no link.
    """
    taken = (
        f"{home.file} is already there, and restore replaces nothing. Stop `pbem serve` and move that file "
        "away, or restore to another --home."
    )
    if os.path.lexists(home.file):
        raise InputError(taken)
    if not backup.is_file():
        raise InputError(f"There is no backup at {backup}. Give the file that `pbem backup` wrote.")
    try:
        home.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".restore-", dir=home.folder) as folder:
            restored = _prepare(backup, Home(Path(folder), from_backup=True))
            if os.path.lexists(home.file):
                raise InputError(taken)
            # SQLite would apply a journal left by the lost home to the new file.
            home.file.with_name(f"{FILE_NAME}-journal").unlink(missing_ok=True)
            home.drop_cache()
            (Path(folder) / FILE_NAME).rename(home.file)
    except OSError as error:
        raise InputError(f"Cannot restore {backup} to {home.folder}: {error.strerror}.") from error
    return restored


def _prepare(backup: Path, draft: Home) -> list[Restored]:
    """Copy the backup into a temporary home, check it, and hold each unfinished game."""
    draft.file.touch(mode=0o600)
    shutil.copyfile(backup, draft.file)
    try:
        with closing(draft), draft.transaction(write=True) as db:
            check_file(db)
            replace_every_token(db)  # the backup may hold one that has been replaced since
            forget_earlier_posts(db, time.time())
            damage = dict(damaged_games(db))  # the file may have changed since `backup` checked it
            states = {name: "over" if result else _hold(db, id, name) for id, name, result in all_games(db)}
            return [Restored(name, state) for name, state in (states | damage).items()]
    except InputError as error:
        if not backup.stat().st_size:
            raise InputError(f"The backup {backup} is empty.") from None
        cause = str(error).replace(f"Cannot use {draft.file}", "It cannot be used")
        cause = cause.replace(str(draft.file), "It").partition(" Move it away")[0]
        raise InputError(f"Cannot restore {backup}. {cause}") from None


def _hold(db: Database, id: int, name: str) -> str:
    """Hold one game, and return its `Restored.state`."""
    try:
        game = Game(db, name)
    except InputError as error:  # One unreadable game must not stop the others from being restored.
        hold_every_side(db, id)
        return str(error)
    hold(db, game, time.time())
    if game.is_peer_game:
        return "peers"
    return "held" if game.unconfirmed else "resumed"
