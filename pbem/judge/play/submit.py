"""Taking one sheet: check it, play or announce it, and queue the reports."""

from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.play import repeated_mail
from pbem.judge.play.acceptance import Verdict, accept
from pbem.judge.play.resolve import as_stored, keeps_turn, resolve
from pbem.orders.model import Say, Sheet, Standing
from pbem.rules.adjudicate import plays
from pbem.rules.engine.ruling import Ruling
from pbem.store.database import Database
from pbem.store.ledger import Ledger
from pbem.store.memory import recall, remember
from pbem.store.outbox import Remarks
from pbem.times import HOUR

_THINKING = 60  # the most seconds that a report waits, so that it can tell the computer's reply as well


def play(db: Database, game: Game, side: str, sheet: Sheet, now: float, at_table: bool = False) -> Verdict:
    """Check a sheet, play or announce it and queue the reports, inside the caller's writing transaction.

    A turn that is played `at_table`, in a browser, may take many sheets, and is reported once.
    """
    if game.is_peer_game:
        raise InputError(f"{game.name} has no referee. Play it with `pbem peer turn {game.name} ORDERS`.")
    verdict = repeated_mail.unless_repeated(db, game, accept(game, side, sheet))
    if not verdict.check.accepted:
        return verdict
    repeated_mail.note_played(db, game, sheet.mail, len(game.entries))
    ledger = Ledger(db, game.id, game.name)
    if game.notice_time and plays(verdict.sheet):
        from pbem.judge.play import beacon_notices

        orders = as_stored(verdict.sheet).text
        beacon_notices.announce(db, ledger, game, verdict.side, orders, now, remarks_on(verdict))
    elif at_table:
        ruling = resolve(ledger, game, verdict.side, verdict.sheet, at_table=True, checked=verdict.check)
        _report_once(ledger, game, verdict, ruling, now)
    else:
        resolve(ledger, game, verdict.side, verdict.sheet, checked=verdict.check)
        ledger.queue_reports({verdict.side: remarks_on(verdict)}, only=_sole_readers(game, verdict))
    return verdict


def _report_once(ledger: Ledger, game: Game, verdict: Verdict, ruling: Ruling, now: float) -> None:
    """Queue the reports of a sheet from the table that ends a turn. Any other waits for the next report.

    Each of the computer's sheets puts the waiting report off again, so that it tells the whole turn.
    """
    side, awaited = verdict.side, ruling.state.awaiting
    if plays(verdict.sheet) and (game.players[side].kind == "bot" or not keeps_turn(ruling, side)):
        bot_is_next = any(game.players[name].kind == "bot" for name in awaited)
        ledger.queue_reports({side: remarks_on(verdict)}, not_before=bot_is_next * round(now + _THINKING))
        return
    ledger.leave_untold(plays(verdict.sheet), _sole_readers(game, verdict))
    if not plays(verdict.sheet) and any(isinstance(order, Say) for order in verdict.sheet.orders):
        _pass_on_talk(ledger, game, side, round(now))


def _pass_on_talk(ledger: Ledger, game: Game, side: str, now: int) -> None:
    """Mail a message from the table within the hour, since the other players may never open the table.

    Out of turn it goes at once, but only once an hour. Otherwise the turn's report may still take it along.
    """
    others = [name for name in game.players if name != side]
    if side in game.state.awaiting:
        ledger.ensure_reports(others, now + HOUR)
        return
    key = f"talk mailed for {side} in {game.name}"
    due = max(now, min(int(recall(ledger.db, key) or 0), now) + HOUR)
    if ledger.ensure_reports(others, due):
        remember(ledger.db, key, str(due))


def _sole_readers(game: Game, verdict: Verdict) -> tuple[str, ...]:
    """Return the only sides that get a report of this sheet, or () if every reader gets one.

    In a game with secrets, an empty report would tell the enemy that a standing order has changed.
    """
    private = game.scenario.has_secrets and all(isinstance(order, Standing) for order in verdict.sheet.orders)
    return game.scenario.team_of(verdict.side) if private else ()


def remarks_on(verdict: Verdict) -> Remarks:
    """Return what only the sender's report says of a sheet: its notes, and the lines that were not played."""
    return Remarks(verdict.check.lasting_notes, verdict.sheet.unplayed, verdict.sheet.ignored)
