"""The commands under "Play in other ways" in the help."""
