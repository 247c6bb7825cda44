"""The tables of a home. A later format adds a step to `STEPS`; a step that has shipped never changes."""

APPLICATION_ID = int.from_bytes(b"pbem", "big")
BACKUP_ID = int.from_bytes(b"pbmB", "big")  # a backup's application id, so that it cannot be played on

_FORMAT_1 = (
    "CREATE TABLE referee (private_key TEXT NOT NULL)",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        scenario TEXT NOT NULL,  -- this and the rest repeat the entries, so that lists open no game
        deadline INTEGER,  -- seconds for a turn
        grace INTEGER,
        turn INTEGER NOT NULL DEFAULT 0,
        result TEXT
    )""",
    """CREATE TABLE players (
        game INTEGER NOT NULL REFERENCES games,
        side TEXT NOT NULL,
        kind TEXT NOT NULL,  -- mail, forum or bot
        address TEXT NOT NULL,
        name TEXT NOT NULL,
        code TEXT NOT NULL,  -- the reply code for the side's next sheet
        mailbox TEXT NOT NULL,  -- the address as it is compared
        awaited INTEGER NOT NULL DEFAULT 0,
        away_until INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, side)
    )""",
    "CREATE INDEX players_by_mailbox ON players (mailbox)",
    "CREATE INDEX awaited_bots ON players (game) WHERE awaited AND kind = 'bot'",
    """CREATE TABLE codes (
        code TEXT PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        side TEXT NOT NULL,
        ended TEXT  -- why it no longer serves: played, missed, exposed, restored, undone or replaced
    )""",
    """CREATE TABLE observers (
        game INTEGER NOT NULL REFERENCES games,
        mailbox TEXT NOT NULL,
        address TEXT NOT NULL,
        PRIMARY KEY (game, mailbox)
    )""",
    "CREATE INDEX observers_by_mailbox ON observers (mailbox)",
    """CREATE TABLE clocks (
        game INTEGER NOT NULL REFERENCES games,
        side TEXT NOT NULL,
        stage TEXT NOT NULL,
        after INTEGER NOT NULL,
        due_at INTEGER,
        next_at INTEGER,
        reminders INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, side)
    )""",
    "CREATE INDEX clocks_by_time ON clocks (next_at)",
    """CREATE TABLE entries (
        game INTEGER NOT NULL REFERENCES games,
        seq INTEGER NOT NULL,
        body BLOB NOT NULL,  -- the signed bytes
        sig TEXT NOT NULL,
        hash TEXT NOT NULL,
        at INTEGER NOT NULL DEFAULT (strftime('%s')),
        PRIMARY KEY (game, seq)
    )""",
    """CREATE TABLE chains (
        game INTEGER NOT NULL REFERENCES games,
        seq INTEGER NOT NULL,  -- the entry that published the anchor
        checkpoints BLOB NOT NULL,
        PRIMARY KEY (game, seq)
    )""",
    """CREATE TABLE sealed (
        game INTEGER NOT NULL REFERENCES games,
        seq INTEGER NOT NULL,  -- the entry that holds the commitment
        seal TEXT NOT NULL,  -- empty for the entry's own commitment
        nonce TEXT NOT NULL,
        value BLOB NOT NULL,
        opened INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, seq, seal)
    )""",
    """CREATE TABLE notices (  -- sheets that wait for the beacon
        game INTEGER PRIMARY KEY REFERENCES games,
        due_at INTEGER NOT NULL,
        first_seq INTEGER NOT NULL,  -- of the reports to come
        remarks BLOB
    )""",
    """CREATE TABLE holds (  -- restored games, until each side has confirmed the head
        game INTEGER NOT NULL REFERENCES games,
        side TEXT NOT NULL,
        confirmed TEXT,  -- on whose word
        PRIMARY KEY (game, side)
    )""",
    """CREATE TABLE outbox (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,  -- report, note or refusal
        token TEXT NOT NULL UNIQUE,  -- in its Message-ID
        game INTEGER REFERENCES games,
        side TEXT,
        recipient TEXT NOT NULL,
        first_seq INTEGER,  -- a report tells of the entries from this one on
        content BLOB,  -- JSON: a note, or what only this side is told about its own sheet
        heading TEXT NOT NULL,  -- for the subject
        parent TEXT,  -- the Message-ID of the mail that it answers
        queued_at INTEGER NOT NULL DEFAULT (strftime('%s')),
        tries INTEGER NOT NULL DEFAULT 0,
        next_try INTEGER DEFAULT 0,  -- NULL once it is given up
        error TEXT,
        sent_at INTEGER
    )""",
    "CREATE INDEX outbox_unsent ON outbox (id) WHERE sent_at IS NULL",
    "CREATE INDEX outbox_by_reader ON outbox (game, side, recipient)",
    "CREATE TABLE inbox (digest TEXT PRIMARY KEY, arrived INTEGER NOT NULL, outcome TEXT NOT NULL)",
    """CREATE TABLE held (  -- mail whose signature could not be checked yet
        digest TEXT PRIMARY KEY,
        raw BLOB NOT NULL,
        arrived REAL NOT NULL,
        game INTEGER REFERENCES games,  -- whose deadline waits for it
        next_try INTEGER NOT NULL
    )""",
    "CREATE TABLE answers (mailbox TEXT NOT NULL, allowance TEXT NOT NULL, at INTEGER NOT NULL)",
    "CREATE INDEX answers_by_mailbox ON answers (mailbox, allowance)",
    "CREATE TABLE bounces (mailbox TEXT PRIMARY KEY, reason TEXT NOT NULL, at INTEGER NOT NULL)",
    """CREATE TABLE proposals (  -- games asked for by mail
        id INTEGER PRIMARY KEY,
        starter TEXT NOT NULL,
        at INTEGER NOT NULL,
        request BLOB NOT NULL,
        closed INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE invitations (
        code TEXT PRIMARY KEY,
        proposal INTEGER NOT NULL REFERENCES proposals,
        mailbox TEXT NOT NULL,
        accepted INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX invitations_by_mailbox ON invitations (mailbox)",
    """CREATE TABLE series (  -- campaigns and tournaments
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        charter BLOB NOT NULL,
        sig TEXT NOT NULL
    )""",
    """CREATE TABLE fixtures (  -- their games
        game INTEGER PRIMARY KEY REFERENCES games,
        series INTEGER NOT NULL REFERENCES series,
        round INTEGER NOT NULL,
        sides BLOB NOT NULL,
        outcome BLOB,
        standings TEXT NOT NULL DEFAULT ''  -- as the game's reports give them
    )""",
    "CREATE INDEX fixtures_by_series ON fixtures (series)",
    "CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
)

_FORMAT_2 = (
    # The seconds that a side had left when its clock was stopped, and the date of that clock's deadline.
    "ALTER TABLE players ADD COLUMN time_left INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE players ADD COLUMN last_due INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE clocks ADD COLUMN waits_for TEXT",  # the trouble with mail that keeps the clock stopped
    """CREATE TABLE played_mail (
        game INTEGER NOT NULL REFERENCES games,
        digest TEXT NOT NULL,
        seq INTEGER NOT NULL,  -- the first entry that it led to
        PRIMARY KEY (game, digest)
    )""",
)

_FORMAT_3 = (
    """CREATE TABLE drafts (
        game INTEGER NOT NULL REFERENCES games,
        side TEXT NOT NULL,
        number INTEGER NOT NULL,  -- of the side's newest draft, kept so that it is never used again
        content BLOB,  -- JSON; NULL once the draft is discarded
        PRIMARY KEY (game, side)
    )""",
)

_FORMAT_4 = (
    "ALTER TABLE players ADD COLUMN token TEXT NOT NULL DEFAULT ''",  # the secret in the side's link
    "UPDATE players SET token = new_token()",
    "CREATE UNIQUE INDEX players_by_token ON players (token)",
    # private; public, which anyone may watch; or local, whose seats the lobby of `pbem play` hands out
    "ALTER TABLE games ADD COLUMN access TEXT NOT NULL DEFAULT 'private'",
    # From this format on, the outbox has the kinds 'untold' and 'paused', and a code can end at the 'table'.
)

_FORMAT_5 = (
    "ALTER TABLE series ADD COLUMN public INTEGER NOT NULL DEFAULT 0",  # it is on the club's pages
    "ALTER TABLE series ADD COLUMN directions BLOB",  # JSON: what the moderator has ordered for all of it
    # A series that is over keeps the scoring that it was won under.
    "ALTER TABLE series ADD COLUMN scoring INTEGER NOT NULL DEFAULT 2",
    "UPDATE series SET scoring = 1 WHERE id NOT IN (SELECT series FROM fixtures WHERE outcome IS NULL)",
    "ALTER TABLE fixtures ADD COLUMN stand_ins BLOB",  # JSON, stored with the outcome
    """CREATE TABLE topics (  -- the games that the judge runs on Discourse
        game INTEGER PRIMARY KEY REFERENCES games,
        topic INTEGER,  -- NULL until the judge has opened one
        since INTEGER NOT NULL,  -- what was posted before this time is never played
        told INTEGER NOT NULL,  -- how many of its entries the topic has been told of
        seen INTEGER NOT NULL DEFAULT 0,  -- how many have been looked at for news
        closed INTEGER NOT NULL DEFAULT 0,  -- so that the players cannot post in it, even if the judge can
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

STEPS = (_FORMAT_1, _FORMAT_2, _FORMAT_3, _FORMAT_4, _FORMAT_5)
FORMAT = len(STEPS)
