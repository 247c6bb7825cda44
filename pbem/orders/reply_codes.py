"""Hides reply codes, to keep them out of everything that is stored or shown."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from pbem.orders.lines import Line
from pbem.orders.model import Header, Order, Salt, Say
from pbem.orders.unwrapping.unwrapped_line import UnwrappedLine

HIDDEN = "[...]"

_SHORTEST = 6  # anything shorter is no secret, and could be a hex or a unit
_MOST = 50
# Finds the code in a header or subject anywhere in the text, even one quoted or pasted into a message.
_IN_HEADER = re.compile(r"\bturn:? \d+\W{1,4}code:? ([a-z0-9]{6,40})\b", re.IGNORECASE | re.ASCII)


class CodeHider:
    """The reply codes to hide: those found in a text, and those that the caller already knows."""

    def __init__(self, known: Iterable[str], lines: list[Line], unwrapped_lines: list[UnwrappedLine]) -> None:
        headers = (unwrapped.parsed for unwrapped in unwrapped_lines if unwrapped.verb == "orders")
        found = [*known, *(header.code or "" for header in headers if isinstance(header, Header))]
        found += _IN_HEADER.findall(" ".join(line.text for line in lines if line.text))
        found += _IN_HEADER.findall(
            " ".join(unwrapped.text for unwrapped in unwrapped_lines if unwrapped.is_message)
        )
        codes = list(dict.fromkeys(code.lower() for code in found if len(code) >= _SHORTEST))[:_MOST]
        codes.sort(key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, codes)), re.IGNORECASE) if codes else None

    def hide(self, text: str) -> str:
        return self._pattern.sub(HIDDEN, text) if self._pattern else text

    def hide_in_message(self, order: Order) -> Order:
        """Return the order with any reply code hidden, if it is a `say` or a `salt`."""
        if isinstance(order, Say):
            return replace(order, message=self.hide(order.message))
        if isinstance(order, Salt):
            return replace(order, salt=self.hide(order.salt))
        return order
