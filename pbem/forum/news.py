"""What a game's entries mean for the timing of a post, and for its map."""

from pbem.game.events import Paused
from pbem.judge.games.stored_entry import StoredEntry
from pbem.judge.policy.moderation_rules import is_correction
from pbem.trust.records import GameRecord, SheetRecord, UndoRecord


def pauses_turn(entry: StoredEntry) -> bool:
    """Return whether the entry is a sheet that leaves its turn unfinished, as each roll at the table does."""
    return any(isinstance(event, Paused) for event in entry.events)


def changes_map(entry: StoredEntry) -> bool:
    return isinstance(entry.record, GameRecord | SheetRecord | UndoRecord) or is_correction(entry.record)
