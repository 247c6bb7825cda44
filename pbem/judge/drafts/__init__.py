"""Drafts: sheets that the judge keeps unplayed, for their side to edit and then play. Start at `desk.py`."""
