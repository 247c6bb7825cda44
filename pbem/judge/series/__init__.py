"""Campaigns and tournaments: games that follow one another, and the standings between them."""
