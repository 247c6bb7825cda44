"""Optional rule sets written by fans. Importing one registers its changes with the base rules' hooks."""
