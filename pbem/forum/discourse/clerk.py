"""The judge's round on Discourse: post the news, read what the players wrote, and run their deadlines."""

import time

from pbem.forum.discourse import linking
from pbem.forum.discourse.api import DiscourseApi
from pbem.forum.discourse.reading import TopicReader
from pbem.forum.discourse.reporting import queue_news
from pbem.forum.discourse.sending import Sender
from pbem.forum.discourse.shown import asks_for_turn
from pbem.forum.line import RateLimited, RequestRefused, ServiceDown, Surroundings
from pbem.judge.upkeep import lost_time
from pbem.judge.upkeep.timekeeper import Timekeeper
from pbem.settings import Discourse
from pbem.store import clocks
from pbem.store.database import Database
from pbem.store.forums import post_queue, topics
from pbem.store.forums.topics import GameTopic
from pbem.text import counted
from pbem.times import time_in_words

# Seconds of rest for each request of a round. A user's key has 2,880 requests a day.
_REST = {"admin": 2, "user": 40}
_BRIEF = 120  # a shorter break between a game and its players moves no deadline


class Clerk:
    """Does a moderator's chores for the games on Discourse. Only one may work on a home at a time."""

    def __init__(self, around: Surroundings, forum: Discourse) -> None:
        self._around, self._forum, self._api = around, forum, DiscourseApi(around, forum)
        self._reader, self._sender = TopicReader(around, self._api), Sender(around, self._api)
        self._timekeeper = Timekeeper(around.judge, around.settings, time.time)
        self._next_reading = 0.0

    @property
    def summary(self) -> str:
        return f"On Discourse, took {counted(self._reader.taken, 'post')} and made {self._sender.sent}."

    def work(self, everything: bool) -> None:
        """Post what is new, and read the forum if it is time to. Raises `ServiceDown` or `RequestRefused`.

        With `everything`, nothing waits for its time.
        """
        try:
            self._post(everything)
            if everything or time.monotonic() >= self._next_reading:
                before = self._api.requests
                self._read()
                rest = (self._api.requests - before) * _REST[self._forum.key_kind]
                self._next_reading = time.monotonic() + max(rest, self._around.settings.poll_seconds)
        except (ServiceDown, RequestRefused) as trouble:
            if not (isinstance(trouble, RateLimited) or self._around.stopping.is_set()):
                with self._around.transaction(write=True) as db:
                    topics.note_cut_off(db, None, time.time())
            raise

    def _post(self, everything: bool = False) -> None:
        """Let the computer answer, and then queue and send the news."""
        around = self._around
        with around.transaction() as db:
            news = topics.topics_with_news(db)
        for topic in news:
            self._log(self._timekeeper.play_bots(topic.name))
        self._open_topics()
        with around.transaction() as db:
            news = topics.topics_with_news(db)
        for topic in (one for one in news if not self._timekeeper.is_resting(one.name)):
            faults: list[str] = []
            with self._timekeeper.guarded(topic.name, faults):
                queue_news(around, topic)
            for line in faults:
                around.note_delay(line)
        for game in filter(None, self._sender.send_all(everything)):
            with around.transaction(write=True) as db:
                self._back_in_touch(db, game)

    def _open_topics(self) -> None:
        """Give a topic to each new game of a campaign or tournament that is run here."""
        with self._around.transaction() as db:
            names = topics.games_wanting_topics(db)
        for name in (name for name in names if not self._timekeeper.is_resting(name)):
            self._log(self._timekeeper.play_bots(name))
            with self._timekeeper.guarded(name, []), self._around.transaction(write=True) as db:
                linking.start(db, self._around.judge.games.open(db, name), None, time.time())

    def _read(self) -> None:
        """Read the inbox and each topic. A game's deadlines run only once both have been read to the end."""
        around, began = self._around, time.time()
        with around.transaction() as db:
            in_play = topics.topics_in_play(db)
        if not in_play:
            return
        with around.transaction(write=True) as db:
            self._log(lost_time.note_clock(db, around.settings, began, time.monotonic()))
        has_inbox = self._read_inbox()
        self._post()
        for topic in in_play:
            if self._read_topic(topic) and has_inbox:
                self._post()
                self._run_deadlines(topic, began)
            self._post()

    def _read_inbox(self) -> bool:
        try:
            self._reader.read_inbox()
        except RequestRefused as refusal:
            line = f"The judge cannot read its private messages, so no deadline runs. {refusal}"
            self._around.trouble("Discourse refuses the judge", f"{line} Look to its key and its account.")
            with self._around.transaction(write=True) as db:
                topics.note_cut_off(db, None, time.time())
            return False
        return True

    def _read_topic(self, topic: GameTopic) -> bool:
        """Read a game's topic, and return whether it is open to its players and has been read to the end."""
        if not topic.topic:
            return False
        try:
            self._reader.read_topic(topic.topic)
        except RequestRefused as refusal:
            why = f"The judge cannot read it. {refusal}"
        else:
            with self._around.transaction() as db:
                if not ((read := topics.game_in_topic(db, topic.topic)) and read.closed):
                    return True
            why = f"It is closed. Open it, or run `pbem topic {topic.name} new`."
        self._around.trouble(
            f"the topic of {topic.name} cannot be used",
            f"No deadline runs in {topic.name}, because of topic {topic.topic}. {why}",
        )
        with self._around.transaction(write=True) as db:
            topics.note_cut_off(db, topic.game, time.time())
        return False

    def _run_deadlines(self, topic: GameTopic, as_of: float) -> None:
        with self._around.transaction(write=True) as db:
            in_touch = self._back_in_touch(db, topic.game)
            due = clocks.due_forum_clocks(db, topic.game, as_of) if in_touch else []
        self._log(self._timekeeper.run_clocks(due, as_of))

    def _back_in_touch(self, db: Database, game: int) -> bool:
        """Return whether the awaited players have been told all. If so, give back any time they lost."""
        topic, waiting = topics.topic_of(db, game), post_queue.posts_waiting(db, game)
        # A player who refuses private messages must not stop the clock, unless one holds the report.
        unreachable = {post.side for post in waiting if post.side and post.failures}
        timed = clocks.clocks_of(db, game)
        owed = any(
            post.side in ("", *timed) and (post.side not in unreachable or asks_for_turn(post.shown))
            for post in waiting
        )
        if not topic or topic.closed or owed or any(one.game == game for one in topics.topics_with_news(db)):
            return False
        if topic.cut_off is not None:
            topics.note_in_touch(db, game)
            lost = round(time.time() - topic.cut_off)
            if lost > _BRIEF and clocks.put_off_forum_clocks(db, game, lost):
                self._log(
                    [f"{topic.name}: the deadline moves by the {time_in_words(lost)} that it was cut off."]
                )
        return True

    def _log(self, lines: list[str]) -> None:
        for line in lines:
            self._around.log(line, False)
