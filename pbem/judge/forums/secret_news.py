"""Telling whether some entries hold news for a forum's thread, or news that only one side may have."""

from pbem.game.events import Event, MarkerSet, Placed, Scheduled, Secret
from pbem.game.state import State
from pbem.game.view import project
from pbem.judge.games.game import Game, StoredEntry
from pbem.trust.records import MessageRecord, ModerationRecord, UndoRecord


def has_public_news(game: Game, entries: range) -> bool:
    """Return whether the thread is to be told of these entries.

    A post with nothing in it would tell the enemy that a secret standing order has changed.
    """
    return any(
        not isinstance(entry.record, MessageRecord) or project(entry.events, None)
        for entry in game.entries[entries.start : entries.stop]
    )


def has_secret_news(game: Game, side: str, entries: range) -> bool:
    """Return whether these entries tell a side's player anything new that the thread does not."""
    if not game.scenario.has_secrets or (own := game.view(side, entries.stop)).result:
        return False
    before, public = game.view(side, entries.start), game.view(None, entries.stop)
    has_any = (own.units, own.mines, own.standing) != (public.units, public.mines, public.standing)
    for entry in game.entries[entries.start : entries.stop]:
        if has_any and _needs_all_anew(game, entry, side):
            return True
        if entry.seq not in game.moderation.undone and any(
            _is_news(event, before, own, public) for event in _secrets(entry, side)
        ):
            return True
    return False


def _secrets(entry: StoredEntry, side: str) -> list[Event]:
    """Return the entry's secrets that the side may know. An option's markers are only its own bookkeeping."""
    known = (event.inner for event in entry.events if isinstance(event, Secret) and side in event.sides)
    return [event for event in known if not isinstance(event, MarkerSet)]


def _needs_all_anew(game: Game, entry: StoredEntry, side: str) -> bool:
    """Return whether the entry gives the side to a new player, or takes back some of its secrets."""
    record = entry.record
    if isinstance(record, UndoRecord):
        return any(_secrets(undone, side) for undone in game.entries[record.first : entry.seq])
    return isinstance(record, ModerationRecord) and record.act == "replace" and record.side == side


def _is_news(event: Event, before: State, own: State, public: State) -> bool:
    """Return False for an event about a unit that the side knew all of before, or that everyone knows now."""
    if isinstance(event, Placed):
        unit = event.unit.id
        return before.units.get(unit) != event.unit and own.units.get(unit) != public.units.get(unit)
    return not isinstance(event, Scheduled) or own.units.get(event.unit) != public.units.get(event.unit)
