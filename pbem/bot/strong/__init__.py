"""The strong computer player. Start at `turn.py`; docs/developing/computer.md says how the parts fit."""
