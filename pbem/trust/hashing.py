"""The hash function and the canonical JSON form that the rest of this package uses."""

import hashlib
import json
import re
from typing import Any

import rfc8785

_SORTED = json.JSONEncoder(ensure_ascii=False, allow_nan=False, sort_keys=True, separators=(",", ":"))
_HARD_NUMBER = re.compile(rb"[:,\[]-?+(?:\d++[.e]|\d{16})")  # a float, or an integer that may pass 2**53


def digest(text: str | bytes) -> str:
    """Return the SHA-256 of the UTF-8 text, in lower-case hex. The docs write this as `H(text)`."""
    return hashlib.sha256(text.encode() if isinstance(text, str) else text).hexdigest()


def canonical(value: Any) -> bytes:
    """Return a JSON value's canonical (RFC 8785) form. Raises `ValueError` if it has none."""
    # Python's own JSON is far quicker, and differs only in hard numbers and in how it sorts other scripts.
    text = _SORTED.encode(value).encode()
    return text if text.isascii() and not _HARD_NUMBER.search(b"[" + text) else rfc8785.dumps(value)
