"""Deciding what a mail asks for, doing it, and queueing the answer."""
