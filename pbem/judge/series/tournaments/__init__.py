"""Tournaments (1.04): everyone meets everyone, in rounds of two games with the sides swapped."""
