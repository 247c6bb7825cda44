"""Attacks and the damage that they do (sections 7 and 10 to 13)."""
