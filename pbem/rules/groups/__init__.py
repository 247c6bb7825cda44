"""Orders to groups, and other shorthand: working out the plain orders that they come to."""
