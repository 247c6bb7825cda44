"""What a running judge does unasked: keep time, play waiting turns, and alert the host."""
