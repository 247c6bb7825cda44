"""Presenting a side's view of a game, and its events, as text, HTML, JSON and pictures."""
