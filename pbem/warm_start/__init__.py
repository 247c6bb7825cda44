"""Starting a command quickly, from what earlier commands have compiled. Start at `start.py`."""
