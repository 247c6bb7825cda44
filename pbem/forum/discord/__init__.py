"""Telling a Discord channel of public games."""
