"""The words in which a report announces an entry that is not a sheet, such as an offer or an undo."""

from collections.abc import Iterator

from pbem.judge.games.game import Game
from pbem.judge.games.stored_entry import StoredEntry
from pbem.judge.policy.act_rules import act_in_words, anchor_in_words
from pbem.report.briefing import Announcement
from pbem.text import counted, listed
from pbem.times import time_in_words
from pbem.trust.records import ActRecord, AnchorRecord, ModerationRecord, Record, SheetRecord, UndoRecord

_MODERATOR = "the moderator"
_STILL_SEEN = "It cannot take back what anyone has seen: a unit or a mine that was revealed is still known."


def announcement_to(reader: str | None, game: Game, entry: StoredEntry) -> Announcement | None:
    """Return the announcement of a stored game's entry for a side, or with None for a spectator."""
    record = entry.record
    first = record.first if isinstance(record, ActRecord | UndoRecord) else None
    point = _point(game.entries[first]) if first else ""
    if isinstance(record, ActRecord) and first:
        sheets = list(_sheets_since(game, first, entry.seq))[::-1]
        return Announcement(_offer(reader, record.side, point, sheets))
    if (
        isinstance(record, ActRecord)
        and record.act == "decline undo"
        and _offerer(game, entry) == record.side
    ):
        return Announcement(f"{record.side} withdraws the request for an undo.")
    return announcement(record, point, game.scenario.has_secrets)


def _point(entry: StoredEntry) -> str:
    """Describe the place that an undo goes back to, given the first entry that it takes back."""
    if not isinstance(entry.record, SheetRecord):
        return f"before the correction in entry {entry.seq}"
    return (
        f"before the sheet from {entry.record.side} in entry {entry.seq}"
        + f", on turn {entry.written}" * bool(entry.written)
    )


def _sheets_since(game: Game, first: int, seq: int) -> Iterator[str]:
    """Yield the side of each sheet from entry `first` on that still stood at entry `seq`, newest first."""
    while (seq := seq - 1) >= first:
        record = game.entries[seq].record
        if isinstance(record, SheetRecord):
            yield record.side
        elif isinstance(record, UndoRecord):
            seq = record.first


def _offerer(game: Game, answer: StoredEntry) -> str | None:
    """Return the side that offered the undo which this entry answers."""
    records = (game.entries[seq].record for seq in reversed(range(answer.seq)))
    return next((one.side for one in records if isinstance(one, ActRecord) and one.first), None)


def _offer(reader: str | None, asker: str, point: str, sheets: list[str]) -> str:
    """Word an offer of an undo. `sheets` has the side of each sheet that would go back."""

    def whose(side: str) -> str:
        return "your" if side == reader else f"{side}'s"

    going = listed(
        f"{whose(side)} {'sheet' if sheets.count(side) == 1 else counted(sheets.count(side), 'sheet')}"
        for side in dict.fromkeys(sheets)
    )
    opening = "You ask" if reader == asker else f"{asker} asks"
    words = f"{opening} to take the game back to {point}. That takes back {going}"
    if asker in sheets:
        words += "."
    elif reader == asker:
        words += ', and nothing of yours. If you meant your own, write "offer undo mine" instead.'
    else:
        words += f', and nothing that {asker} played; for that, {asker} writes "offer undo mine" instead.'
    if reader == asker:
        return f"{words} Nothing goes back until every side has agreed."
    return f'{words} To agree, answer "accept undo"; playing on declines it.'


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
