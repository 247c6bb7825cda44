"""Choosing what goes in a game's public post, and in each player's private message."""

from typing import NamedTuple

from msgspec.structs import replace

from pbem.judge.forums.secret_news import has_own_map, has_secret_news
from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.report.briefing import Briefing
from pbem.report.document.posts import Markup
from pbem.report.render import render_link, render_private_message, render_thread_post


class Post(NamedTuple):
    """A post or a private message."""

    texts: list[str]  # one, unless the forum's limit divides it
    map: Briefing | None  # what its map is drawn from, if it has one


def public_post(game: Game, entries: range, markup: Markup, limit: int, *, standings: bool = True) -> Post:
    """Return the one post that tells the thread of these entries, and asks for the next orders.

    With `standings`, the first and last posts of a game in a series give the standings.
    """
    briefing = _brief(game, None, entries)
    if not standings or (entries.start and not briefing.view.result):
        briefing = replace(briefing, standings=())
    is_open = entries.stop == len(game.entries) and not briefing.halt and not briefing.view.result
    asked = [
        replace(briefing, side=side, has_played=briefings.has_played(game, side, entries))
        for side in briefing.view.awaiting
        if is_open and game.players[side].kind == "forum"
    ]
    offers = briefings.open_offers(game, entries.start) if is_open else []
    return Post(render_thread_post(briefing, asked, offers, markup, limit), briefing)


def private_message(
    game: Game,
    side: str,
    entries: range,
    markup: Markup,
    limit: int,
    link: str | None = None,
    *,
    all_secrets: bool = False,
) -> Post | None:
    """Return a side's private message about these entries, or None if nothing in it would be new and secret.

    Give the side's `link` to the table only if the player has not been sent it. `all_secrets` is for one
    who has been told nothing so far, and to whom every secret is therefore new.
    """
    if has_secret_news(game, side, entries, all_secrets):
        briefing = replace(_brief(game, side, entries), standings=())
        drawn = briefing if has_own_map(briefing.view, game.view(None, entries.stop)) else None
        return Post(render_private_message(briefing, link, markup, limit), drawn)
    if link and not game.state.result:
        return Post(render_link(game.name, side, link, markup), None)
    return None


def _brief(game: Game, side: str | None, entries: range) -> Briefing:
    """Return the briefing on these entries, which is history if their last turn is over."""
    briefing, turn = briefings.brief(game, side, entries), game.entries[entries.stop - 1].turn
    is_past = entries.stop < len(game.entries) and turn < game.state.turn
    return replace(briefing, past_turn=turn) if is_past else briefing
