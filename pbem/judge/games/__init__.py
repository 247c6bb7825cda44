"""Starting a stored game, opening it, and telling a reader how it stands."""
