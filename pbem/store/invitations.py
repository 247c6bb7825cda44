"""Games that were asked for by mail, and the invitations to them."""

from typing import NamedTuple

from pbem.store.database import Database


class Proposal(NamedTuple):
    """A game that somebody has asked for. It begins when all of its invitations are accepted."""

    starter: str  # the address that asked for the game
    at: int
    request: bytes  # JSON: the scenario, name, players and settings
    closed: bool  # the game has begun or was called off


def add_proposal(db: Database, starter: str, request: bytes, now: float) -> int:
    """Store a request for a game, and return the new proposal's id."""
    row = (starter, round(now), request)
    added = db.execute("INSERT INTO proposals (starter, at, request) VALUES (?, ?, ?)", row)
    assert added.lastrowid
    return added.lastrowid


def proposal(db: Database, id: int) -> Proposal:
    found = "SELECT starter, at, request, closed FROM proposals WHERE id = ?"
    return Proposal(*db.execute(found, (id,)).fetchone())


def proposals_since(db: Database, starter: str, since: float) -> int:
    """Return how many games an address has asked for since a given time."""
    found = "SELECT count(*) FROM proposals WHERE starter = ? AND at > ?"
    return int(db.execute(found, (starter, since)).fetchone()[0])


def close_proposal(db: Database, id: int) -> None:
    db.execute("UPDATE proposals SET closed = 1 WHERE id = ?", (id,))


def add_invitation(db: Database, code: str, proposal: int, mailbox: str) -> None:
    db.execute("INSERT INTO invitations VALUES (?, ?, ?, 0)", (code, proposal, mailbox))


def invitations_to(db: Database, mailbox: str) -> list[tuple[str, int]]:
    """Return the code and the proposal's id of each invitation that this address has been sent."""
    return db.execute("SELECT code, proposal FROM invitations WHERE mailbox = ?", (mailbox,)).fetchall()


def accept(db: Database, code: str) -> bool:
    """Mark an invitation as accepted. Return False if it was accepted before."""
    mark = "UPDATE invitations SET accepted = 1 WHERE code = ? AND NOT accepted"
    return bool(db.execute(mark, (code,)).rowcount)


def yet_to_accept(db: Database, proposal: int) -> list[str]:
    """Return the invited addresses that have not yet accepted a proposal."""
    found = "SELECT mailbox FROM invitations WHERE proposal = ? AND NOT accepted"
    return [mailbox for (mailbox,) in db.execute(found, (proposal,))]


def ignored_last_invitation(db: Database, mailbox: str) -> bool:
    """Return whether this address has been invited before, and has not accepted its newest invitation."""
    newest = "SELECT accepted FROM invitations WHERE mailbox = ? ORDER BY rowid DESC LIMIT 1"
    return bool(db.execute(newest, (mailbox,)).fetchone() == (0,))
