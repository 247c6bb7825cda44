"""Keeping a side's draft, and knowing when it has lapsed."""

from collections.abc import Sequence

from pbem.judge.games.game import Game
from pbem.judge.games.stored_entry import StoredEntry
from pbem.store.database import Database
from pbem.store.drafts import DraftLine, KeptDraft, drafts_made, store_draft, stored_draft
from pbem.trust.records import MessageRecord, NoticeRecord, SheetRecord, UndoRecord


def live_draft(db: Database, game: Game, side: str) -> KeptDraft | None:
    """Return the side's draft, or None if it has none or the position has changed since it was checked."""
    draft = stored_draft(db, game.id, side)
    if draft and not any(_ends_draft(game, side, entry) for entry in game.entries[draft.seq :]):
        return draft
    return None


def keep(
    db: Database, game: Game, side: str, lines: Sequence[DraftLine], shown: bool, warned: bool
) -> KeptDraft:
    """Make these lines the side's draft. It takes the next number, unless they are its draft already."""
    old, number = live_draft(db, game, side), drafts_made(db, game.id, side) + 1
    if old and old.lines == tuple(lines):
        number, shown, warned = old.number, shown or old.shown, warned or old.warned
    before_hint = old.before_hint if old and not set(old.lines).isdisjoint(lines) else None
    draft = KeptDraft(number, len(game.entries), tuple(lines), shown, warned, before_hint)
    store_draft(db, game.id, side, draft)
    return draft


def _ends_draft(game: Game, side: str, entry: StoredEntry) -> bool:
    """Return whether an entry changes the position that the side's draft was written for.

    A message does not, and must not: a draft that lapsed would give away the enemy's secret standing order.
    """
    record = entry.record
    if isinstance(record, SheetRecord | NoticeRecord):
        # Behind a screen the sides set up at the same time, and one's set-up shows the other nothing.
        return record.side == side or bool(game.state.turn) or not game.scenario.screened
    return isinstance(record, UndoRecord) or (bool(entry.events) and not isinstance(record, MessageRecord))
