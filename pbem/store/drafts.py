"""Each side's draft: the sheet that the judge keeps for it, unplayed, outside the transcript."""

import msgspec
from msgspec import Struct

from pbem.orders.model import Problem
from pbem.store.database import Database

_SEAT = "game = ? AND side = ?"


class DraftLine(Struct, frozen=True, omit_defaults=True):
    """One line of a draft. It holds no reply code."""

    text: str  # in its standard spelling if it is an order, and otherwise as typed
    fault: Problem | None = None  # found in reading it; it stays until the line is changed or dropped
    several: tuple[str, ...] = ()  # its orders as a transcript would store them, if it gives more than one


class KeptDraft(Struct, frozen=True, omit_defaults=True):
    """A sheet that waits for its side to edit it, or to say `go`."""

    number: int  # counts a side's drafts through the whole game, so that an answer can name the one it means
    seq: int  # how many entries the game had when the draft was last checked
    lines: tuple[DraftLine, ...]
    shown: bool = True  # False if its player could not be sent it, and so does not know its numbers
    warned: bool = False  # its player has been told that it loses the game
    before_hint: tuple[DraftLine, ...] | None = None  # if it comes of a hint, the draft that it replaced


class DraftAnswer(Struct, frozen=True, omit_defaults=True):
    """What is needed to show a draft to its player, with its odds, advice and picture."""

    draft: KeptDraft
    problems: tuple[Problem, ...] = ()
    halt: str = ""  # why the game takes no sheet for now
    notices: tuple[str, ...] = ()  # what became of the player's request
    ignored: tuple[str, ...] = ()  # the lines of the request that were taken for talk
    is_hint: bool = False  # it answers a request for one


def stored_draft(db: Database, game: int, side: str) -> KeptDraft | None:
    """Return the side's newest draft, or None if it has none or that was discarded."""
    row = db.execute(f"SELECT content FROM drafts WHERE {_SEAT}", (game, side)).fetchone()
    return msgspec.json.decode(row[0], type=KeptDraft) if row and row[0] else None


def drafts_made(db: Database, game: int, side: str) -> int:
    """Return the number of the side's newest draft, kept or not, or 0 if it has never had one."""
    row = db.execute(f"SELECT number FROM drafts WHERE {_SEAT}", (game, side)).fetchone()
    return int(row[0]) if row else 0


def store_draft(db: Database, game: int, side: str, draft: KeptDraft) -> None:
    row = (game, side, draft.number, msgspec.json.encode(draft))
    db.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", row)


def discard_draft(db: Database, game: int, side: str) -> None:
    db.execute(f"UPDATE drafts SET content = NULL WHERE {_SEAT}", (game, side))
