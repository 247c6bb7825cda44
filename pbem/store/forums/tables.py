"""The tables for Discourse and Discord."""

FORUM_TABLES = (
    """CREATE TABLE topics (  -- the games that the judge runs on Discourse
        game INTEGER PRIMARY KEY REFERENCES games,
        topic INTEGER,  -- NULL until the judge has opened one
        since INTEGER NOT NULL,  -- what was posted before this time is never played
        told INTEGER NOT NULL,  -- how many of its entries the topic has been told of
        seen INTEGER NOT NULL DEFAULT 0,  -- how many have been looked at for news
        cut_off REAL  -- since when a post has waited, or the topic could not be read
    )""",
    "CREATE TABLE series_topics (series INTEGER PRIMARY KEY REFERENCES series)",  # each game gets a topic
    """CREATE TABLE members (  -- their forum players, as last written to
        game INTEGER NOT NULL REFERENCES games,
        side TEXT NOT NULL,
        name TEXT NOT NULL,
        token TEXT NOT NULL,  -- the seat's at that time; empty if they are to be told everything
        has_link INTEGER NOT NULL,  -- whether there was a table, so that they were sent that token
        topic INTEGER,  -- the private message in which the judge writes to them
        private_draft INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, side)
    )""",
    """CREATE TABLE topics_read (  -- private messages too
        topic INTEGER PRIMARY KEY,
        read_to INTEGER NOT NULL,  -- a post's number
        read_at REAL NOT NULL DEFAULT 0  -- when the last reading that reached the end began
    )""",
    """CREATE TABLE posts_taken (
        post INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        raw TEXT NOT NULL  -- as it was read, since an edit may leave no trace
    )""",
    """CREATE TABLE posts_shown (  -- the judge's first post to show a side its turn, or a draft
        game INTEGER NOT NULL REFERENCES games,
        what TEXT NOT NULL,
        post INTEGER NOT NULL,
        PRIMARY KEY (game, what)
    )""",
    """CREATE TABLE post_queue (
        id INTEGER PRIMARY KEY,
        game INTEGER REFERENCES games,
        side TEXT NOT NULL,  -- whose private message it is; empty for any other post
        topic INTEGER,  -- only for an answer that belongs to no game
        mark TEXT NOT NULL UNIQUE,  -- in its text, so that it can be found after a lost answer
        text TEXT NOT NULL,
        shows BLOB NOT NULL,
        picture BLOB,
        picture_link TEXT NOT NULL DEFAULT '',
        uploaded_at INTEGER NOT NULL DEFAULT 0,
        tried_at INTEGER,  -- of the first try, which may have worked
        awaits_approval INTEGER NOT NULL DEFAULT 0,
        failures INTEGER NOT NULL DEFAULT 0,
        next_try INTEGER NOT NULL DEFAULT 0,
        error TEXT
    )""",
    """CREATE TABLE channel_news (  -- how many entries of each public game Discord has been told of
        game INTEGER PRIMARY KEY REFERENCES games,
        told INTEGER NOT NULL,
        seen INTEGER NOT NULL
    )""",
)
