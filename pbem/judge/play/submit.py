"""Taking one sheet: check it, play or announce it, and queue the reports."""

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.play import beacon_notices, repeated_mail
from pbem.judge.play.acceptance import Verdict, accept
from pbem.judge.play.resolve import resolve
from pbem.orders.model import Sheet, Standing
from pbem.rules.adjudicate import plays
from pbem.store.database import Database
from pbem.store.ledger import Ledger
from pbem.store.outbox import Remarks


def play(db: Database, game: Game, side: str, sheet: Sheet, now: float) -> Verdict:
    """Check a sheet, play or announce it and queue the reports, inside the caller's writing transaction."""
    if game.is_peer_game:
        raise InputError(f"{game.name} has no referee. Play it with `pbem peer turn {game.name} ORDERS`.")
    verdict = repeated_mail.unless_repeated(db, game, accept(game, side, sheet))
    if not verdict.check.accepted:
        return verdict
    repeated_mail.note_played(db, game, sheet.mail, len(game.entries))
    ledger = Ledger(db, game.id, game.name)
    if game.notice_time and plays(verdict.sheet):
        beacon_notices.announce(db, ledger, game, verdict.side, verdict.sheet, now, remarks_on(verdict))
    else:
        resolve(ledger, game, verdict.side, verdict.sheet)
        ledger.queue_reports({verdict.side: remarks_on(verdict)}, only=_sole_readers(game, verdict))
    return verdict


def _sole_readers(game: Game, verdict: Verdict) -> tuple[str, ...]:
    """Return the only sides that get a report of this sheet, or () if every reader gets one.

    In a game with secrets, an empty report would tell the enemy that a standing order has changed.
    """
    private = game.scenario.has_secrets and all(isinstance(order, Standing) for order in verdict.sheet.orders)
    return game.scenario.team_of(verdict.side) if private else ()


def remarks_on(verdict: Verdict) -> Remarks:
    """Return what only the sender's report says of a sheet: its notes, and the lines that were not played."""
    return Remarks(verdict.check.lasting_notes, verdict.sheet.unplayed, verdict.sheet.ignored)
