"""Telling whether some entries hold news for a forum's thread, or news that only one side may have."""

from pbem.game.events import Event, MarkerSet, Placed, Scheduled, Secret, Skipped
from pbem.game.state import State
from pbem.game.view import project
from pbem.judge.games.game import Game
from pbem.judge.games.stored_entry import StoredEntry
from pbem.report.stop_line import is_stop
from pbem.trust.records import MessageRecord, ModerationRecord, UndoRecord


def has_public_news(game: Game, entries: range) -> bool:
    """Return whether the thread is to be told of these entries.

    A post with nothing in it would tell the enemy that a secret standing order has changed.
    """
    return any(
        not isinstance(entry.record, MessageRecord) or project(entry.events, None)
        for entry in game.entries[entries.start : entries.stop]
    )


def has_secret_news(game: Game, side: str, entries: range, knows_none: bool = False) -> bool:
    """Return whether these entries tell a side's player anything new that the thread does not.

    To a player who `knows_none` of the side's secrets, the old ones are new as well.
    """
    if not game.scenario.has_secrets or (own := game.view(side, entries.stop)).result:
        return False
    before, public = game.view(side, entries.start), game.view(None, entries.stop)
    has_any = has_own_map(own, public) or own.standing != public.standing
    if has_any and knows_none:
        return True
    for entry in game.entries[entries.start : entries.stop]:
        if has_any and _needs_all_anew(game, entry, side):
            return True
        if entry.seq not in game.moderation.undone and any(
            _is_news(event, before, own, public) for event in _secrets(entry, side)
        ):
            return True
    return False


def has_own_map(own: State, public: State) -> bool:
    """Return whether a side's view shows units or mines otherwise than a spectator's does."""
    return (own.units, own.mines) != (public.units, public.mines)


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
    """Return False for a secret that the side knew before, that everyone knows now, or that says nothing."""
    if isinstance(event, Skipped):
        return not is_stop(event)
    if isinstance(event, Placed):
        unit = event.unit.id
        return before.units.get(unit) != event.unit and own.units.get(unit) != public.units.get(unit)
    return not isinstance(event, Scheduled) or own.units.get(event.unit) != public.units.get(event.unit)
