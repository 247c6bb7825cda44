"""Replacing a reply code that has reached another address than its owner's."""

from pbem.judge.games.game import Game
from pbem.judge.play import acts
from pbem.mail.handling.answer import Answer
from pbem.store import outbox
from pbem.store.database import Database
from pbem.store.seats import ReplyCode
from pbem.times import HOUR


def replace_code(db: Database, game: Game, code: ReplyCode, how: str, answer: Answer, now: float) -> bool:
    """False if the code no longer works anyway. `how` is a sentence for its owner, whose `answer` that is."""
    side = code.seat.side
    if game.players[side].code != code.code or game.state.result:
        return False
    acts.replace_exposed_code(db, game, side, how)
    if not answer.spend():  # the player must have the new code, but a loop must be slow
        outbox.delay_newest(db, round(now) + HOUR)
    return True
