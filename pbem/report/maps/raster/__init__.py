"""Turning drawings into pixels, for `png.py`."""
