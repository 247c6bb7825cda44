"""Who holds which side of a stored peer game, and whose entry comes next."""

from msgspec.structs import replace

from pbem.judge.games.game import Game
from pbem.judge.games.stored_entry import StoredEntry
from pbem.report.briefing import Briefing
from pbem.store.database import damaged
from pbem.trust.keys import fingerprint
from pbem.trust.records import GameRecord, JoinRecord, OrdersRecord


def keys_of(game: Game) -> dict[str, str]:
    """Return each side's public key, the starter's first. There is only one until the opponent has joined.

    A refereed game gives the referee's key, under the side "".
    """
    records = (entry.record for entry in game.entries[:2])
    return {
        record.side or "": record.key for record in records if isinstance(record, GameRecord | JoinRecord)
    }


def own_side(game: Game) -> str:
    """Return the side that this home plays."""
    own = game.signer.key
    for side, key in keys_of(game).items():
        if key == own:
            return side
    raise damaged(game.name, "neither of its keys is this home's")


def opponent(game: Game, side: str) -> str:
    return next(name for name in game.scenario.side_names if name != side)


def awaited(game: Game) -> str | None:
    """Return the side that must write the next entry, or None once the game is over."""
    return _debt(game, game.entries[-1])[0] or game.state.to_move


def between_peers(game: Game, entries: range, briefing: Briefing) -> Briefing:
    """Adapt a briefing to a peer game: show both players' keys, and wait for the side that owes an entry."""
    side, note = _debt(game, game.entries[entries.stop - 1])
    if side:
        briefing.view.awaiting = (side,)
    keys = {side: fingerprint(key) for side, key in keys_of(game).items()}
    return replace(briefing, fingerprint=None, peers=keys, notes=(*briefing.notes, *filter(None, [note])))


def _debt(game: Game, newest: StoredEntry) -> tuple[str | None, str]:
    """Return the side that must write an entry before any sheet can be sent, and a sentence saying why."""
    record = newest.record
    if isinstance(record, GameRecord | OrdersRecord):
        other = opponent(game, record.side or "")
        if isinstance(record, GameRecord):
            return other, f"{other} has yet to join."
        return other, f"The sheet from {record.side} in entry {newest.seq} is played when {other} answers it."
    if isinstance(record, JoinRecord) and not game.entries[0].events:
        starter = opponent(game, record.side)
        return starter, f"The game begins with a roll, which is made when {starter} takes this file."
    return None, ""
