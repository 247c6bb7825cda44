"""Dice as wargamers write them: reading them, their standard spelling, and throwing them."""
