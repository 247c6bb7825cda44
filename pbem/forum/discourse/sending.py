"""Sending the queued posts, each exactly once.

Every post ends in a mark that readers do not see. A post that may have reached the forum is looked for by
that mark before it is sent again.
"""

import re
import time

from pbem.errors import InputError
from pbem.forum.discourse.api import DiscourseApi, ForumPost
from pbem.forum.discourse.linking import require_member
from pbem.forum.line import RateLimited, RequestRefused, Surroundings
from pbem.store.database import Database
from pbem.store.forums import post_queue, topics
from pbem.store.forums.post_queue import QueuedPost
from pbem.times import DAY, HOUR

_MARK = "<!-- pbem {} -->"
_MARKED = re.compile(_MARK.format("([0-9a-f]+)") + r"\s*\Z")
_NO_MAP = "The forum has refused the map."
_REMEDY = "If the topic is the cause, `pbem topic GAME new` moves the game to one that the judge opens."
_CLOSED = (403, 404, 410, 422)  # what a private message answers once it is full, closed or deleted


def note_own_post(db: Database, post: ForumPost) -> None:
    """If a post of the judge's is one that is still in the queue, take it out."""
    if (mark := _MARKED.search(post.raw)) and (queued := post_queue.post_with_mark(db, mark[1])):
        post_queue.note_posted(db, queued, post.id, post.topic_id)


