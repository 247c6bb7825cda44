"""Buying and placing forces before the first turn (section 1)."""
