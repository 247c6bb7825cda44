"""Playing the lines that a mail sends to a dice table."""

from pbem.judge.dice_table.play import LinesRefused, play_lines, refusal
from pbem.judge.dice_table.table import state_of
from pbem.judge.games.game import Game
from pbem.mail.handling.incoming import IncomingMail
from pbem.messages.table_lines import asks_of_table, read_asked
from pbem.store.database import Database

_HOW = 'Send it all again, with a line for each thing, as in "roll 2d6+1 for the attack on Minsk".'
NO_COMMANDS = refusal("A dice table has no checks, hints, offers, undos or vacations.").sentences


def has_lines(db: Database, game: Game, mail: IncomingMail) -> bool:
    return asks_of_table(mail.texts, state_of(db, game))


def play_mail(db: Database, game: Game, side: str, mail: IncomingMail, now: float) -> list[str]:
    """Play all of a mail's lines and return [], or play none and return the paragraphs that say why."""
    try:
        if unreadable := mail.why_unreadable:
            raise refusal(unreadable)
        asked = read_asked(mail.texts, mail.envelope.subject, game.name, state_of(db, game))
        play_lines(db, game, side, asked.lines, now, asked.tables)
    except LinesRefused as why:
        return why.sentences + [_HOW] * (not game.state.result)
    return []
