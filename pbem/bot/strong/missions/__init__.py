"""What each hex is worth to a unit for the turns after this one. Start at `errands.py`."""
