"""The cap on answers to one member, which stops two programs from answering each other for ever."""

from pbem.forum.discourse.api import ForumPost
from pbem.report.document.markup import markdown_text
from pbem.store import inbox
from pbem.store.database import Database
from pbem.store.forums.post_queue import Addressee, queue_post

_MOST = (20, 100)  # in an hour and in a day


def has_answers_left(db: Database, member: str, now: float) -> bool:
    return inbox.answers_left(db, member, "forum", _MOST, now) > 0


def may_answer(db: Database, member: str, now: float) -> bool:
    """Count one more answer to a member, or return False if the member has had too many."""
    if allowed := has_answers_left(db, member, now):
        inbox.count_answer(db, member, "forum", now)
    return allowed


def answer_in_place(db: Database, post: ForumPost, text: str, now: float) -> None:
    """Answer a post in its own topic, whoever else can read that. So the text must hold no secret."""
    if may_answer(db, post.writer, now):
        queue_post(db, Addressee(None, topic=post.topic_id), markdown_text(text), now)
