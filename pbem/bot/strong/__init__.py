"""The strong computer player. Start at `turn.py`; docs/developing/strong-player.md says how the parts fit."""
