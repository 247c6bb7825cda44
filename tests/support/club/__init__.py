"""A club with games to look at."""
