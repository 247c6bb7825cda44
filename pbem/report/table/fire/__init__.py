"""What the table offers for firing."""
