"""The commands under "Check a game" in the help."""
