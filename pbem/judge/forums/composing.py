"""Choosing what goes in a game's public post, and in each player's private message."""

from typing import NamedTuple

from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.report.briefing import Briefing
from pbem.report.document.posts import Markup
from pbem.report.render import render_posts


class Post(NamedTuple):
    """A post or a private message."""

    texts: list[str]  # one, unless the forum's limit divides it
    map: Briefing | None  # what its map is drawn from, if it has one


def public_post(game: Game, entries: range, markup: Markup, limit: int) -> Post:
    """Return the one post that tells the thread of these entries, and asks for the next orders."""
    briefing = briefings.brief(game, None, entries)
    return Post(render_posts(briefing, markup, limit), briefing)


def private_message(
    game: Game, side: str, entries: range, markup: Markup, limit: int, link: str | None = None
) -> Post | None:
    """Return a side's private message about these entries, or None if nothing in it would be new and secret.

    Give the side's `link` to the table only if the player has not been sent it.
    """
    briefing = briefings.brief(game, side, entries)
    return Post(render_posts(briefing, markup, limit), briefing if game.scenario.has_secrets else None)
