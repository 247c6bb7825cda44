"""The tools that every rule uses: the sheet in play, dice, hooks for options, and the look-up of names."""
