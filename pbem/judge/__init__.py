"""The judge: starting, playing, moderating, backing up and verifying the games that a home stores."""
