"""Campaigns and tournaments, and which games belong to each."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from pbem.errors import InputError, suggestion
from pbem.store.database import Database
from pbem.store.games import has_game

Kind: TypeAlias = Literal["campaign", "tournament"]


class Series(NamedTuple):
    """A stored campaign or tournament."""

    id: int
    name: str
    kind: Kind
    charter: bytes  # JSON: all that was settled at its start
    sig: str  # the signature on the charter, for a campaign
    public: bool  # it and its games are on the club's pages
    directions: bytes | None  # JSON: what the moderator has ordered for all of it
    scoring: int  # the edition of the scoring; 1 if it was over before there was a second


class Outcome(Struct, frozen=True):
    """How a game ended, by the names that its sides have in the series."""

    level: str
    winners: tuple[str, ...]
    points: dict[str, int]  # victory points, with those for a force that was given up
    levels: dict[str, int] = {}  # from 3 for the best victory to -3; empty where points decide the game
    gave_up: tuple[str, ...] = ()  # who resigned, forfeited or lost by a ruling
    idle: bool = False  # it was won at a deadline by a player who had not played either


class Fixture(Struct, frozen=True):
    """One game of a series."""

    game: str
    round: int  # a tournament's round or a campaign's battle, from 1
    sides: dict[str, str]  # the side that each of the series' players has in this game
    outcome: Outcome | None
    # By side, who finished the game in place of its player. None until its outcome is stored with it.
    stand_ins: dict[str, str] | None = None


def add_series(
    db: Database, name: str, kind: Kind, charter: bytes, sig: str = "", public: bool = False
) -> Series:
    """Store a new series and return it. Raises `InputError` if the name is taken."""
    if taken := db.execute("SELECT kind FROM series WHERE name = ?", (name,)).fetchone():
        raise InputError(f"There is already a {taken[0]} `{name}` in this home. Choose another name.")
    row = (name, kind, charter, sig, public)
    db.execute("INSERT INTO series (name, kind, charter, sig, public) VALUES (?, ?, ?, ?, ?)", row)
    return find_series(db, name, kind)


def set_charter(db: Database, series: Series, charter: bytes) -> None:
    db.execute("UPDATE series SET charter = ? WHERE id = ?", (charter, series.id))


def set_directions(db: Database, series: Series, directions: bytes) -> None:
    db.execute("UPDATE series SET directions = ? WHERE id = ?", (directions, series.id))


def as_stored_now(db: Database, series: Series) -> Series:
    """Return the series with any change that has been made since it was read."""
    return find_series(db, series.name, series.kind)


def all_series(db: Database) -> list[Series]:
    """Return every campaign and tournament, oldest first."""
    return [Series(*row) for row in db.execute("SELECT * FROM series ORDER BY id")]


def find_series(db: Database, typed: str, kind: Kind) -> Series:
    """Return the series of this kind and name, in any letter case. Raises `InputError` if there is none."""
    name = typed.strip().lower()
    row = name.isascii() and db.execute("SELECT * FROM series WHERE name = ?", (name,)).fetchone()
    if row and row[2] != kind:
        raise InputError(f"{name} is a {row[2]}. Use `pbem {row[2]}`.")
    if not row:
        names = [found for (found,) in db.execute("SELECT name FROM series WHERE kind = ?", (kind,))]
        hint = suggestion(name, names) or (f" The newest are: {', '.join(names[-5:])}." if names else "")
        raise InputError(f"There is no {kind} `{typed}` in this home.{hint}")
    return Series(*row)


def series_named(db: Database, typed: str) -> Series | None:
    """Return the campaign or tournament of this name, in any letter case, or None."""
    name = typed.strip().lower()
    row = name.isascii() and db.execute("SELECT * FROM series WHERE name = ?", (name,)).fetchone()
    return Series(*row) if row else None


def series_meant(db: Database, typed: str) -> Series | None:
    """Return the series that a command's argument names. If a game has that name too, the game is meant."""
    series = series_named(db, typed)
    return None if series and has_game(db, series.name) else series


def series_of(db: Database, game: str) -> Series | None:
    """Return the series that the named game belongs to, or None."""
    found = "SELECT series.* FROM series JOIN fixtures ON series = series.id JOIN games ON game = games.id"
    row = db.execute(f"{found} WHERE games.name = ?", (game,)).fetchone()
    return Series(*row) if row else None


def fixtures_of(db: Database, series: Series) -> list[Fixture]:
    """Return the games of a series, oldest first."""
    found = "SELECT name, round, sides, outcome, stand_ins FROM fixtures JOIN games ON game = id"
    rows = db.execute(f"{found} WHERE series = ? ORDER BY id", (series.id,))
    return [
        Fixture(
            name,
            round,
            msgspec.json.decode(sides),
            msgspec.json.decode(outcome or b"null", type=Outcome | None),
            msgspec.json.decode(stand_ins or b"null"),
        )
        for name, round, sides, outcome, stand_ins in rows
    ]


def signed_bytes(db: Database, series: Series) -> int:
    """Return the size of the signed entries of all its games, which its file cannot be less than."""
    found = "SELECT total(length(body)) FROM entries JOIN fixtures USING (game) WHERE series = ?"
    return int(db.execute(found, (series.id,)).fetchone()[0])


def add_fixture(db: Database, series: Series, round: int, sides: dict[str, str], game: str) -> None:
    db.execute(
        "INSERT INTO fixtures (game, series, round, sides) SELECT id, ?, ?, ? FROM games WHERE name = ?",
        (series.id, round, msgspec.json.encode(sides), game),
    )


def set_outcome(db: Database, fixture: Fixture) -> None:
    """Store how a game ended, and who finished it."""
    _update(db, "outcome", fixture.game, fixture.outcome and msgspec.json.encode(fixture.outcome))
    _update(db, "stand_ins", fixture.game, msgspec.json.encode(fixture.stand_ins))


def standings_of(db: Database, game: int) -> tuple[str, ...]:
    """Return the lines of standings for a game's reports, or none if the game is not in a series."""
    told = db.execute("SELECT standings FROM fixtures WHERE game = ?", (game,)).fetchone()
    return tuple(told[0].split("\n")) if told else ()


def post_standings(db: Database, games: Iterable[str], lines: list[str]) -> None:
    """Store the lines of standings that these games' reports are to show."""
    for game in games:
        _update(db, "standings", game, "\n".join(lines))


def awaiting_bots(db: Database, game: str) -> list[str]:
    """Return the names of the games, in the same series as `game`, in which it is the computer's turn."""
    if not (series := series_of(db, game)):
        return []
    found = "SELECT games.name FROM fixtures JOIN players USING (game) JOIN games ON id = game"
    where = "series = ? AND awaited AND kind = 'bot'"
    return [name for (name,) in db.execute(f"{found} WHERE {where} ORDER BY id", (series.id,))]


def _update(db: Database, column: str, game: str, value: object) -> None:
    db.execute(
        f"UPDATE fixtures SET {column} = ? WHERE game = (SELECT id FROM games WHERE name = ?)", (value, game)
    )
