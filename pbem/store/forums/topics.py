"""Which games the judge runs on Discourse, who plays in them, and how far each topic has been read."""

from typing import NamedTuple

from pbem.store.database import Database

_TOPICS = (
    "SELECT game, name, result IS NOT NULL, topic, since, told, closed, cut_off "
    "FROM topics JOIN games ON id = game"
)
ENTRY_COUNT = "(SELECT max(seq) + 1 FROM entries WHERE entries.game = games.id)"


class GameTopic(NamedTuple):
    """A game that is run on Discourse."""

    game: int
    name: str
    over: bool
    topic: int | None
    since: int
    told: int
    closed: bool
    cut_off: float | None


class Member(NamedTuple):
    """A forum player of such a game, as the judge last wrote to them."""

    game: int
    side: str
    name: str
    token: str = ""
    has_link: bool = False
    topic: int | None = None
    private_draft: bool = False  # the side's draft was shown only in private

    def save(self, db: Database) -> None:
        db.execute("INSERT OR REPLACE INTO members VALUES (?, ?, ?, ?, ?, ?, ?)", self)


def add_topic(db: Database, game: int, topic: int | None, told: int, now: float) -> None:
    """Give a game a topic. If it is moved from another, any time that it has been cut off still counts."""
    db.execute(
        "INSERT INTO topics (game, topic, since, told) VALUES (?, ?, ?, ?) ON CONFLICT (game) DO UPDATE "
        "SET topic = excluded.topic, since = excluded.since, told = min(told, excluded.told), seen = 0, "
        "closed = 0",
        (game, topic, int(now), told),
    )


def set_topic(db: Database, game: int, topic: int) -> None:
    db.execute("UPDATE topics SET topic = ? WHERE game = ?", (topic, game))


def set_closed(db: Database, topic: int, closed: bool) -> None:
    db.execute("UPDATE topics SET closed = ? WHERE topic = ?", (closed, topic))


def drop_topic(db: Database, game: int) -> None:
    """Take a game off Discourse, with whatever was still to be posted."""
    for table in ("topics", "members", "posts_shown", "post_queue"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game,))


def forget_earlier_posts(db: Database, now: float) -> None:
    """After a restore, send nothing that was queued and play nothing that was posted: both may be done."""
    db.execute("UPDATE topics SET since = ?, cut_off = NULL", (int(now),))
    db.execute("DELETE FROM post_queue")
    db.execute("DELETE FROM posts_shown")


def topic_of(db: Database, game: int) -> GameTopic | None:
    row = db.execute(f"{_TOPICS} WHERE game = ?", (game,)).fetchone()
    return GameTopic(*row) if row else None


def game_in_topic(db: Database, topic: int) -> GameTopic | None:
    """Return the game that is in play in a topic, or None."""
    row = db.execute(f"{_TOPICS} WHERE topic = ? AND result IS NULL", (topic,)).fetchone()
    return GameTopic(*row) if row else None


def finished_games_of(db: Database, member: str) -> dict[str, int]:
    """Return when each of a member's finished games ended, by its name."""
    ended = "SELECT max(at) FROM entries WHERE entries.game = id"
    found = f"SELECT games.name, ({ended}) FROM members JOIN games ON id = game"
    return dict(db.execute(f"{found} WHERE members.name = ? AND result IS NOT NULL", (member,)))


def is_run_on_discourse(db: Database, name: str) -> bool:
    """Return whether the judge itself posts for the game or the series of this name."""
    games = "SELECT name FROM topics JOIN games ON id = game"
    series = "SELECT name FROM series_topics JOIN series ON id = series"
    return bool(db.execute(f"SELECT ? IN ({games} UNION {series})", (name,)).fetchone()[0])


def topics_in_play(db: Database) -> list[GameTopic]:
    """Return the unfinished games, first those whose topics have gone unread the longest."""
    read_at = "SELECT read_at FROM topics_read WHERE topics_read.topic = topics.topic"
    return [
        GameTopic(*row) for row in db.execute(f"{_TOPICS} WHERE result IS NULL ORDER BY ({read_at}), game")
    ]


