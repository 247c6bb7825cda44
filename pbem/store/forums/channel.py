"""How much of each public game the Discord channel has been told."""

from typing import NamedTuple

from pbem.store.database import Database
from pbem.store.forums.topics import ENTRY_COUNT


class PublicGame(NamedTuple):
    """A public game with entries that have not been looked at."""

    id: int
    name: str
    told: int | None  # None if the channel has never been told of it


def games_with_news(db: Database) -> list[PublicGame]:
    found = (
        "SELECT id, name, told FROM games LEFT JOIN channel_news ON game = id "
        f"WHERE access = 'public' AND coalesce(seen, 0) < {ENTRY_COUNT} ORDER BY id"
    )
    return [PublicGame(*row) for row in db.execute(found)]


def note_channel_told(db: Database, game: int, told: int, seen: int) -> None:
    db.execute("INSERT OR REPLACE INTO channel_news VALUES (?, ?, ?)", (game, told, seen))


def entries_before(db: Database, game: int, time: float) -> int:
    """Return how many of a game's entries were written before a time."""
    return int(
        db.execute("SELECT count(*) FROM entries WHERE game = ? AND at < ?", (game, time)).fetchone()[0]
    )
