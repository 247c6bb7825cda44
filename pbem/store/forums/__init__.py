"""What the home keeps about Discourse and Discord."""
