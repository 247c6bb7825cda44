"""Which games and series are on the club's pages, read without opening any game."""

from collections.abc import Iterable
from typing import NamedTuple

from pbem.store.database import Database
from pbem.store.memory import remember
from pbem.store.series import Series, all_series

_HINTED = "hinted in "


class Listing(NamedTuple):
    """A public game, and its newest entry."""

    name: str
    head: str  # empty if the game has lost its entries
    at: int
    order: int  # grows with each entry that the home stores, so it ranks two that share a second
    hinted: bool  # its one person has been given a hint


class SeriesListing(NamedTuple):
    """A public campaign or tournament, with all that its standings depend on."""

    series: Series
    heads: tuple[str, ...]  # of its games


def public_games(db: Database) -> list[Listing]:
    """Return the games that anyone may watch, oldest first."""
    found = (
        "SELECT name, coalesce(hash, ''), coalesce(at, 0), coalesce(entries.rowid, 0), "
        "EXISTS (SELECT 1 FROM memory WHERE key = ? || name) FROM games "
        "LEFT JOIN entries ON game = id AND seq = (SELECT max(seq) FROM entries WHERE game = id) "
        "WHERE access = 'public' ORDER BY id"
    )
    return [Listing(*row) for row in db.execute(found, (_HINTED,))]


def public_series(db: Database) -> list[SeriesListing]:
    """Return the public campaigns and tournaments, oldest first."""
    newest = "SELECT hash FROM entries WHERE game = fixtures.game ORDER BY seq DESC LIMIT 1"
    heads = f"SELECT ({newest}) FROM fixtures WHERE series = ? ORDER BY game"
    return [
        SeriesListing(series, tuple(head for (head,) in db.execute(heads, (series.id,))))
        for series in all_series(db)
        if series.public
    ]


def note_hinted(db: Database, name: str) -> None:
    """Record that a hint was given in a game, which its transcript does not show."""
    remember(db, _HINTED + name, "")


def set_games_public(db: Database, names: Iterable[str], public: bool) -> None:
    """List these games, or unlist those of them that are listed."""
    change = "access = 'public' WHERE" if public else "access = 'private' WHERE access = 'public' AND"
    db.executemany(f"UPDATE games SET {change} name = ?", rows := [(name,) for name in names])
    if not public:  # so that Discord gets no flood of old turns if the game is listed again
        db.executemany("DELETE FROM channel_news WHERE game = (SELECT id FROM games WHERE name = ?)", rows)


def set_series_public(db: Database, series: int, public: bool) -> None:
    db.execute("UPDATE series SET public = ? WHERE id = ?", (public, series))
