"""Making the rolls that a mail asks of a dice table."""

from pbem.errors import InputError
from pbem.judge.dice_table.table import check_requests, roll
from pbem.judge.games.game import Game
from pbem.messages.roll_lines import NotRolled, read_rolls
from pbem.messages.texts import Texts
from pbem.store.database import Database

HOW = 'Write a line for each roll, as in "roll 2d6+1 for the attack on Minsk".'


def roll_from(db: Database, game: Game, side: str, texts: Texts, subject: str) -> None:
    """Make all of a mail's rolls, or raise `NotRolled` and make none."""
    requests = read_rolls(texts, subject)
    try:
        check_requests(game, side, requests)
    except InputError as error:
        raise NotRolled(str(error)) from None
    roll(db, game, side, requests)
