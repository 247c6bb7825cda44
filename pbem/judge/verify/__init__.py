"""Checking a transcript: its signatures, dice and rulings. None of this needs a home."""
