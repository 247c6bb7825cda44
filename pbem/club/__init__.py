"""The public pages of a club: its games, series and players."""
