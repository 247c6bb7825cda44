"""Playing at the table: its server, and players with and without a browser."""
