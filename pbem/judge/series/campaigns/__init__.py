"""Campaigns: battles that follow one another, with the survivors of each in the next."""
