"""Who plays and who observes each game, with their reply codes."""

from typing import NamedTuple

from pbem.players import Player, mailbox
from pbem.store.database import Database
from pbem.store.outbox import OBSERVER, Reader

SEAT_COLUMNS = "game, side, address, games.name, awaited, result IS NOT NULL"


class Seat(NamedTuple):
    """A place in a game that mail goes to: a side's, or an observer's."""

    game: int
    side: str
    address: str
    name: str  # the game's name
    awaited: bool  # the game is waiting for this side
    over: bool  # the game has ended

    @property
    def reader(self) -> Reader:
        return Reader(self.game, self.side, self.address)


class ReplyCode(NamedTuple):
    """A reply code, current or old, and the seat that it was given to."""

    code: str
    seat: Seat
    ended: str | None  # why the code stopped working; None while it works


def seats_of(db: Database, sender: str) -> list[Seat]:
    """Return an address's seats as player or observer: the awaited ones first, and finished games last."""
    played = f"SELECT {SEAT_COLUMNS} FROM players JOIN games ON id = game WHERE mailbox = ? AND kind = 'mail'"
    watched = (
        "SELECT game, ?, address, name, 0, result IS NOT NULL FROM observers JOIN games ON id = game "
        "WHERE mailbox = ?"
    )
    rows = [*db.execute(played, (sender,)), *db.execute(watched, (OBSERVER, sender))]
    return sorted(map(Seat._make, rows), key=lambda seat: (seat.over, not seat.awaited, -seat.game))


def find_code(db: Database, code: str) -> ReplyCode | None:
    """Look up a mail player's reply code, current or old. Return None if there is no such code."""
    found = (
        f"SELECT {SEAT_COLUMNS}, ended FROM codes JOIN players USING (game, side) JOIN games ON id = game "
        "WHERE codes.code = ? AND kind = 'mail'"
    )
    row = db.execute(found, (code,)).fetchone()
    return ReplyCode(code, Seat(*row[:-1]), row[-1]) if row else None


def players_of(db: Database, game: int) -> dict[str, Player]:
    """Return each side's player, in turn order."""
    found = "SELECT side, kind, address, name, code FROM players WHERE game = ? ORDER BY rowid"
    return {side: Player(*rest) for side, *rest in db.execute(found, (game,))}


def plays_at_table(db: Database, game: int, side: str) -> bool:
    """Return whether a side's last sheet came from the table or, with none, `pbem play` began the game."""
    last = "SELECT ended FROM codes WHERE game = ?1 AND side = ?2 AND ended IN ('played', 'table')"
    found = f"SELECT coalesce(({last} ORDER BY rowid DESC) = 'table', access = 'local') FROM games"
    return bool(db.execute(f"{found} WHERE id = ?1", (game, side)).fetchone()[0])


def observers_of(db: Database, game: int) -> tuple[str, ...]:
    found = "SELECT address FROM observers WHERE game = ? ORDER BY rowid"
    return tuple(address for (address,) in db.execute(found, (game,)))


def drop_observer(db: Database, game: int, address: str) -> bool:
    """Remove an observer, and give up the mail still queued for them. Return False if there is none."""
    where, observer = "WHERE game = ? AND mailbox = ?", (game, mailbox(address))
    if not (row := db.execute(f"SELECT address FROM observers {where}", observer).fetchone()):
        return False
    db.execute(f"DELETE FROM observers {where}", observer)
    unsent = "UPDATE outbox SET next_try = NULL WHERE game = ? AND side = ? AND recipient = ?"
    db.execute(unsent, Reader(game, OBSERVER, row[0]))
    return True


def mark_bouncing(db: Database, mailbox: str, reason: str, now: float) -> None:
    db.execute("INSERT OR REPLACE INTO bounces VALUES (?, ?, ?)", (mailbox, reason, round(now)))


def clear_bouncing(db: Database, mailbox: str) -> bool:
    """Forget that mail to this address bounced. Return False if no bounce was recorded."""
    return bool(db.execute("DELETE FROM bounces WHERE mailbox = ?", (mailbox,)).rowcount)
