"""A dice table's log as its page and its replay show it. `types/dice.js` mirrors the rows."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from pbem.report.document.blocks import sanitized
from pbem.report.pages.bundle import bundle, embedded

WorkingPart: TypeAlias = tuple[str, Literal["die", "hit", "dropped", "plain"]]


class LogThrow(Struct):
    """One throw of a roll."""

    dice: str
    rolls: tuple[int, ...]  # as they are signed
    working: list[WorkingPart]  # each die as it is read, and the signs and modifiers
    outcome: str


class LogRow(Struct, omit_defaults=True):
    """One thing that happened at the table."""

    seq: int
    verb: str
    text: str
    side: str = ""
    quote: str = ""  # a purpose, or whatever else the player wrote
    details: list[str] = []
    cards: list[str] = []  # those that it shows face up
    number: int | None = None  # this and the next four are a roll's
    dice: str = ""  # as a line would ask for them again; empty on a result table
    throws: list[LogThrow] = []
    outcome: str = ""  # the total, the hits or the result
    looked_up: bool = False  # the outcome is from a result table
    secrets: list[str] = []  # only for the side's own seat: the cards that it took or put away


def render_log(game: str, sides: str, entries: Iterable[tuple[str, list[LogRow]]], transcript: bytes) -> str:
    """Return a dice table's replay as one HTML file. `entries` has each entry's hash and rows."""
    data = {"entries": [{"hash": hash, "rows": msgspec.to_builtins(rows)} for hash, rows in entries]}
    heading = sanitized(f"Dice table: {game}")
    parts = {
        "heading": heading,
        "sides": sanitized(sides),
        "transcript": embedded(transcript.decode("ascii")),
    }
    return bundle("dice_replay", data, f"{heading} (replay)", False, ("log",), ground=None, **parts)
