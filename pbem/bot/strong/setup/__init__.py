"""The strong player's set-up. Start at `placing.py`."""
