"""Rejoining the lines that a mail program has wrapped. Start at `unwrap.py`."""
