"""The queue of posts and private messages for Discourse. A post leaves it only when the forum has it."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from pbem.store.database import Database
from pbem.store.forums import topics

LONGEST_TEXT = 30_000
"""The most characters in a queued post. Discourse takes 32,000, and the map and the mark need a few."""

MOST_MENTIONS = 10

_FIRST_WAIT, _LONGEST_WAIT = 60, 3_600
_SAME_PLACE = "game IS ? AND side = ? AND topic IS ?"


class Addressee(NamedTuple):
    """Where a post goes: a game's topic, the private message of one of its sides, or some other topic."""

    game: int | None
    side: str = ""
    topic: int | None = None


class QueuedPost(NamedTuple):
    """One row of the queue."""

    id: int
    game: int | None
    side: str
    topic: int | None
    mark: str
    text: str
    shows: bytes
    picture: bytes | None
    picture_link: str  # the Markdown that shows the picture, once it is uploaded
    uploaded_at: int
    tried_at: int | None
    awaits_approval: bool
    failures: int
    next_try: int
    error: str | None

    @property
    def shown(self) -> list[str]:
        return msgspec.json.decode(self.shows, type=list[str])


class UnsentPost(msgspec.Struct):
    """A summary of one post in the queue."""

    game: str | None
    error: str | None  # from the last try


def queue_post(
    db: Database,
    to: Addressee,
    text: str,
    now: float,
    picture: bytes | None = None,
    shows: Iterable[str] = (),
) -> None:
    """Queue a post, as the end of the one before it if that is untried, has no picture and has room.

    `shows` are noted with `topics.note_shown` when the post has been made.
    """
    found = f"SELECT * FROM post_queue WHERE {_SAME_PLACE} ORDER BY id DESC LIMIT 1"
    last, shows = next(map(QueuedPost._make, db.execute(found, to)), None), list(shows)
    if last and not (last.tried_at or last.picture) and _fits(last.text + text):
        db.execute("DELETE FROM post_queue WHERE id = ?", (last.id,))
        text, shows = f"{last.text}\n{text}", last.shown + shows
    db.execute(
        "INSERT INTO post_queue (game, side, topic, mark, text, shows, picture) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (*to, secrets.token_hex(8), text, msgspec.json.encode(shows), picture),
    )
    if to.game:
        topics.note_cut_off(db, to.game, now)


def _fits(text: str) -> bool:
    return len(text) < LONGEST_TEXT and text.count("@") <= MOST_MENTIONS


def next_posts(db: Database) -> list[QueuedPost]:
    """Return the first post in the queue for each addressee, oldest first."""
    firsts = "SELECT min(id) FROM post_queue GROUP BY game, side, topic"
    return [
        QueuedPost(*row) for row in db.execute(f"SELECT * FROM post_queue WHERE id IN ({firsts}) ORDER BY id")
    ]


def posts_waiting(db: Database, game: int) -> list[QueuedPost]:
    return [
        QueuedPost(*row) for row in db.execute("SELECT * FROM post_queue WHERE game = ? ORDER BY id", (game,))
    ]


def posts_unsent(db: Database) -> list[UnsentPost]:
    found = "SELECT name, error FROM post_queue LEFT JOIN games ON games.id = game ORDER BY post_queue.id"
    return [UnsentPost(*row) for row in db.execute(found)]


def post_with_mark(db: Database, mark: str) -> QueuedPost | None:
    return next(map(QueuedPost._make, db.execute("SELECT * FROM post_queue WHERE mark = ?", (mark,))), None)


def note_upload(db: Database, post: QueuedPost, link: str, now: float) -> None:
    changed = "UPDATE post_queue SET picture_link = ?, uploaded_at = ? WHERE mark = ?"
    db.execute(changed, (link, round(now), post.mark))


def note_try(db: Database, post: QueuedPost, now: float) -> None:
    """Note that a post is about to be sent, so that it is looked for before it is ever sent again."""
    db.execute(
        "UPDATE post_queue SET tried_at = coalesce(tried_at, ?) WHERE mark = ?", (round(now), post.mark)
    )


def note_failure(db: Database, post: QueuedPost, error: str, now: float, wait: float = 0) -> None:
    """Put off a post that the forum has refused: for `wait` seconds, or else for longer each time."""
    until = round(now + (wait or min(_FIRST_WAIT << min(post.failures, 10), _LONGEST_WAIT)))
    changed = "UPDATE post_queue SET failures = ?, next_try = ?, error = ? WHERE mark = ?"
    db.execute(changed, (0 if wait else post.failures + 1, until, error, post.mark))


def note_awaits_approval(db: Database, post: QueuedPost) -> None:
    db.execute("UPDATE post_queue SET awaits_approval = 1 WHERE mark = ?", (post.mark,))


def try_again(db: Database, game: int) -> None:
    """Make a game's posts due now, including any that a moderator of the forum never approved."""
    db.execute("UPDATE post_queue SET awaits_approval = 0, next_try = 0 WHERE game = ?", (game,))


def note_posted(db: Database, post: QueuedPost, id: int, topic: int) -> None:
    """Take a post out of the queue, as the forum has it under this id. It may have begun a topic."""
    db.execute("DELETE FROM post_queue WHERE mark = ?", (post.mark,))
    if not post.game:
        return
    if post.side:
        topics.set_private_topic(db, post.game, post.side, topic)
    elif (game := topics.topic_of(db, post.game)) and not game.topic:
        topics.set_topic(db, post.game, topic)
    for what in post.shown:
        topics.note_shown(db, post.game, what, id)
