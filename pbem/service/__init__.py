"""The long-running process behind `pbem serve`."""
