"""Looking through a whole home for damage, before it is trusted as a backup."""

import sqlite3
from collections.abc import Iterator

from pbem.errors import InputError
from pbem.judge.games.game import Game, damaged
from pbem.judge.games.peer_seats import keys_of
from pbem.judge.play.resolve import next_link
from pbem.store.home import signer_of
from pbem.store.ledger import Ledger
from pbem.trust.keys import signed_by


def check_file(db: sqlite3.Connection) -> None:
    """Raises `InputError` if the database or the key is damaged."""
    (found,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if found != "ok":
        raise InputError(f"The database is damaged: {' '.join(found.split())}.")
    signer_of(db)


def damaged_games(db: sqlite3.Connection) -> Iterator[str]:
    """A sentence for each."""
    for (name,) in db.execute("SELECT name FROM games ORDER BY id").fetchall():
        try:
            _check_game(db, Game(db, name))
        except InputError as damage:
            yield str(damage)


def _check_game(db: sqlite3.Connection, game: Game) -> None:
    """Opening it has checked its entries' hashes and its hidden orders."""
    keys = keys_of(game).values()
    for page in game.pages:
        if not any(signed_by(key, page.entry.sig, page.entry.body) for key in keys):
            raise damaged(game.name, f"the signature of entry {page.seq} has changed")
    if not (game.state.result or game.holds or game.is_peer_game):
        ledger = Ledger(db, game.id, game.name)
        next_link(ledger, game)
        ledger.secret()
