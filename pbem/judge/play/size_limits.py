"""How much each side may add to a game, so that no legal game outgrows `verify` or a mailbox."""

from collections.abc import Iterator

from pbem.game.events import Said
from pbem.judge.games.game import Game
from pbem.judge.games.stored_entry import StoredEntry
from pbem.orders.model import Problem, Resign, Say, Sheet
from pbem.rules.adjudicate import plays
from pbem.trust.chain import LINKS
from pbem.trust.records import ActRecord, MessageRecord
from pbem.trust.transcript import MOST_BYTES

TALK = 100_000  # the characters that one side may say in a game
ALL_TALK = 400_000  # the characters that all sides together may say, shared equally
LEAST_TALK = 100  # the fewest characters that one message or offer counts for
ROOM = MOST_BYTES * 3 // 4  # bytes for all sides; the rest is for last sheets, the judge and the moderator


def problems_with(game: Game, side: str, sheet: Sheet) -> Iterator[Problem]:
    """Yield a problem if the side has used up its share of the transcript or of talk.

    A side can always resign.
    """
    if any(not isinstance(order, Resign) for order in sheet.orders) and _is_out_of_room(game, side):
        message = f"{side} has filled its share of the transcript, and can only resign or agree to a draw."
        yield Problem(None, message, "illegal")
    talk = [order for order in sheet.orders if isinstance(order, Say) or not plays(sheet)]
    if talk and (left := _talk_left(game, side)) < (more := sum(_counted(one.text) for one in talk)):
        message = (
            f"A side may say {_allowance(game):,} characters in a game, and {side} has {max(left, 0):,} "
            f"left. This sheet's talk counts for {more:,}. Shorten it, or leave it out."
        )
        yield Problem(talk[-1].line, message, "illegal")


def objection_to(game: Game, act: ActRecord) -> str | None:
    """Return why a side may make no more offers, or None if the act is within the limits."""
    if act.act.startswith("offer") and _talk_left(game, act.side) < LEAST_TALK:
        return f"An offer counts as talk, and {act.side} has said all that a side may in one game."
    return None


def is_full(game: Game) -> bool:
    """Return whether the transcript has used all the room that the sides are allowed."""
    return game.size > ROOM


def has_room_to_spare(game: Game) -> bool:
    """Return whether no side can yet have used half of its share, nor the game half of its links."""
    return 2 * game.size < ROOM // len(game.players) and 2 * len(game.entries) < LINKS


def _is_out_of_room(game: Game, side: str) -> bool:
    own = (entry.room for entry in game.entries[1:] if getattr(entry.record, "side", None) == side)
    return sum(own) > (ROOM - game.entries[0].room) // len(game.players)


def _allowance(game: Game) -> int:
    return min(TALK, ALL_TALK // len(game.players))


def _talk_left(game: Game, side: str) -> int:
    own = (entry for entry in game.entries if getattr(entry.record, "side", None) == side)
    return _allowance(game) - sum(map(_talk_in, own))


def _talk_in(entry: StoredEntry) -> int:
    """Count an entry's characters of talk: its messages, an offer, or standing orders sent on their own."""
    if isinstance(entry.record, ActRecord):
        return LEAST_TALK * entry.record.act.startswith("offer")
    if isinstance(entry.record, MessageRecord):
        return sum(map(_counted, (entry.orders or "").split("\n")))
    return sum(_counted(f"say {event.text}") for event in entry.events if isinstance(event, Said))


def _counted(line: str) -> int:
    return max(len(line), LEAST_TALK)
