"""Answering the table: what a draft does, and what can be tapped next. Start at `answering.py`."""
