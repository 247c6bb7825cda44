"""What campaigns and tournaments share: games that follow one another, and the standings between them.

The next game starts in the transaction that ends the last. So it starts once, whoever dies or races.
"""

import sqlite3
from collections.abc import Iterable
from itertools import count
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from pbem.errors import InputError, suggestion
from pbem.game.state import State
from pbem.judge.games.start import Plan, game_name, start_game

Kind: TypeAlias = Literal["campaign", "tournament"]

_LONGEST_NAME = 28  # so that its games' names fit


class Series(NamedTuple):
    id: int
    name: str
    kind: Kind
    charter: bytes  # JSON: all that was settled at its start
    sig: str  # of a campaign's charter


class Outcome(Struct, frozen=True):
    """How a game ended, by the names that its sides have in the series."""

    level: str
    winners: tuple[str, ...]
    points: dict[str, int]  # victory points


class Fixture(Struct, frozen=True):
    game: str
    round: int  # or a battle's number, from 1
    sides: dict[str, str]  # the side that each of the series' players has in this game
    outcome: Outcome | None


def outcome_of(state: State, sides: dict[str, str]) -> Outcome | None:
    if not (result := state.result):
        return None
    won = state.scenario.team_of(result.winner) if result.winner else ()
    winners = tuple(name for name, side in sides.items() if side in won)
    return Outcome(result.level, winners, {name: state.points[side] for name, side in sides.items()})


def series_name(typed: str, kind: Kind) -> str:
    try:
        name = game_name(typed)
    except InputError:
        name = ""
    if not 0 < len(name) <= _LONGEST_NAME:
        raise InputError(
            f"`{typed}` cannot name a {kind}. Use at most {_LONGEST_NAME} letters (a to z) and digits, "
            "with hyphens between words, as winter-war."
        )
    return name


def add_series(db: sqlite3.Connection, name: str, kind: Kind, charter: bytes, sig: str = "") -> Series:
    if taken := db.execute("SELECT kind FROM series WHERE name = ?", (name,)).fetchone():
        raise InputError(f"There is already a {taken[0]} `{name}` in this home. Choose another name.")
    db.execute("INSERT INTO series VALUES (NULL, ?, ?, ?, ?)", (name, kind, charter, sig))
    return find_series(db, name, kind)


def find_series(db: sqlite3.Connection, typed: str, kind: Kind) -> Series:
    name = typed.strip().lower()
    row = name.isascii() and db.execute("SELECT * FROM series WHERE name = ?", (name,)).fetchone()
    if row and row[2] != kind:
        raise InputError(f"{name} is a {row[2]}. Use `pbem {row[2]}`.")
    if not row:
        names = [found for (found,) in db.execute("SELECT name FROM series WHERE kind = ?", (kind,))]
        hint = suggestion(name, names) or (f" The newest are: {', '.join(names[-5:])}." if names else "")
        raise InputError(f"There is no {kind} `{typed}` in this home.{hint}")
    return Series(*row)


def series_of(db: sqlite3.Connection, game: str) -> Series | None:
    found = "SELECT series.* FROM series JOIN fixtures ON series = series.id JOIN games ON game = games.id"
    row = db.execute(f"{found} WHERE games.name = ?", (game,)).fetchone()
    return Series(*row) if row else None


def fixtures_of(db: sqlite3.Connection, series: Series) -> list[Fixture]:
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


def free_name(db: sqlite3.Connection, wanted: str) -> str:
    """A name that another game has taken meanwhile must not hold up the sheet that ends a battle."""
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(n for n in names if not db.execute("SELECT 1 FROM games WHERE name = ?", (n,)).fetchone())


def start_fixture(
    db: sqlite3.Connection, series: Series, round: int, sides: dict[str, str], plan: Plan
) -> None:
    """A game that is over before it begins is left for the caller to notice, with `note_outcome`."""
    start_game(db, plan)
    db.execute(
        "INSERT INTO fixtures (game, series, round, sides) SELECT id, ?, ?, ? FROM games WHERE name = ?",
        (series.id, round, msgspec.json.encode(sides), plan.name),
    )


def note_outcome(db: sqlite3.Connection, fixture: Fixture, state: State) -> None:
    outcome = outcome_of(state, fixture.sides)
    _update(db, "outcome", fixture.game, outcome and msgspec.json.encode(outcome))


def post_standings(db: sqlite3.Connection, games: Iterable[str], lines: list[str]) -> None:
    """What these games' reports are to say from now on."""
    for game in games:
        _update(db, "standings", game, "\n".join(lines))


def game_over(db: sqlite3.Connection, game: str, state: State) -> None:
    """Note the result, and start whatever waited for it."""
    if not (series := series_of(db, game)):
        return
    fixture = next(one for one in fixtures_of(db, series) if one.game == game)
    if fixture.outcome:
        return
    note_outcome(db, fixture, state)
    if series.kind == "campaign":
        from pbem.judge.series.campaigns.running import next_battle

        next_battle(db, series, game)
    else:
        from pbem.judge.series.tournaments.running import next_round

        next_round(db, series, game)


def awaiting_bots(db: sqlite3.Connection, game: str) -> list[str]:
    """The games of this one's series in which it is the computer's turn."""
    if not (series := series_of(db, game)):
        return []
    found = "SELECT games.name FROM fixtures JOIN players USING (game) JOIN games ON id = game"
    where = "series = ? AND awaited AND kind = 'bot'"
    return [name for (name,) in db.execute(f"{found} WHERE {where} ORDER BY id", (series.id,))]


def _update(db: sqlite3.Connection, column: str, game: str, value: object) -> None:
    db.execute(
        f"UPDATE fixtures SET {column} = ? WHERE game = (SELECT id FROM games WHERE name = ?)", (value, game)
    )
