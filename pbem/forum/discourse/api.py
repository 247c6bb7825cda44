"""The few calls of Discourse's interface that the judge makes."""

import time
from collections import deque
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import count
from typing import Any, TypeVar

from msgspec import Struct

from pbem.credentials import Secrets
from pbem.forum.line import ServiceDown, ServiceLine, Surroundings
from pbem.settings import Discourse

_PAGE = 20  # posts of a topic
_REGULAR = 1  # the `post_type` of what is neither a whisper nor a note by the forum itself
# The requests that the judge makes in a minute, a little under each kind of key's limit.
_A_MINUTE = {"admin": 48, "user": 18}

T = TypeVar("T")


class ForumPost(Struct, frozen=True):
    """A post as Discourse gives it."""

    id: int
    topic_id: int
    post_number: int
    created_at: datetime
    username: str | None = None  # None once the account is deleted
    raw: str = ""
    version: int = 1
    post_type: int = _REGULAR
    action_code: str | None = None  # of a note by the forum itself, such as "closed.enabled"
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: str | None = None

    @property
    def writer(self) -> str:
        """The writer's name in lower case, or "" if the post is not there for its readers to see."""
        gone = self.hidden or self.user_deleted or self.deleted_at or self.post_type != _REGULAR
        return "" if gone else (self.username or "").lower()


class InboxTopic(Struct, frozen=True):
    """A private message in the judge's inbox."""

    id: int
    highest_post_number: int
    title: str = ""


class Created(Struct, frozen=True):
    """The answer to a new post. It has no id if the post waits for a moderator's approval."""

    id: int = 0
    topic_id: int = 0
    action: str = ""


class _Upload(Struct):
    short_url: str
    width: int | None = None
    height: int | None = None


class _Stream(Struct):
    posts: list[ForumPost]


class _TopicPosts(Struct):
    post_stream: _Stream


class _TopicList(Struct):
    topics: list[InboxTopic]
    more_topics_url: str | None = None


class _Inbox(Struct):
    topic_list: _TopicList


class _Feed(Struct):
    latest_posts: list[ForumPost] = []
    private_posts: list[ForumPost] = []


class DiscourseApi:
    """A forum, as the judge's account sees it. Raises `InputError` if the key is not in the environment."""

    def __init__(self, around: Surroundings, forum: Discourse) -> None:
        secrets = Secrets()
        key = secrets.from_environment(forum.key_env, "key_env").strip()
        by_admin = {"Api-Key": key, "Api-Username": forum.user}
        self.line = ServiceLine(
            around, "Discourse", secrets, by_admin if forum.key_kind == "admin" else {"User-Api-Key": key}
        )
        self.forum, self.requests = forum, 0
        self._recent: deque[float] = deque(maxlen=_A_MINUTE[forum.key_kind])

    def posts_after(self, topic: int, number: int) -> Iterator[ForumPost]:
        """Yield the posts of a topic or a private message that follow the one with this number."""
        while True:
            # With no number, Discourse starts at the first post. With 0 it would start after it.
            start = f"post_number={number}&" * bool(number)
            page = self._ask(f"/t/{topic}/posts.json?{start}asc=true&include_raw=true", _TopicPosts)
            posts = [post for post in page.post_stream.posts if post.post_number > number]
            yield from sorted(posts, key=lambda post: post.post_number)
            if not posts or len(page.post_stream.posts) < _PAGE:
                return
            number = max(post.post_number for post in posts)

    def inbox(self) -> Iterator[list[InboxTopic]]:
        """Yield the pages of the judge's own inbox, newest first.

        The list of all private posts would save requests, but it gives an admin everybody's.
        """
        for number in count():
            path = f"/topics/private-messages/{self.forum.user}.json" + f"?page={number}" * bool(number)
            page = self._ask(path, _Inbox).topic_list
            yield page.topics
            if not (page.topics and page.more_topics_url):
                return

    def own_posts_since(self, when: float, private: bool) -> Iterator[ForumPost]:
        """Yield the judge's newest posts, in any topic, back to those of the time `when`."""
        path, before = "/private-posts.json" if private else "/posts.json", 0
        while True:
            feed = self._ask(path + f"?before={before}" * bool(before), _Feed)
            posts = [
                post for post in feed.latest_posts + feed.private_posts if not before or post.id < before
            ]
            yield from (post for post in posts if post.writer == self.forum.user)
            if not posts or min(post.created_at.timestamp() for post in posts) < when:
                return
            before = min(post.id for post in posts)

    def upload(self, png: bytes, private: bool) -> str:
        """Upload a map, and return the Markdown that shows it."""
        form = {"upload_type": "composer", "synchronous": "true"} | (
            {"for_private_message": "true"} if private else {}
        )
        upload = self._ask("/uploads.json", _Upload, form={**form, "file": ("map.png", png, "image/png")})
        size = f"|{upload.width}x{upload.height}" * bool(upload.width and upload.height)
        return f"![map{size}]({upload.short_url})"

    def create(self, raw: str, where: Mapping[str, object]) -> Created:
        """Make a post. `where` has a `topic_id`, or what a new topic or private message needs."""
        created = self._ask("/posts.json", Created, json={**where, "raw": raw})
        if not (created.id and created.topic_id) and created.action != "enqueued":
            raise ServiceDown("Discourse has not said what became of a post.")
        return created

    def _ask(self, path: str, kind: type[T], **body: Any) -> T:
        return self.line.ask(self.forum.url + path, kind, pace=self._pace, **body)

    def _pace(self) -> float:
        recent, now = self._recent, time.monotonic()
        wait = max(recent[0] + 60 - now, 0) if len(recent) == recent.maxlen else 0
        recent.append(now + wait)
        self.requests += 1
        return wait
