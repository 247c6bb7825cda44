"""What `verify` does besides checking one transcript: reports, forks, and explaining a roll."""
