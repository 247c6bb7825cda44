"""Decks of cards and cups of chits, and dealing from them."""
