"""Gathering the facts for one reader's report on a range of a game's entries."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.events import Said
from pbem.game.view import project
from pbem.judge.games.game import Game
from pbem.judge.games.stored_entry import StoredEntry
from pbem.report.briefing import Briefing, Chapter
from pbem.store.clocks import HINDRANCES
from pbem.store.outbox import Remarks
from pbem.times import date_in_words
from pbem.trust.keys import fingerprint
from pbem.trust.records import (
    ActRecord,
    MessageRecord,
    NoticeRecord,
    OpeningRecord,
    SheetRecord,
)

_NO_REMARKS = Remarks()
_LATEST_AT_A_TABLE = 20  # entries


def latest(game: Game, side: str | None) -> range:
    """Return the entries since the side's last turn began; for a spectator, the last round of turns."""
    if game.is_dice_table:  # which has no turns
        return range(len(game.entries))[-_LATEST_AT_A_TABLE:]
    starts: dict[tuple[int, str], int] = {}
    for entry, record in game.sheets():
        if side in (None, record.side) and entry.seq not in game.moderation.undone:
            starts.setdefault((entry.turn, record.side), entry.seq)
    wanted = 1 if side else len(game.players)
    first = list(starts.values())[-wanted] if len(starts) >= wanted else 0
    return range(first, len(game.entries))


def of_turn(game: Game, turn: int) -> range:
    """Return the entries of every side's turn with this number. Turn 0 is the set-up."""
    if not 0 <= turn <= game.state.turn:
        raise InputError(f"{game.name} has no turn {turn}. It has reached turn {game.state.turn}.")
    first = sum(entry.turn < turn for entry in game.entries)
    return range(first, sum(entry.turn <= turn for entry in game.entries))


def brief_on_turn(game: Game, side: str | None, turn: int) -> Briefing:
    """Return the briefing on every side's turn with this number. If that turn is over, it is history."""
    briefing = brief(game, side, of_turn(game, turn))
    if turn == game.state.turn:
        return briefing
    return replace(briefing, past_turn=turn, deadline=None, halt=None, standings=())


def brief(
    game: Game, side: str | None, entries: range, remarks: Remarks = _NO_REMARKS, sent_at: float | None = None
) -> Briefing:
    """Return what a side, or with None a spectator, is told about these entries.

    The briefing holds no reply code: that is added only for mail to the side's own address. Give `sent_at`
    for such a mail, since a deadline runs from the time of sending.
    """
    pages = game.entries[entries.start : entries.stop]
    played = has_played(game, side, entries)
    briefing = Briefing(
        game=game.name,
        side=side,
        before=game.view(side, entries.start),
        chapters=tuple(_chapters(game, pages, side)),
        view=game.view(side, entries.stop),
        players={name: player.name for name, player in game.players.items() if player.name},
        dice_source=game.dice_source,
        host_plays=game.host_plays,
        fingerprint=fingerprint(game.key),
        head=game.entries[entries.stop - 1].signed.hash,
        stamp=(entries.stop - 1, game.stamp(entries.stop - 1)),
        deadline=_deadline(game, side, sent_at, played) if entries.stop == len(game.entries) else None,
        halt=game.halt if entries.stop == len(game.entries) else None,
        has_played=played,
        offers_hint=bool(side) and side == game.lone_person and not game.standings,
        notes=remarks.notes,
        unplayed=remarks.unplayed,
        ignored=remarks.ignored,
        standings=game.standings if entries.stop == len(game.entries) else (),
    )
    if not game.is_peer_game:
        return briefing
    from pbem.judge.games.peer_seats import between_peers

    return between_peers(game, entries, briefing)


def has_played(game: Game, side: str | None, entries: range) -> bool:
    """Return whether the side has played a sheet by the end of these entries, even one that was undone."""
    return any(record.side == side and entry.seq < entries.stop for entry, record in game.sheets())


def open_offers(game: Game, before: int) -> list[str]:
    """Return the announcements of a draw and an undo that were offered before this entry, and still stand."""
    standing = {"offer draw": game.act_rules.for_draw, "offer undo": game.moderation.for_undo}
    newest = {
        entry.record.act: entry
        for entry in game.entries
        if isinstance(entry.record, ActRecord) and standing.get(entry.record.act)
    }
    earlier = (entry for entry in newest.values() if entry.seq < before)
    return [told.text for entry in earlier for told in _chapter(game, entry, None).announcements]


def dice_in(game: Game, entries: range) -> int:
    """Count the dice that the sheets among these entries rolled."""
    return sum(len(record.rolls) for entry, record in game.sheets() if entry.seq in entries)


def _deadline(game: Game, reader: str | None, sent_at: float | None, played: bool) -> str | None:
    """Describe each awaited side's deadline. None if the game has no deadline.

    The game's terms are added for a newcomer, once time runs short, and whenever a miss has a penalty.
    """
    if not game.act_rules.terms:
        return None
    from pbem.judge.policy.terms import terms_in_words

    dates = []
    for side, clock in game.clocks.items():
        sending = sent_at if side == reader else None
        if clock.waits_for:
            dates.append(f"the clock of {side} waits, as {HINDRANCES[clock.waits_for]}")
            continue
        if not (due_at := clock.due_if_sent(sending) if sending else clock.due_at):
            continue
        date = date_in_words(due_at) + ("" if side == reader else f" for {side}")
        if clock.stage in ("late", "missed"):
            date += ", which has passed"
        if clock.stage == "late" and (end := clock.next_at or (sending and sending + clock.grace)):
            date += f"; the grace ends {date_in_words(end)}"
        dates.append(date)
    terms = terms_in_words(game.act_rules.terms)
    if not dates:
        return f"{terms}."
    calm = all(clock.stage in ("unsent", "running") for clock in game.clocks.values())
    known = played and calm and game.act_rules.terms.policy == "wait"
    return "; ".join(dates) + f" ({terms})" * (not known) + "."


def _chapters(game: Game, pages: list[StoredEntry], reader: str | None) -> Iterator[Chapter]:
    """Yield a chapter for each reported entry. Consecutive acts (offers, reminders and so on) share one."""
    told = (entry for entry in pages if not isinstance(entry.record, NoticeRecord | OpeningRecord))
    for are_acts, run in groupby(told, lambda entry: isinstance(entry.record, ActRecord)):
        chapters = [_chapter(game, entry, reader) for entry in run]
        if are_acts:
            events = tuple(event for each in chapters for event in each.events)
            words = tuple(one for each in chapters for one in each.announcements)
            yield Chapter(events, seq=chapters[-1].seq, announcements=words)
        else:
            yield from chapters


def _chapter(game: Game, entry: StoredEntry, reader: str | None) -> Chapter:
    """Return one entry as the reader may know it. An undone entry keeps only its messages and its salt."""
    events, record = tuple(project(entry.events, reader)), entry.record
    if undone := entry.seq in game.moderation.undone:
        events = tuple(event for event in events if isinstance(event, Said))
    if isinstance(record, SheetRecord | MessageRecord):
        orders = entry.orders if reader == record.side else record.orders
        salt = record.salt if isinstance(record, SheetRecord) else None
        return Chapter(events, record.side, entry.seq, None if undone else orders, salt)
    from pbem.judge.games.announcements import announcement_to

    told = announcement_to(reader, game, entry)
    return Chapter(events, seq=entry.seq, announcements=(told,) if told else ())
