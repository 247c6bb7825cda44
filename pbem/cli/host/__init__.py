"""The commands under "Host by mail" in the help."""
