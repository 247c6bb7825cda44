"""Running games on a Discourse forum, with no moderator. Start at `clerk.py`."""