def topics_with_news(db: Database) -> list[GameTopic]:
    """Return the games with an entry that has not been looked at, or a player whose link has changed."""
    sent = "SELECT token FROM members WHERE members.game = players.game AND members.side = players.side"
    new_link = f"SELECT 1 FROM players WHERE players.game = id AND kind = 'forum' AND token IS NOT ({sent})"
    news = f"seen < {ENTRY_COUNT} OR (result IS NULL AND EXISTS ({new_link}))"
    return [GameTopic(*row) for row in db.execute(f"{_TOPICS} WHERE {news} ORDER BY game")]


def note_told(db: Database, game: int, told: int, seen: int) -> None:
    db.execute("UPDATE topics SET told = ?, seen = ? WHERE game = ?", (told, seen, game))


def note_cut_off(db: Database, game: int | None, now: float) -> None:
    """Note that a game, or with None every game in play, is out of touch with its players from now on."""
    in_play = "SELECT id FROM games WHERE result IS NULL AND id = coalesce(?, id)"
    db.execute(f"UPDATE topics SET cut_off = ? WHERE cut_off IS NULL AND game IN ({in_play})", (now, game))


def note_in_touch(db: Database, game: int) -> None:
    db.execute("UPDATE topics SET cut_off = NULL WHERE game = ?", (game,))


def set_series_topics(db: Database, series: int, wanted: bool) -> None:
    """Say whether each game of a campaign or tournament is to get a topic as it starts."""
    db.execute("DELETE FROM series_topics WHERE series = ?", (series,))
    if wanted:
        db.execute("INSERT INTO series_topics VALUES (?)", (series,))


def games_wanting_topics(db: Database) -> list[str]:
    """Return the unfinished games of such series that have a forum player and no topic."""
    found = (
        "SELECT name FROM series_topics JOIN fixtures USING (series) JOIN games ON id = game "
        "WHERE result IS NULL AND id NOT IN (SELECT game FROM topics) "
        "AND id IN (SELECT game FROM players WHERE kind = 'forum') ORDER BY id"
    )
    return [name for (name,) in db.execute(found)]


def members_of(db: Database, game: int) -> dict[str, Member]:
    return {row[1]: Member(*row) for row in db.execute("SELECT * FROM members WHERE game = ?", (game,))}


def drop_member(db: Database, game: int, side: str) -> None:
    """Forget a side's former player, and send them nothing more."""
    for table in ("members", "post_queue"):
        db.execute(f"DELETE FROM {table} WHERE game = ? AND side = ?", (game, side))


def set_private_topic(db: Database, game: int, side: str, topic: int | None) -> None:
    db.execute("UPDATE members SET topic = ? WHERE game = ? AND side = ?", (topic, game, side))


def game_with_private_topic(db: Database, topic: int) -> tuple[GameTopic, str] | None:
    """Return the game and the side for which the judge began this private message, or None."""
    row = db.execute("SELECT game, side FROM members WHERE topic = ?", (topic,)).fetchone()
    return (found, row[1]) if row and (found := topic_of(db, row[0])) else None


def read_to(db: Database, topic: int) -> int:
    """Return the number of the last post that has been read in a topic, or 0."""
    row = db.execute("SELECT read_to FROM topics_read WHERE topic = ?", (topic,)).fetchone()
    return int(row[0]) if row else 0


def note_read(db: Database, topic: int, number: int, finished_at: float = 0) -> None:
    db.execute(
        "INSERT INTO topics_read VALUES (?, ?, ?) ON CONFLICT (topic) DO UPDATE "
        "SET read_to = max(read_to, excluded.read_to), read_at = max(read_at, excluded.read_at)",
        (topic, number, finished_at),
    )


def take_post(db: Database, post: int, game: int, raw: str) -> bool:
    """Keep a player's post as it was read. Return False if it was taken before, as in another topic."""
    return bool(db.execute("INSERT OR IGNORE INTO posts_taken VALUES (?, ?, ?)", (post, game, raw)).rowcount)


def note_shown(db: Database, game: int, what: str, post: int) -> None:
    db.execute("INSERT OR IGNORE INTO posts_shown VALUES (?, ?, ?)", (game, what, post))


def forget_shown(db: Database, game: int, what: str) -> None:
    db.execute("DELETE FROM posts_shown WHERE game = ? AND what = ?", (game, what))


def shown_before(db: Database, game: int, what: str, post: int) -> bool:
    """Return whether the judge had posted this thing when a post was made. A forum's ids rise with time."""
    found = "SELECT 1 FROM posts_shown WHERE game = ? AND what = ? AND post < ?"
    return bool(db.execute(found, (game, what, post)).fetchone())
