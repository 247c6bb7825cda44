"""Replacing a reply code that has reached another address than its owner's."""

import sqlite3

from pbem.judge.games.game import Game
from pbem.judge.play import acts
from pbem.mail.handling.answer import HOUR, Answer
from pbem.mail.handling.incoming import ReplyCode
from pbem.store import outbox


def replace_code(
    db: sqlite3.Connection, game: Game, code: ReplyCode, how: str, answer: Answer, now: float
) -> bool:
    """False if the code no longer works anyway. `how` is a sentence for its owner, whose `answer` that is."""
    side = code.seat.side
    if game.players[side].code != code.code or game.state.result:
        return False
    acts.replace_exposed_code(db, game, side, how)
    if not answer.spend():  # the player must have the new code, but a loop must be slow
        db.execute("UPDATE outbox SET next_try = ? WHERE id = ?", (round(now) + HOUR, outbox.newest(db)))
    return True
