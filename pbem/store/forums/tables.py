"""The tables for Discourse and Discord."""

FORUM_TABLES: tuple[str, ...] = ()
