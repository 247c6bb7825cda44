"""The words in which a report announces an entry that is not a sheet, such as an offer or an undo."""

from pbem.judge.policy.act_rules import act_in_words, anchor_in_words
from pbem.report.briefing import Announcement
from pbem.times import time_in_words
from pbem.trust.records import ActRecord, AnchorRecord, ModerationRecord, Record, UndoRecord

_MODERATOR = "the moderator"
_STILL_SEEN = "It cannot take back what anyone has seen: a unit or a mine that was revealed is still known."


def announcement(record: Record, point: str = "", has_secrets: bool = False) -> Announcement | None:
    """Return the announcement of this record, or None if its kind has none.

    `point` says where an undo, or the offer of one, goes back to: "before red's sheet of turn 2".
    """
    if isinstance(record, ActRecord):
        return Announcement(act_in_words(record, point))
    if isinstance(record, AnchorRecord):
        return Announcement(anchor_in_words(record))
    if isinstance(record, UndoRecord):
        words = (
            f"{_undoer(record)} the game back to {point or f'before entry {record.first}'}. All that was "
            "played since is undone, standing orders too. The dice will be new ones, and the salts stay."
            + f" {_STILL_SEEN}"
            * has_secrets
        )
        return Announcement(words, _MODERATOR, record.reason) if record.reason else Announcement(words)
    if isinstance(record, ModerationRecord):
        return Announcement(f"The moderator {_command(record)}.", _MODERATOR, record.reason)
    return None


def _undoer(undo: UndoRecord) -> str:
    """Say on whose word an undo is made, in words that "the game back" follows."""
    if undo.side:
        return f"Playing alone against the computer, {undo.side} takes"
    return "The moderator takes" if undo.reason else "Every side agrees, so the judge takes"


def _command(act: ModerationRecord) -> str:
    """Say what the moderator did, in words that follow "The moderator"."""
    whose = f" for {act.side}" if act.side else ""
    return {
        "correct": "corrects the position",
        "replace": f"gives {act.side} to {'the computer' if act.computer else 'a new player'}"
        + ", and the host now plays" * act.host_plays,
        "extend": f"extends the deadline{whose} by {time_in_words(act.seconds or 1)}",
        "pause": "pauses the game",
        "resume": "resumes the game",
        "end": "ends the game with no result"
        if act.no_result
        else f"ends the game with a ruling: {f'{act.side} wins' if act.side else 'a draw'}",
    }[act.act]
