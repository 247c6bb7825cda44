"""An order with its wrapped lines joined again, or one line of talk."""

from typing import Literal

from msgspec import Struct

from pbem.orders import limits
from pbem.orders.lines import Line
from pbem.orders.parser import Parsed, parse_line


class UnwrappedLine(Struct):
    """An order with its wrapped lines joined again, or one line of talk.

    `kind` is "order" for anything meant as an order, whether or not it parses. Plain "talk" is refused if it
    stands between orders, but the other two kinds may stand there. An "aside" might still be meant as an
    order, so the rules examine it. A "remark" cannot be an order.
    """

    kind: Literal["order", "talk", "aside", "remark"]
    lines: list[Line]
    text: str
    verb: str | None = None
    doubt: str | None = None  # why the line is ambiguous, as a message for the player
    after: str = ""  # the text of the order above, if there is one
    loose_joins: int = 0  # how many lines with no order words have been offered to it
    _parsed: Parsed | None = None

    @property
    def parsed(self) -> Parsed:
        if self._parsed is None:
            self._parsed = parse_line(self.text if self.is_message else self.text.rstrip(",; ") or self.text)
        return self._parsed

    @property
    def is_message(self) -> bool:
        return self.verb in ("say", "salt")

    @property
    def typed(self) -> str:
        return " ".join(line.typed for line in self.lines)

    def add(self, line: Line) -> None:
        """Join the next line to this order."""
        self.lines.append(line)
        if len(self.text) <= limits.ORDER_CHARACTERS:
            self.text += f" {line.typed if self.is_message else line.text}"
        self._parsed = None
