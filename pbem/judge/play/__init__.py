"""Everything that moves a stored game on: sheets, offers, deadlines and the moderator."""
