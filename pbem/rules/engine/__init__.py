"""What every rule is written with: the sheet in play, dice, hooks for options, and names."""
