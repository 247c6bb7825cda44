"""Turning a mail's bytes into its headers and texts."""
