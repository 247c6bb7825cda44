"""The holds on restored games. A game is held until each side has confirmed its head."""

from collections.abc import Iterable

from pbem.store.database import Database
from pbem.trust.records import Confirmation


def holds_of(db: Database, game: int) -> dict[str, Confirmation | None]:
    """Return who has confirmed the head for each side of a held game, with None where nobody has yet.

    The result is empty if the game is not held.
    """
    return dict(db.execute("SELECT side, confirmed FROM holds WHERE game = ?", (game,)))


def hold_side(db: Database, game: int, side: str, confirmed: Confirmation | None) -> None:
    """Put a game on hold for one side. `confirmed` is who has confirmed the head for it, if anyone has."""
    db.execute("INSERT OR REPLACE INTO holds VALUES (?, ?, ?)", (game, side, confirmed))


def hold_every_side(db: Database, game: int) -> None:
    """Put a game on hold, with no side's head confirmed."""
    db.execute("INSERT OR REPLACE INTO holds SELECT game, side, NULL FROM players WHERE game = ?", (game,))


def confirm_sides(db: Database, game: int, sides: Iterable[str], how: Confirmation) -> None:
    """Record that the head is confirmed for these sides. A side that has a confirmation already keeps it."""
    mark = "UPDATE holds SET confirmed = ? WHERE game = ? AND side = ? AND confirmed IS NULL"
    db.executemany(mark, [(how, game, side) for side in sides])


def lift_hold(db: Database, game: int) -> None:
    db.execute("DELETE FROM holds WHERE game = ?", (game,))
