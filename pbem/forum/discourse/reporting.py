"""Queueing a game's news: one post for its topic, and a private message for each player who needs one."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from pbem.forum.discourse import shown
from pbem.forum.discourse.linking import members_in
from pbem.forum.line import Surroundings
from pbem.forum.news import changes_map, pauses_turn
from pbem.judge.forums.composing import Post, private_message, public_post
from pbem.judge.forums.secret_news import has_public_news
from pbem.judge.games.briefings import brief
from pbem.judge.games.game import Game
from pbem.judge.play.beacon_notices import notice_in_words
from pbem.report import maps
from pbem.report.briefing import Briefing
from pbem.report.compose import news
from pbem.report.document.markup import code_fence
from pbem.report.document.posts import posts
from pbem.report.sections.proof import proof_section
from pbem.store import clocks, outbox
from pbem.store.database import Database
from pbem.store.forums import post_queue, topics
from pbem.store.forums.post_queue import Addressee
from pbem.store.forums.topics import GameTopic, Member
from pbem.store.tokens import tokens_of
from pbem.text import listed
from pbem.trust.records import ActRecord, MessageRecord

_LIMIT = post_queue.LONGEST_TEXT - 1_000  # which leaves room for the line that calls the next players
_WARNINGS = ("reminder", "overdue", "missed")  # these concern their side, and any other act the other sides


class _Message(NamedTuple):
    """A post or a private message, ready for the queue."""

    side: str
    texts: list[str]
    picture: bytes | None = None
    shows: tuple[str, ...] = ()


def queue_news(around: Surroundings, topic: GameTopic) -> None:
    """Queue all that a game's topic and its players have not been told. The maps are drawn unlocked."""
    with around.transaction(write=True) as db:
        game = around.judge.games.open(db, topic.name)
        entries = range(topic.told, len(game.entries))
        members = _present_members(db, game)
        tokens = tokens_of(db, game.name)
        is_answered = bool(post_queue.posts_waiting(db, game.id))
        in_mid_turn = bool(entries) and pauses_turn(game.entries[-1]) and not is_answered
        if game.notice or in_mid_turn:
            entries = range(topic.told, topic.told)
        if entries:
            _start_clocks(db, game)
    messages, web = [], around.settings.web
    for side, member in members.items():
        is_new, has_link = not member.token, member.has_link and member.token == tokens[side]
        link = web.link(game.name, tokens[side]) if web and not has_link else None
        if entries or link or is_new:
            messages += _private(game, side, entries, link, is_new)
    if game.notice:
        messages.append(_Message("", [code_fence(notice_in_words(game).splitlines())]))
    elif has_public_news(game, entries):
        messages.append(_public(game, entries))
    with around.transaction(write=True) as db:
        if not (now := topics.topic_of(db, game.id)) or now.since != topic.since:  # moved meanwhile
            return
        for side, member in members.items():
            member._replace(token=tokens[side], has_link=bool(web)).save(db)
        for message in messages:
            _queue(db, game, message)
        topics.note_told(db, game.id, entries.stop, len(game.entries))


def _present_members(db: Database, game: Game) -> dict[str, Member]:
    """Return the game's forum players, and forget any who has been replaced."""
    known, names = topics.members_of(db, game.id), members_in(game)
    for side in [side for side, member in known.items() if member.name != names.get(side)]:
        topics.drop_member(db, game.id, known.pop(side).side)
    return {side: known.get(side) or Member(game.id, side, name) for side, name in names.items()}


def _start_clocks(db: Database, game: Game) -> None:
    """Start the deadlines that the post will announce. If it is late, `lost_time` gives the delay back."""
    now = time.time()
    for side in members_in(game):
        clocks.report_sent(db, game.id, side, outbox.newest(db) + 1, now, retried=False)
    topics.note_cut_off(db, game.id, now)
    game.refresh(db)


def _private(game: Game, side: str, entries: range, link: str | None, is_new: bool) -> list[_Message]:
    post = private_message(game, side, entries, "markdown", _LIMIT, link, all_secrets=is_new)
    if not post:
        return []
    return [_Message(side, post.texts, _map(post), _shows(game, [side]) if entries and post.map else ())]


def _public(game: Game, entries: range) -> _Message:
    members, told = members_in(game), game.entries[entries.start :]
    if game.state.result or not all(isinstance(entry.record, ActRecord | MessageRecord) for entry in told):
        post = public_post(game, entries, "markdown", _LIMIT)
        texts, picture = list(post.texts), _map(post) if any(map(changes_map, told)) else None
        called = list(members) if game.state.result else _awaited(game, members)
    else:
        texts, picture = _only_news(brief(game, None, entries)), None
        acts = [entry.record for entry in told if isinstance(entry.record, ActRecord)]
        called = [
            side for side in members if any((act.side == side) == (act.act in _WARNINGS) for act in acts)
        ]
    # A mention is what makes Discourse tell a member. Only a checked username is ever one.
    if names := list(dict.fromkeys(f"@{members[side]}" for side in called if members[side])):
        texts[-1] += f"\nFor {listed(names[: post_queue.MOST_MENTIONS])}.\n"
    return _Message("", texts, picture, (shown.TOPIC, *_shows(game, members)))


def _only_news(briefing: Briefing) -> list[str]:
    """Return a short post, for talk, offers and reminders. The last report still holds."""
    document = news(briefing)
    document.sections.append(proof_section(briefing))
    return posts(document, "markdown", _LIMIT)


def _awaited(game: Game, sides: Iterable[str]) -> list[str]:
    return [side for side in sides if side in game.state.awaiting and not game.halt]


def _shows(game: Game, sides: Iterable[str]) -> tuple[str, ...]:
    return (shown.GAME, *(shown.turn_of(game, side) for side in _awaited(game, sides)))


def _map(post: Post) -> bytes | None:
    return maps.png_map(post.map) if post.map else None


def _queue(db: Database, game: Game, message: _Message) -> None:
    to, (first, *rest) = Addressee(game.id, message.side), message.texts
    post_queue.queue_post(db, to, first, time.time(), message.picture, message.shows)
    for text in rest:
        post_queue.queue_post(db, to, text, time.time())
