"""Reads the text that a player typed into order objects, and writes order objects back as text."""
