"""Replacing a reply code, or a link to the table, that has reached another address than its owner's."""

from pbem.judge.games.game import Game
from pbem.judge.play import acts
from pbem.mail.handling.answer import MailAnswer
from pbem.store import outbox
from pbem.store.database import Database
from pbem.store.seats import ReplyCode, Seat
from pbem.times import HOUR


def replace_code(db: Database, game: Game, code: ReplyCode, how: str, answer: MailAnswer, now: float) -> bool:
    """Replace a leaked reply code and mail the new one. Return False if the code does not work anyway.

    `how` is a sentence that tells the owner how it leaked. The new mail counts against the cap of `answer`.
    """
    side = code.seat.side
    if game.players[side].code != code.code or game.state.result:
        return False
    acts.replace_exposed_code(db, game, side, how)
    _count(db, answer, now)
    return True


def replace_link(db: Database, game: Game, seat: Seat, why: str, answer: MailAnswer, now: float) -> None:
    """Replace a seat's link and mail the new one, which counts against the cap of `answer`."""
    acts.replace_link(db, game, seat.side, why)
    _count(db, answer, now)


def _count(db: Database, answer: MailAnswer, now: float) -> None:
    if not answer.spend():  # past the cap the report is still sent, but late, to slow any mail loop
        outbox.delay_newest(db, round(now) + HOUR)
