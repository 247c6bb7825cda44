"""Reading the games' topics and the judge's inbox, and taking each new post once."""

import re
import time
from functools import partial

from pbem.forum.discourse.answer_cap import answer_in_place
from pbem.forum.discourse.api import DiscourseApi, ForumPost, InboxTopic
from pbem.forum.discourse.member_post import MemberPost
from pbem.forum.discourse.routing import games_of, seat_for
from pbem.forum.discourse.sending import note_own_post
from pbem.forum.line import RequestRefused, Surroundings
from pbem.judge.play import acts
from pbem.judge.play.thinking import Thinker
from pbem.judge.upkeep.host_alerts import describe_error
from pbem.players import TOKEN
from pbem.store.database import Database
from pbem.store.forums import topics
from pbem.store.home import HomeError
from pbem.store.tokens import seat_with_token

_CLOSING = re.compile(r"(?:closed|autoclosed|archived)\.(en|dis)abled")


class TopicReader:
    """Reads topics. A post is played, answered and marked as read in one transaction."""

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
                thinker = Thinker()
                thinker.run(partial(self._take, post, title, thinker))
            except HomeError:
                raise
            except Exception as error:
                self._give_up(post, title, error)
        with self._around.transaction(write=True) as db:
            topics.note_read(db, topic, read_to, began)

    def _take(self, post: ForumPost, title: str | None, thinker: Thinker) -> None:
        around = self._around
        with around.transaction(write=True) as db:
            topics.note_read(db, post.topic_id, post.post_number)
            if closing := _CLOSING.fullmatch(post.action_code or ""):
                topics.set_closed(db, post.topic_id, closing[1] == "en")
            if post.writer == self._api.forum.user:
                note_own_post(db, post)
                return
            self._replace_shown_links(db, post)
            seat = seat_for(db, around.judge.games, post, title)
            if not seat or not topics.take_post(db, post.id, seat.game.id, post.raw):
                return
            done = MemberPost(db, around.settings, seat, post, time.time(), thinker).handle()
        if done:
            around.log(f"Took {_named(post)}: {seat.game.name}, {seat.side}: {done}", False)
            self.taken += 1

    def _replace_shown_links(self, db: Database, post: ForumPost) -> None:
        """Replace each link to the table in a post, unless only its owner and the judge can read that."""
        private = topics.game_with_private_topic(db, post.topic_id)
        for token in set(re.findall(TOKEN, re.sub(r"[\s>]", "", post.raw.lower()))):
            seat = seat_with_token(db, token)
            if seat and not (private and (private[0].game, private[1]) == (seat.game, seat.side)):
                game = self._around.judge.games.open(db, seat.name)
                acts.replace_link(db, game, seat.side, "Your link was posted on the forum.")

    def _give_up(self, post: ForumPost, title: str | None, error: Exception) -> None:
        """Pass over a post that the judge has failed on, and tell its writer and the host."""
        with self._around.transaction(write=True) as db:
            topics.note_read(db, post.topic_id, post.post_number)
            if any(title is not None or one.topic == post.topic_id for one in games_of(db, post.writer)):
                text = f"The judge could not deal with post {post.post_number}, and played nothing in it."
                answer_in_place(db, post, text, time.time())
        self._around.trouble(
            "a post could not be handled", f"Nothing in {_named(post)} was played: {describe_error(error)}"
        )


def _named(post: ForumPost) -> str:
    return f"post {post.post_number} of topic {post.topic_id}"
