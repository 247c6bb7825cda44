"""What the lines of a moderator's correction do. Start at `position_edits.py`, in the folder above."""
