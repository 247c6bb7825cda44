"""Tournaments (1.04): rounds in which each meeting is two games, with the sides swapped."""
