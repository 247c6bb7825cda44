"""The commands under "Moderate" in the help."""
