"""Rules about a game that the rulebook does not have. The judge and `verify` both apply them."""
