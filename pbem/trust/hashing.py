"""The hash function and the canonical JSON form that the rest of this package uses."""

import hashlib
from typing import Any

import rfc8785


def digest(text: str | bytes) -> str:
    """Return the SHA-256 of the UTF-8 text, in lower-case hex. The docs write this as `H(text)`."""
    return hashlib.sha256(text.encode() if isinstance(text, str) else text).hexdigest()


def canonical(value: Any) -> bytes:
    """Return a JSON value's canonical (RFC 8785) form. Raises `ValueError` if it has none."""
    return rfc8785.dumps(value)
