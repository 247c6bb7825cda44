"""The tokens in the players' links to the table. Whoever holds one has that seat."""

from hmac import compare_digest

from pbem.players import new_token
from pbem.store.database import Database
from pbem.store.seats import SEAT_COLUMNS, Seat

# The computer needs no link, and neither a dice table nor a game between peers can be played at the table.
_SEATED = "FROM players JOIN games ON id = game WHERE kind IN ('mail', 'forum')"


def tokens_of(db: Database, game: str) -> dict[str, str]:
    """Return the token of each side that can play the named game at the table, in turn order."""
    return dict(
        db.execute(f"SELECT side, token {_SEATED} AND games.name = ? ORDER BY players.rowid", (game,))
    )


def side_with_token(db: Database, game: str, token: str) -> str | None:
    """Return the side of the named game that has this token, or None. The time taken gives no hint of it."""
    given = token.encode(errors="replace")
    sides = [side for side, own in tokens_of(db, game).items() if compare_digest(own.encode(), given)]
    return sides[0] if sides else None


def seat_with_token(db: Database, token: str) -> Seat | None:
    """Return the seat that a token found in a mail still opens, or None."""
    row = db.execute(f"SELECT {SEAT_COLUMNS} {_SEATED} AND token = ?", (token,)).fetchone()
    return Seat(*row) if row else None


def replace_token(db: Database, game: int, side: str) -> None:
    db.execute("UPDATE players SET token = ? WHERE game = ? AND side = ?", (new_token(), game, side))


def replace_every_token(db: Database) -> None:
    for game, side in db.execute("SELECT game, side FROM players").fetchall():
        replace_token(db, game, side)
