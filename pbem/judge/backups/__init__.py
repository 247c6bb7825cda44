"""Making a backup of a home, and bringing its games back into play from one."""
