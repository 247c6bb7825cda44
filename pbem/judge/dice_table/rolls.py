"""A dice table's requests and rolls.

An entry stores a request as `roll 2d6+1 for morale`, below a `salt` line if it has a salt.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from pbem.errors import InputError
from pbem.judge.dice_table.notation import Notation, Throw, read_dice
from pbem.orders.clean import visible
from pbem.trust.records import Record, SheetRecord

LONGEST_TEXT = 500
_STORED = re.compile(r"(?:salt (.+)\n)?roll (.+?) for (.+)")


class Request(NamedTuple):
    """A player's request for a roll: which dice, what they are for, and any salt."""

    dice: Notation
    purpose: str
    salt: str | None = None

    @property
    def orders(self) -> str:
        """The request as the text that its entry stores."""
        return f"salt {self.salt}\n" * (self.salt is not None) + f"roll {self.dice} for {self.purpose}"


class TableRoll(NamedTuple):
    """A roll that was made at a dice table: who asked for what, and how the dice fell."""

    number: int  # 1, 2, 3... among the table's rolls
    seq: int  # the number of its entry
    side: str
    request: Request
    rolls: tuple[int, ...]

    @property
    def throws(self) -> list[Throw]:
        return self.request.dice.throws(self.rolls)

    @property
    def total(self) -> int:
        return sum(throw.total for throw in self.throws)

    def as_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "entry": self.seq,
            "side": self.side,
            "dice": str(self.request.dice),
            "purpose": self.request.purpose,
            "salt": self.request.salt,
            "rolls": self.rolls,
            "total": self.total,
            "throws": [throw._asdict() for throw in self.throws],
        }


def read_request(dice: str, purpose: str, salt: str | None = None) -> Request:
    """Return the request that a player typed. Raises `InputError` if any part is wrong."""
    request = Request(read_dice(dice), visible(purpose), None if salt is None else visible(salt))
    if not request.purpose:
        raise InputError("Say what the roll is for, so that nobody can choose that after seeing it.")
    if request.salt == "":
        raise InputError("The salt is empty. Give any words of your own.")
    if max(len(request.purpose), len(request.salt or "")) > LONGEST_TEXT:
        raise InputError(f"A purpose or a salt can have at most {LONGEST_TEXT} characters.")
    return request


def stored_request(record: SheetRecord) -> Request:
    """Return the request in a roll's record. Raises `InputError` unless it is just as the table writes it."""
    if found := _STORED.fullmatch(record.orders or ""):
        request = Request(read_dice(found[2], record.revision), found[3], found[1])
        if request.orders == record.orders:
            return request
    raise InputError("It is not one roll with its purpose.")


def rolls_in(records: Iterable[Record]) -> list[TableRoll]:
    sheets = ((seq, record) for seq, record in enumerate(records) if isinstance(record, SheetRecord))
    return [
        TableRoll(number, seq, record.side, stored_request(record), record.rolls)
        for number, (seq, record) in enumerate(sheets, 1)
    ]
