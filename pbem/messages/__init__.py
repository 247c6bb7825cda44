"""Reading what a player wrote, however it arrived: the sheet, the commands and the rolls asked for."""
