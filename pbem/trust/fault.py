"""The exception for a transcript entry that fails a check."""

import json
from typing import Any, Literal, TypeAlias

_LONGEST = 300  # characters of a quoted value

Test: TypeAlias = Literal[
    "form",
    "key",
    "signature",
    "chain",
    "head",
    "link",
    "salt",
    "dice",
    "commitment",
    "beacon",
    "ruling",
    "report",
    "fork",
]


class Fault(Exception):
    """An entry failed a check. `test` names the check, and `reason` is a sentence about the entry."""

    def __init__(self, test: Test, reason: str) -> None:
        super().__init__(reason)
        self.test, self.reason = test, reason


def quoted(value: Any) -> str:
    """Return a value from a transcript as JSON, cut short and safe to print."""
    text = json.dumps(value)
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "..."
