"""Signed dice, cards and chits for any game: seats, with no map and no rules."""
