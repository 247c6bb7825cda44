"""The commands under "Look around" in the help."""
