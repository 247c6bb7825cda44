"""The commands under "Play" in the help."""
