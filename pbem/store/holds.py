"""The holds on restored games. A game is held until each side has confirmed its head."""

from collections.abc import Iterable

from pbem.store.database import Database
from pbem.trust.records import Confirmation


def holds_of(db: Database, game: int) -> dict[str, Confirmation | None]:
    """For each side of a held game, on whose word it is confirmed so far. Empty if the game is not held."""
    return dict(db.execute("SELECT side, confirmed FROM holds WHERE game = ?", (game,)))


def hold_side(db: Database, game: int, side: str, confirmed: Confirmation | None) -> None:
    db.execute("INSERT OR REPLACE INTO holds VALUES (?, ?, ?)", (game, side, confirmed))


def hold_every_side(db: Database, game: int) -> None:
    db.execute("INSERT OR REPLACE INTO holds SELECT game, side, NULL FROM players WHERE game = ?", (game,))


def confirm_sides(db: Database, game: int, sides: Iterable[str], how: Confirmation) -> None:
    """A side that is confirmed already keeps its earlier confirmation."""
    mark = "UPDATE holds SET confirmed = ? WHERE game = ? AND side = ? AND confirmed IS NULL"
    db.executemany(mark, [(how, game, side) for side in sides])


def lift_hold(db: Database, game: int) -> None:
    db.execute("DELETE FROM holds WHERE game = ?", (game,))
