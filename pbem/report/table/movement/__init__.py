"""What the table offers for moving."""
