"""Giving a game, or every game of a campaign or tournament, a topic on Discourse."""

import re

from pbem.errors import InputError
from pbem.forum.discourse.shown import TOPIC, turn_of
from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.players import member_name
from pbem.settings import Discourse
from pbem.store.database import Database
from pbem.store.forums import post_queue, topics


def _topic_number(typed: str, forum: Discourse) -> int:
    """Return the number of a topic that is given by its number or its address."""
    typed, start = typed.strip(), f"{forum.url}/t/"
    if typed.lower().startswith(start.lower()):
        found = re.match(r"(?:[^/?#]*[^\d/?#][^/?#]*/)?([0-9]{1,15})(?![^/?#])", typed[len(start) :])
    else:
        found = re.fullmatch(r"#?([0-9]{1,15})", typed)
    if not found or not int(found[1]):
        raise InputError(
            f"`{typed}` is no topic of this forum. Give its number, or its address: {start}ridge-run/42."
        )
    return int(found[1])


def topic_address(forum: Discourse, topic: int) -> str:
    return f"{forum.url}/t/{topic}"


def members_in(game: Game) -> dict[str, str]:
    """Return the username of each side's forum player. It is "" if the name cannot be one."""
    return {side: member_name(player.name) for side, player in game.players.items() if player.kind == "forum"}


def require_member(name: str, forum: Discourse) -> None:
    """Raise `InputError` unless a forum player's name can be that of another member than the judge."""
    if not member_name(name):
        raise InputError(f"`{name}` cannot be a username on Discourse. Give the player as forum:username.")
    if member_name(name) == forum.user:
        raise InputError(f"`{name}` is the judge's own account, and cannot play.")


def link(db: Database, game: Game, typed: str | None, forum: Discourse, now: float) -> None:
    """Have the judge run a game in the typed topic, or in one that it opens.

    A game that has a topic stays in it, unless another is typed, or "new".
    """
    topic = None if typed is None or typed.strip().lower() == "new" else _topic_number(typed, forum)
    if game.is_dice_table or game.is_peer_game:
        what = "is a dice table" if game.is_dice_table else "has no referee"
        raise InputError(f"{game.name} {what}, and cannot be run on Discourse.")
    old = topics.topic_of(db, game.id)
    if old:
        post_queue.try_again(db, game.id)
    if old and (typed is None or topic == old.topic):
        return
    if game.state.result and not old:
        raise InputError(f"{game.name} is over.")
    for side in members_in(game):
        require_member(game.players[side].name, forum)
    if other := topic and topics.game_in_topic(db, topic):
        raise InputError(f"Topic {topic} has the game {other.name}. Give each game in play its own.")
    start(db, game, topic, now)


def start(db: Database, game: Game, topic: int | None, now: float) -> None:
    """Begin a game's topic with its last round of turns."""
    topics.add_topic(db, game.id, topic, briefings.latest(game, None).start, now)
    topics.forget_shown(db, game.id, TOPIC)
    if not any(game.sheets()):  # the first orders of all need no report
        for side in game.state.awaiting:
            topics.note_shown(db, game.id, turn_of(game, side), 0)
