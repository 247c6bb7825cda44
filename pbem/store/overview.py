"""The status of a home's games and of its mail queue, read without opening any game."""

from msgspec import Struct

from pbem.store.clocks import HINDRANCES
from pbem.store.database import Database
from pbem.store.games import is_dice_table
from pbem.store.outbox import WAITING
from pbem.text import listed


class GameStatus(Struct, kw_only=True):
    """A summary of one game: its turn, its players, whom it waits for, and any trouble with its mail."""

    name: str
    scenario: str
    turn: int  # 0 is the set-up
    result: str | None
    deadline: int | None  # seconds for a turn
    queued: int  # how many of its mails are still to send
    to_move: str | None = None
    awaiting: list[str] = []
    due_at: int | None = None  # None until the report that asks for the turn has been sent
    overdue: bool = False
    halted: str | None = None  # what the game waits for, if not for a side's sheet
    stopped: dict[str, str] = {}  # why a clock is stopped, by side
    players: dict[str, str] = {}
    observers: list[str] = []
    bouncing: dict[str, str] = {}  # why mail bounces, by address
    is_dice_table: bool = False  # if so, `turn` is the number of its newest roll


class MailStatus(Struct):
    """A summary of one mail that is still to send."""

    game: str | None
    recipient: str
    what: str  # "report", or a note's heading
    tries: int
    error: str | None


def overview(db: Database, name: str | None = None) -> list[GameStatus]:
    """Return the status of every game, oldest first, or only of the one named."""
    only, given = ("WHERE games.name = ?", (name,)) if name else ("", ())
    queued = f"SELECT count(*) FROM outbox WHERE game = games.id AND {WAITING}"
    rows = db.execute(
        f"SELECT id, name, scenario, turn, result, deadline, ({queued}) FROM games {only} ORDER BY id", given
    )
    games = {
        id: GameStatus(
            name=name, scenario=scenario, turn=turn, result=result, deadline=deadline, queued=mails
        )
        for id, name, scenario, turn, result, deadline, mails in rows
    }
    seats = (
        "SELECT game, side, kind, address, players.name, awaited, due_at, stage, waits_for, reason "
        "FROM games JOIN players ON id = game LEFT JOIN clocks USING (game, side) "
        "LEFT JOIN bounces USING (mailbox)"
    )
    for id, side, kind, address, player, awaited, due_at, stage, waits_for, bounce in db.execute(
        f"{seats} {only} ORDER BY players.rowid", given
    ):
        game = games[id]
        game.players[side] = {"mail": address, "forum": f"forum:{player}"}.get(kind, kind)
        if bounce:
            game.bouncing[address] = bounce
        if waits_for:
            game.stopped[side] = HINDRANCES[waits_for]
        if awaited:
            game.awaiting.append(side)
            game.to_move = game.awaiting[0]
            game.due_at = min(filter(None, (game.due_at, due_at)), default=None)
            game.overdue |= stage in ("late", "missed")
    for id, address in db.execute(f"SELECT id, address FROM games JOIN observers ON id = game {only}", given):
        games[id].observers.append(address)
    rolls = (  # each line that begins with "roll" is made one character shorter
        "SELECT coalesce(sum(length(lines) - length(replace(lines, char(10) || 'roll ', 'roll '))), 0) "
        "FROM (SELECT char(10) || json_extract(CAST(body AS TEXT), '$.orders') AS lines "
        "FROM entries WHERE game = ?)"
    )
    for id, game in games.items():
        if game.scenario == "dice" and is_dice_table(db, id):
            game.is_dice_table = True
            (game.turn,) = db.execute(rolls, (id,)).fetchone()
    for (id,) in db.execute(f"SELECT id FROM games JOIN notices ON id = game {only}", given):
        games[id].halted = "the beacon"
    for game in games.values():
        if not (
            game.result
            or game.awaiting
            or game.halted
            or game.is_dice_table
            or "peer" in game.players.values()
        ):
            game.halted = "the moderator to resume it"
    unconfirmed: dict[int, list[str]] = {}
    held = "SELECT id, side FROM games JOIN holds ON id = game AND confirmed IS NULL"
    for id, side in db.execute(f"{held} {only} ORDER BY holds.rowid", given):
        unconfirmed.setdefault(id, []).append(side)
        games[id].halted = f"{listed(unconfirmed[id])} to confirm the restored head"
    return list(games.values())


def queue(db: Database) -> list[MailStatus]:
    """Return the mails that are still to send, oldest first."""
    rows = db.execute(
        "SELECT (SELECT name FROM games WHERE id = game), recipient, "
        "CASE kind WHEN 'report' THEN kind ELSE heading END, tries, error "
        f"FROM outbox WHERE {WAITING} ORDER BY id"
    )
    return [MailStatus(*row) for row in rows]
