"""A dice table by mail: making a mail's rolls, and the mail that tells everyone of them."""

from pbem.errors import InputError
from pbem.judge.dice_table.report import headline, table_page
from pbem.judge.dice_table.table import check_requests, roll, rolls_of
from pbem.judge.games.game import Game
from pbem.mail.sending.letters import Content
from pbem.messages.roll_lines import NotRolled, read_rolls
from pbem.messages.texts import Texts
from pbem.report.render import lay_out
from pbem.store.database import Database

HOW = 'Write a line for each roll, as in "roll 2d6+1 for the attack on Minsk".'


def roll_from(db: Database, game: Game, side: str, texts: Texts, subject: str) -> None:
    """Make all of a mail's rolls, or none."""
    requests = read_rolls(texts, subject)
    try:
        check_requests(game, side, requests)
    except InputError as error:
        raise NotRolled(str(error)) from None
    roll(db, game, side, requests)


def table_content(game: Game, entries: range, side: str | None) -> Content:
    rolls = [made for made in rolls_of(game) if made.seq in entries]
    code = side and game.players[side].code
    page = table_page(game, rolls, side, code)
    subject = f"{game.name}{f' code {code}' if code else ''} - {headline(rolls)}"
    return Content(subject, lay_out(page, "text"), lay_out(page, "html"))
