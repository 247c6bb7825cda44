"""The hash function and the canonical JSON form that the rest of this package uses."""

import hashlib
import json
import re
from typing import Any

import rfc8785

_sorted_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, sort_keys=True, separators=(",", ":")).encode
_HARD_NUMBER = re.compile(r"(?:^|[:,\[])-?(?:\d++[.e]|\d{16})")  # one with a fraction, or that may pass 2**53


def digest(text: str | bytes) -> str:
    """Return the SHA-256 of the UTF-8 text, in lower-case hex. The docs write this as `H(text)`."""
    return hashlib.sha256(text.encode() if isinstance(text, str) else text).hexdigest()


def canonical(value: Any) -> bytes:
    """Return a JSON value's canonical (RFC 8785) form. Raises `ValueError` if it has none."""
    text = _sorted_json(value)
    # Python's JSON is ten times as quick, and differs only in such numbers and in how it sorts other scripts.
    return text.encode() if text.isascii() and not _HARD_NUMBER.search(text) else rfc8785.dumps(value)
