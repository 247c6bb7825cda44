"""Reading the games' topics and the judge's inbox, and finding the seat that each new post is for."""

import re
import time
from typing import NamedTuple

from pbem.forum.discourse import shown
from pbem.forum.discourse.api import DiscourseApi, ForumPost, InboxTopic
from pbem.forum.discourse.linking import members_in
from pbem.forum.discourse.member_post import MemberPost, answer_fault, may_answer
from pbem.forum.discourse.sending import note_own_post
from pbem.forum.line import RequestRefused, Surroundings
from pbem.judge.games.game import Game
from pbem.judge.upkeep.host_alerts import describe_error
from pbem.orders.sheet import read_sheet
from pbem.players import member_name
from pbem.report.document.markup import markdown_text
from pbem.store.database import Database
from pbem.store.forums import post_queue, topics
from pbem.store.forums.topics import GameTopic
from pbem.store.home import HomeError
from pbem.store.seats import players_of
from pbem.text import listed

_MOST_NAMED = 10


class _Seat(NamedTuple):
    """The game and the side that a post is for."""

    game: Game
    side: str


class TopicReader:
    """Takes each new post once. It is played, answered and marked as read in one transaction."""

    def __init__(self, around: Surroundings, api: DiscourseApi) -> None:
        self._around, self._api = around, api
        self.taken = 0

    def read_inbox(self) -> None:
        """Read each private message that has a new post."""
        unread: dict[int, InboxTopic] = {}
        for page in self._api.inbox():
            with self._around.transaction() as db:
                new = [one for one in page if one.highest_post_number > topics.read_to(db, one.id)]
            if not new:
                break
            unread |= {one.id: one for one in new}
        for message in reversed(unread.values()):  # oldest first, so that none is passed over after a failure
            try:
                self.read_topic(message.id, message.title)
            except RequestRefused as refusal:
                if refusal.status not in (404, 410):  # deleted since it was listed
                    raise
            with self._around.transaction(write=True) as db:
                topics.note_read(db, message.id, message.highest_post_number)

    def read_topic(self, topic: int, title: str | None = None) -> None:
        """Take the new posts of a game's topic or, given its `title`, of a private message."""
        began = time.time()
        with self._around.transaction() as db:
            read_to = topics.read_to(db, topic)
        for post in self._api.posts_after(topic, read_to):
            try:
                self._take(post, title)
            except HomeError:
                raise
            except Exception as error:
                self._give_up(post, title, error)
        with self._around.transaction(write=True) as db:
            topics.note_read(db, topic, read_to, began)

    def _take(self, post: ForumPost, title: str | None) -> None:
        with self._around.transaction(write=True) as db:
            topics.note_read(db, post.topic_id, post.post_number)
            if post.writer == self._api.forum.user:
                note_own_post(db, post)
            if not (seat := self._seat(db, post, title)):
                return
            game, side = seat
            if not topics.take_post(db, post.id, game.id, post.raw):
                return
            topic = topics.topic_of(db, game.id)
            in_private = not topic or topic.topic != post.topic_id
            done = MemberPost(db, self._around.settings, game, side, post, in_private, time.time()).handle()
        if done:
            self._around.log(
                f"Took post {post.post_number} of topic {post.topic_id}: {game.name}, {side}: {done}", False
            )
            self.taken += 1

    def _give_up(self, post: ForumPost, title: str | None, error: Exception) -> None:
        """Pass over a post that the judge has failed on, and tell its writer and the host."""
        with self._around.transaction(write=True) as db:
            topics.note_read(db, post.topic_id, post.post_number)
            if title is not None or any(topic.topic == post.topic_id for topic in self._games_of(db, post)):
                answer_fault(db, post, time.time())
        line = f"Post {post.post_number} of topic {post.topic_id} was not played: {describe_error(error)}"
        self._around.trouble("a post could not be handled", line)

    def _seat(self, db: Database, post: ForumPost, title: str | None) -> _Seat | None:
        """Return the seat that a post is for, or None if its writer has none that it could be for."""
        games = self._games_of(db, post)
        public = next((one for one in topics.topics_in_play(db) if one.topic == post.topic_id), None)
        private = topics.game_with_private_topic(db, post.topic_id)
        if home := public or (private and private[0]):
            games = [one for one in games if one.game == home.game]
        elif title is None:
            return None
        elif len(games) > 1:
            games = self._named(db, post, title, games)
        if not games:
            return None
        game = self._around.judge.games.open(db, games[0].name)
        sides = [side for side, name in members_in(game).items() if name == post.writer]
        # A member who plays two sides writes for the one whose message this is, or else whose turn it is.
        side = max(
            sides, key=lambda side: (bool(private and private[1] == side), side in game.state.awaiting)
        )
        return _Seat(game, side)

    def _games_of(self, db: Database, post: ForumPost) -> list[GameTopic]:
        """Return the games in play that the post's writer has a seat in, and that began before the post."""
        if post.writer in ("", self._api.forum.user):
            return []
        return [
            one
            for one in topics.topics_in_play(db)
            if any(
                p.kind == "forum" and member_name(p.name) == post.writer
                for p in players_of(db, one.game).values()
            )
            and (
                post.created_at.timestamp() >= one.since
                or topics.shown_before(db, one.game, shown.GAME, post.id)
            )
        ]

    def _named(self, db: Database, post: ForumPost, title: str, games: list[GameTopic]) -> list[GameTopic]:
        """Return the one game that a private message names. If it names none or several, ask which."""
        header = read_sheet(post.raw).header
        names = {header.game} if header and header.game else set(re.findall(r"[\w-]+", title.lower()))
        if len(named := [one for one in games if one.name in names]) == 1:
            return named
        if may_answer(db, post.writer, time.time()):
            theirs = listed(sorted(one.name for one in games)[:_MOST_NAMED])
            words = (
                f"Nothing was played, since you are in {theirs}. "
                'Send it again with the game in its first line, after the word "orders".'
            )
            post_queue.queue_post(
                db, post_queue.Addressee(None, topic=post.topic_id), markdown_text(words), time.time()
            )
        return []
