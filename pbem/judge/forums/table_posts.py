"""Choosing what goes in a dice table's public post, and in each player's private message."""

from pbem.judge.dice_table.proof import provable_runs
from pbem.judge.dice_table.report import table_document, told_of
from pbem.judge.dice_table.table import state_of
from pbem.judge.forums.composing import Post
from pbem.judge.games.game import Game
from pbem.report.document.blocks import Document, Paragraph
from pbem.report.document.posts import Markup, posts
from pbem.store.database import Database


def public_table_post(db: Database, game: Game, entries: range, markup: Markup, limit: int) -> Post:
    """Return the post that tells the thread of these entries. It is divided if one proof cannot hold them."""
    documents = (table_document(db, game, run) for run in provable_runs(game, entries))
    return Post([text for document in documents for text in posts(document, markup, limit)], None)


def private_table_message(
    db: Database, game: Game, side: str, entries: range, markup: Markup, limit: int, link: str | None
) -> Post | None:
    """Return a side's private message, or None if its hand is as it was and it has no new `link`."""
    if game.state.result:  # every hand is public by now
        return None
    has_shown = any((one.side, one.verb) == (side, "show") for one in told_of(game, entries))
    if has_shown or state_of(db, game).hidden_in(side, entries):
        return Post(posts(table_document(db, game, entries, side, link=link), markup, limit), None)
    if not link:
        return None
    use = Paragraph("You can roll, draw and see your hand there. Use it in place of any older link.")
    return Post(
        posts(Document(headline=f"You are {side} at {game.name}.", link=link, lead=[use]), markup), None
    )
