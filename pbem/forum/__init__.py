"""Playing on Discourse, and telling a Discord channel of public games."""
