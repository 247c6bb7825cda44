"""The sequence of turns, and how a game ends (sections 1 and 4)."""