class Sender:
    """Sends the queue. A refused post holds up only the later ones to the same place."""

    def __init__(self, around: Surroundings, api: DiscourseApi) -> None:
        self._around, self._api = around, api
        self.sent = 0

    def send_all(self, everything: bool) -> set[int | None]:
        """Send the posts that are due, and return the games that they were for.

        With `everything`, a refused post is tried without waiting. Raises `ServiceDown`.
        """
        tried: set[str] = set()
        games: set[int | None] = set()
        while post := self._next(tried, everything):
            tried.add(post.mark)
            try:
                if self._send(post):
                    games.add(post.game)
            except RateLimited as limit:
                self._put_off(post, str(limit), limit.seconds)
            except (RequestRefused, InputError) as refusal:
                self._put_off(post, f"{refusal} {'' if post.side else _REMEDY}".strip())
                if post.side and not post.failures:
                    self._tell_topic(post)
        return games

    def _next(self, tried: set[str], everything: bool) -> QueuedPost | None:
        with self._around.transaction() as db:
            posts = [post for post in post_queue.next_posts(db) if post.mark not in tried]
        due = (post for post in posts if post.next_try <= time.time() or (everything and post.failures))
        return next(due, None)

    def _send(self, post: QueuedPost) -> bool:
        """Send a post unless the forum has it, and return whether the forum has it now."""
        with self._around.transaction() as db:
            topic = _topic_for(db, post)
        try:
            return self._send_to(post, topic)
        except RequestRefused as refusal:
            if not (post.side and topic and refusal.status in _CLOSED):
                raise
        with self._around.transaction() as db:
            post = post_queue.post_with_mark(db, post.mark) or post
        return self._send_to(post, None)

    def _send_to(self, post: QueuedPost, topic: int | None) -> bool:
        if post.tried_at and (found := self._find(post, topic)):
            self._note_posted(post, found.id, found.topic_id)
            return True
        if post.awaits_approval:
            self._put_off(post, "It waits for a moderator of the forum to approve it.")
            return False
        where = {"topic_id": topic} if topic else self._new_topic(post)
        raw = "\n\n".join(filter(None, [post.text.strip(), self._picture(post), _MARK.format(post.mark)]))
        with self._around.transaction(write=True) as db:
            post_queue.note_try(db, post, time.time())
        created = self._api.create(raw, where)
        if not created.id:
            with self._around.transaction(write=True) as db:
                post_queue.note_awaits_approval(db, post)
            self._put_off(post, "It waits for a moderator of the forum to approve it.")
            return False
        self._note_posted(post, created.id, created.topic_id)
        return True

    def _find(self, post: QueuedPost, topic: int | None) -> ForumPost | None:
        """Return the post as the forum has it, or None if no earlier try reached the forum."""
        assert post.tried_at
        mark = _MARK.format(post.mark)
        with self._around.transaction() as db:
            read_to = topic and topics.read_to(db, topic)
        # A reply is in its topic. Whatever may have begun a topic, as when one was full, is among the newest.
        replies = self._api.posts_after(topic, read_to or 0) if topic else ()
        newest = (
            self._api.own_posts_since(post.tried_at - HOUR, bool(post.side)) if post.side or not topic else ()
        )
        own = (one for posts in (newest, replies) for one in posts if one.writer == self._api.forum.user)
        return next((one for one in own if one.raw.rstrip().endswith(mark)), None)

    def _new_topic(self, post: QueuedPost) -> dict[str, object]:
        """Return what Discourse needs to begin the game's topic, or a private message to one of its sides."""
        assert post.game
        with self._around.transaction() as db:
            if not (topic := topics.topic_of(db, post.game)):
                raise InputError("Its game is no longer run on Discourse.")
            game = self._around.judge.games.open(db, topic.name)
            member = topics.members_of(db, game.id).get(post.side)
        if member:
            require_member(member.name or game.players[post.side].name, self._api.forum)
            title = f"Game {game.name}: for the player of {post.side}"
            return {"archetype": "private_message", "target_recipients": member.name, "title": title}
        if post.side:
            raise InputError("Its side has no forum player.")
        category = self._api.forum.category
        title = f"Game {game.name}: {game.scenario.title or 'orders and reports'}"[:200]
        if post.failures:  # Discourse refuses a title that another topic has
            title += f" ({post.mark[:4]})"
        return {"title": title.ljust(15, ".")} | ({"category": category} if category else {})

    def _picture(self, post: QueuedPost) -> str:
        """Return the Markdown for the post's map, which is uploaded unless the forum still has it."""
        if not post.picture or (post.picture_link and time.time() < post.uploaded_at + DAY):
            return post.picture_link
        try:
            link = self._api.upload(post.picture, private=bool(post.side))
        except RequestRefused as refusal:
            if refusal.status not in (413, 422):
                raise
            self._around.trouble("Discourse refuses a map", f"A post goes without its map. {refusal}")
            link = _NO_MAP
        with self._around.transaction(write=True) as db:
            post_queue.note_upload(db, post, link, time.time())
        return link

    def _tell_topic(self, post: QueuedPost) -> None:
        """Say in the topic that a player cannot be written to, since they may be able to mend that."""
        assert post.game
        with self._around.transaction(write=True) as db:
            if (member := topics.members_of(db, post.game).get(post.side)) and member.name:
                text = (
                    f"@{member.name}: the forum refuses the judge's private message to you. Please allow it."
                )
                post_queue.queue_post(db, post_queue.Addressee(post.game), text, time.time())

    def _note_posted(self, post: QueuedPost, id: int, topic: int) -> None:
        with self._around.transaction(write=True) as db:
            post_queue.note_posted(db, post, id, topic)
            self._around.log(f"Sent to Discourse: {_described(db, post)}.", False)
        self.sent += 1

    def _put_off(self, post: QueuedPost, why: str, wait: float = 0) -> None:
        with self._around.transaction(write=True) as db:
            post_queue.note_failure(db, post, why, time.time(), wait)
            line = f"Kept for another try: {_described(db, post)}. {why}"
        if wait:
            self._around.note_delay(line)
        else:
            self._around.trouble("a post for Discourse is stuck", line)


def _topic_for(db: Database, post: QueuedPost) -> int | None:
    """Return the topic that a post is a reply in, or None if it is to begin one."""
    if not post.game:
        return post.topic
    place = topics.members_of(db, post.game).get(post.side) if post.side else topics.topic_of(db, post.game)
    return place.topic if place else None


def _described(db: Database, post: QueuedPost) -> str:
    if not (post.game and (topic := topics.topic_of(db, post.game))):
        return "an answer to a private message"
    return f"a private message to {post.side} in {topic.name}" if post.side else f"a post in {topic.name}"
