"""Mocks of Discourse and Discord on loopback, and a club that uses them."""
