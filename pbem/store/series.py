"""Campaigns and tournaments, and which games belong to each."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from pbem.errors import InputError, suggestion
from pbem.store.database import Database

Kind: TypeAlias = Literal["campaign", "tournament"]


class Series(NamedTuple):
    """A stored campaign or tournament."""

    id: int
    name: str
    kind: Kind
    charter: bytes  # JSON: all that was settled at its start
    sig: str  # the signature on the charter, for a campaign
    public: bool  # it and its games are on the club's pages


class Outcome(Struct, frozen=True):
    """How a game ended, by the names that its sides have in the series."""

    level: str
    winners: tuple[str, ...]
    points: dict[str, int]  # victory points


class Fixture(Struct, frozen=True):
    """One game of a series."""

    game: str
    round: int  # a tournament's round or a campaign's battle, from 1
    sides: dict[str, str]  # the side that each of the series' players has in this game
    outcome: Outcome | None


def add_series(db: Database, name: str, kind: Kind, charter: bytes, sig: str = "") -> Series:
    """Store a new series and return it. Raises `InputError` if the name is taken."""
    if taken := db.execute("SELECT kind FROM series WHERE name = ?", (name,)).fetchone():
        raise InputError(f"There is already a {taken[0]} `{name}` in this home. Choose another name.")
    db.execute("INSERT INTO series (name, kind, charter, sig) VALUES (?, ?, ?, ?)", (name, kind, charter, sig))
    return find_series(db, name, kind)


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


def series_of(db: Database, game: str) -> Series | None:
    """Return the series that the named game belongs to, or None."""
    found = "SELECT series.* FROM series JOIN fixtures ON series = series.id JOIN games ON game = games.id"
    row = db.execute(f"{found} WHERE games.name = ?", (game,)).fetchone()
    return Series(*row) if row else None


def fixtures_of(db: Database, series: Series) -> list[Fixture]:
    """Return the games of a series, oldest first."""
    found = "SELECT name, round, sides, outcome FROM fixtures JOIN games ON game = id WHERE series = ?"
    return [
        Fixture(
            name,
            round,
            msgspec.json.decode(sides),
            msgspec.json.decode(outcome or b"null", type=Outcome | None),
        )
        for name, round, sides, outcome in db.execute(f"{found} ORDER BY id", (series.id,))
    ]


def add_fixture(db: Database, series: Series, round: int, sides: dict[str, str], game: str) -> None:
    db.execute(
        "INSERT INTO fixtures (game, series, round, sides) SELECT id, ?, ?, ? FROM games WHERE name = ?",
        (series.id, round, msgspec.json.encode(sides), game),
    )


def set_outcome(db: Database, game: str, outcome: Outcome | None) -> None:
    _update(db, "outcome", game, outcome and msgspec.json.encode(outcome))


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
