"""Looking through a whole home for damage, before it is trusted as a backup."""

from collections.abc import Iterator

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.games.peer_seats import keys_of
from pbem.judge.play.resolve import next_link
from pbem.store.database import Database, damaged
from pbem.store.games import all_games
from pbem.store.ledger import Ledger
from pbem.trust.keys import signed_by


def damaged_games(db: Database) -> Iterator[tuple[str, str]]:
    """Yield each damaged game's name, and a sentence that says what is wrong with it."""
    for row in all_games(db):
        try:
            _check_game(db, Game(db, row.name))
        except InputError as damage:
            yield row.name, str(damage)


def _check_game(db: Database, game: Game) -> None:
    """Check a game's signatures and dice. Opening it has already checked its hashes and hidden orders."""
    keys = keys_of(game).values()
    for entry in game.entries:
        if not any(signed_by(key, entry.signed.sig, entry.signed.body) for key in keys):
            raise damaged(game.name, f"the signature of entry {entry.seq} has changed")
    if not (game.state.result or game.holds or game.is_peer_game):
        ledger = Ledger(db, game.id, game.name)
        next_link(ledger, game)
        ledger.secret()
