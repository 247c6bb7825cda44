"""Running a campaign or a tournament as a whole: who plays in it, and what the moderator orders for it."""
