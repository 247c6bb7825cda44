"""Finding the game and the side that a post is for. If that is in doubt, the judge asks."""

import re
import time
from typing import NamedTuple

from pbem.forum.discourse import shown
from pbem.forum.discourse.answer_cap import answer_in_place
from pbem.forum.discourse.api import ForumPost
from pbem.forum.discourse.linking import members_in
from pbem.judge.games.game import Game
from pbem.judge.games.open_games import OpenGames
from pbem.orders.sheet import read_sheet
from pbem.players import member_name
from pbem.store.database import Database
from pbem.store.forums import topics
from pbem.store.forums.topics import GameTopic
from pbem.store.seats import players_of
from pbem.text import listed
from pbem.times import DAY

_MOST_NAMED = 10


class PostSeat(NamedTuple):
    """The game and the side that a post is for."""

    game: Game
    side: str
    in_private: bool


def seat_for(db: Database, games: OpenGames, post: ForumPost, title: str | None) -> PostSeat | None:
    """Return the seat that a post is for, or None. `title` is given for a post from the judge's inbox."""
    public = topics.game_in_topic(db, post.topic_id)
    if not (public or title is not None):
        return None
    theirs = [one for one in games_of(db, post.writer) if _is_new_to(db, one, post, bool(public))]
    private, own_side = topics.game_with_private_topic(db, post.topic_id) or (None, "")
    if (home := public or private) and not home.over:
        found = next((one for one in theirs if one.game == home.game), None)
    else:
        found = _named(db, post, title or "", theirs) if theirs else None
    if not found:
        return None
    game = games.open(db, found.name)
    sides = [side for side, name in members_in(game).items() if name == post.writer]
    # A member who plays two sides writes for the one whose message this is, or else whose turn it is.
    side = max(sides, key=lambda side: (private == found and side == own_side, side in game.state.awaiting))
    return PostSeat(game, side, in_private=not public)


def games_of(db: Database, member: str) -> list[GameTopic]:
    """Return the games in play in which a member has a seat."""

    def has_seat(game: GameTopic) -> bool:
        players = players_of(db, game.game).values()
        return any(player.kind == "forum" and member_name(player.name) == member for player in players)

    return [*filter(has_seat, topics.topics_in_play(db))] if member else []


def _is_new_to(db: Database, game: GameTopic, post: ForumPost, in_topic: bool) -> bool:
    """Return whether a post was made since the game came to the forum, or to the topic that it is in."""
    first_post = shown.TOPIC if in_topic else shown.GAME
    return post.created_at.timestamp() >= game.since or topics.shown_before(
        db, game.game, first_post, post.id
    )


def _named(db: Database, post: ForumPost, title: str, theirs: list[GameTopic]) -> GameTopic | None:
    """Return the game that a private message names, or the only one that it could be for. Otherwise ask."""
    header, ended = read_sheet(post.raw).header, topics.finished_games_of(db, post.writer)
    words = {header.game} if header and header.game else set(re.findall(r"[\w-]+", title.lower()))
    in_play = {one.name: one for one in theirs}
    # The writer may not yet know that a game has ended.
    possible = {*in_play, *(name for name, at in ended.items() if post.created_at.timestamp() < at + DAY)}
    meant = words & {*in_play, *ended} or possible
    if len(meant) == 1 and (found := in_play.get(min(meant))):
        return found
    over = sorted(meant - set(in_play))[:_MOST_NAMED]
    text = (
        f"Nothing was played. You are in {listed(sorted(in_play)[:_MOST_NAMED])}"
        + f", and no longer in {listed(over)}" * bool(over)
        + f'. Send it again with a first line that names the game, as "orders {min(in_play)}".'
    )
    answer_in_place(db, post, text, time.time())
    return None
