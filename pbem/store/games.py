"""The list of a home's games, and their stored entries."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from pbem.errors import InputError, suggestion
from pbem.store.database import Database, damaged
from pbem.trust.entries import Entry
from pbem.trust.records import Terms

Access: TypeAlias = Literal["private", "public", "local"]
"""Who may open a game on the web with no link: nobody, any spectator, or the user of `pbem play`."""


class GameRow(NamedTuple):
    """A game's id, name and result, as listed without opening the game."""

    id: int
    name: str
    result: str | None


def add_game_row(db: Database, name: str, scenario: str, terms: Terms | None, access: Access) -> int:
    """Add a game to the list, and return its id. Raises `InputError` if the name is taken."""
    added = db.execute(
        "INSERT OR IGNORE INTO games (name, scenario, deadline, grace, access) VALUES (?, ?, ?, ?, ?)",
        (name, scenario, terms and terms.deadline, terms and terms.grace, access),
    )
    if not added.rowcount or added.lastrowid is None:
        raise InputError(f"There is already a game `{name}` in this home. Choose another name.")
    return added.lastrowid


def game_id(db: Database, typed: str) -> int:
    """Return the id of the game with this name, in any letter case. Raises `InputError` if there is none."""
    name = typed.strip().lower()
    if name.isascii() and (row := db.execute("SELECT id FROM games WHERE name = ?", (name,)).fetchone()):
        return int(row[0])
    if name.isascii() and (row := db.execute("SELECT kind FROM series WHERE name = ?", (name,)).fetchone()):
        raise InputError(
            f"{name} is a {row[0]}, not a game. `pbem {row[0]} standings {name}` lists its games."
        )
    names = [row[0] for row in db.execute("SELECT name FROM games ORDER BY id DESC LIMIT 1000")]
    hint = suggestion(typed, names) or (f" The newest are: {', '.join(names[:5])}." if names else "")
    raise InputError(f"There is no game `{typed}` in this home.{hint}")


def has_game(db: Database, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM games WHERE name = ?", (name,)).fetchone())


def is_public(db: Database, name: str) -> bool:
    """Return whether there is a game of this name that anyone may watch."""
    return bool(db.execute("SELECT 1 FROM games WHERE name = ? AND access = 'public'", (name,)).fetchone())


def local_games(db: Database, most: int) -> list[str]:
    """Return the names of the games that `pbem play` began: unfinished ones first, by their last move."""
    last = "SELECT at FROM entries WHERE game = id ORDER BY seq DESC LIMIT 1"
    order = f"ORDER BY result IS NOT NULL, ({last}) DESC, id DESC LIMIT ?"
    return [name for (name,) in db.execute(f"SELECT name FROM games WHERE access = 'local' {order}", (most,))]


def head_of(db: Database, name: str) -> str:
    """Return the hash of the newest entry of a game that exists, without opening the game."""
    newest = "SELECT hash FROM entries JOIN games ON id = game WHERE name = ? ORDER BY seq DESC LIMIT 1"
    if not (row := db.execute(newest, (name,)).fetchone()):
        raise damaged(name, "its first entry is missing")
    return str(row[0])


def first_free_name(db: Database, names: Iterable[str]) -> str:
    """Return the first of these names that no game has."""
    return next(name for name in names if not has_game(db, name))


def all_games(db: Database) -> list[GameRow]:
    """Return every game, oldest first."""
    return [GameRow(*row) for row in db.execute("SELECT id, name, result FROM games ORDER BY id")]


def games_awaiting_bots(db: Database) -> list[str]:
    """Return the names of the games in which it is the computer's turn."""
    found = "SELECT name FROM games WHERE id IN (SELECT game FROM players WHERE awaited AND kind = 'bot')"
    return [name for (name,) in db.execute(found)]


def is_dice_table(db: Database, game: int) -> bool:
    """Return whether a game is a dice table, and not one whose scenario is only called `dice`."""
    found = (
        "SELECT 1 FROM games JOIN entries ON game = id AND seq = 0 WHERE id = ? AND scenario = 'dice' "
        "AND json_extract(CAST(body AS TEXT), '$.scenario.rules') = 'none'"
    )
    return bool(db.execute(found, (game,)).fetchone())


def first_entry_time(db: Database) -> int | None:
    """Return when the home's oldest entry was written, or None if the home has no game."""
    at: int | None = db.execute("SELECT min(at) FROM entries").fetchone()[0]
    return at


def entries_from(db: Database, game: int, seq: int) -> list[tuple[Entry, str]]:
    """Return a game's entries from number `seq` on, each with the hash that was stored beside it."""
    found = "SELECT body, sig, hash FROM entries WHERE game = ? AND seq >= ? ORDER BY seq"
    return [(Entry(body, sig), hash) for body, sig, hash in db.execute(found, (game, seq))]


def stored_hash(db: Database, game: int, seq: int) -> str | None:
    """Return the hash that was stored beside entry `seq`, or None if there is no such entry."""
    row = db.execute("SELECT hash FROM entries WHERE game = ? AND seq = ?", (game, seq)).fetchone()
    return row[0] if row else None


def stored_secret(db: Database, game: int, seq: int, seal: str = "") -> tuple[str, bytes] | None:
    """Return the nonce and the JSON value behind an entry's own commitment or a seal, if it is stored."""
    found = "SELECT nonce, value FROM sealed WHERE game = ? AND seq = ? AND seal = ?"
    row: tuple[str, bytes] | None = db.execute(found, (game, seq, seal)).fetchone()
    return row
