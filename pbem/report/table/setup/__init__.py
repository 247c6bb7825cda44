"""What the table offers in a set-up."""
