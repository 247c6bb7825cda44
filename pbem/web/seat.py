"""All that the table shows a player besides the answers to taps. `types/seat.js` mirrors it."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.game.events import Paused, Said, encode_events
from pbem.game.state import NO_RESULT, State
from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.judge import waiting_bot
from pbem.judge.policy.moderation_rules import is_correction
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Item, sanitized
from pbem.report.pages.board_drawing import BoardDrawing
from pbem.report.pages.steps import StepMaker
from pbem.report.sections.forces import losses, score
from pbem.report.sections.lead import enemy_deeds, headline
from pbem.report.sections.proof import dice_in_words
from pbem.report.sections.verdict import verdict
from pbem.report.table.answers import ShownCounter, Words
from pbem.report.table.reference import as_words
from pbem.report.table.scene import counters_of, front_of
from pbem.text import capital
from pbem.trust.records import NoticeRecord, SheetRecord, UndoRecord
from pbem.web.acts import open_acts


class ToldEntry(Struct):
    """One entry of the transcript, as steps to watch."""

    seq: int
    own: bool
    events: list[Any]
    steps: list[dict[str, Any]]


class SeatView(Struct, kw_only=True):
    """A game as one side finds it, with what has happened since the page last looked."""

    game: str
    side: str
    scenario: str
    players: dict[str, str]  # public names
    head: str
    entries: int
    mark: str  # a draft holds for as long as this stays the same
    headline: str
    awaited: bool
    result: str | None  # the level of victory, once the game is over
    halt: str | None
    deadline: str | None
    computer_plays: bool  # the game is waiting for the computer
    may_hint: bool
    has_secrets: bool
    wants_salt: bool
    news: list[Words]  # the enemy's turn in short, or the verdict
    score: list[Words]
    talk: list[tuple[str, str]]  # each side and what it said
    acts: list[tuple[str, str]]
    dice: list[str]  # where they come from
    key: str | None
    map: dict[str, Any]
    front: list[Hex]  # the hexes to show first
    ground: str  # changes with the terrain
    board: str | None  # as SVG; None if the page has this ground
    faces: dict[str, str]
    before: list[ShownCounter]  # before the first entry of `told`
    told: list[ToldEntry]


def seat_of(
    game: Game, side: str, since: int | None = None, ground: str = "", may_hint: bool = False
) -> SeatView:
    """Return the side's seat. It tells of the entries from `since` on, and at most of the last round."""
    start = _round_start(game, side)
    wanted = start if since is None else min(max(since, start), len(game.entries))
    now = briefings.brief(game, side, range(wanted, len(game.entries)))
    view, drawing = now.view, BoardDrawing(now.view)
    before = counters_of(now.before, drawing.faces)
    told = list(_told(now, drawing))
    counters_of(view, drawing.faces)  # an undo brings back faces that no step has shown
    return SeatView(
        game=game.name,
        side=side,
        scenario=sanitized(view.scenario.title),
        players=now.players,
        head=game.head,
        entries=len(game.entries),
        mark=_mark(game, side),
        headline=_outcome(view, side) or headline(now),
        awaited=now.wants_orders,
        result=capital(view.result.level) if view.result else None,
        halt=now.halt,
        deadline=now.deadline,
        computer_plays=bool(waiting_bot(game)),
        may_hint=may_hint,
        has_secrets=view.scenario.has_secrets,
        wants_salt=now.wants_salt,
        news=_news(game, side, view),
        score=as_words(view, score(now)),
        talk=[(one.side, one.text) for entry in game.entries for one in entry.events if type(one) is Said],
        acts=open_acts(game, side),
        dice=dice_in_words(now),
        key=now.fingerprint,
        map=drawing.data(),
        front=front_of(view, side),
        ground=drawing.ground_name,
        board=None if ground == drawing.ground_name else drawing.terrain(),
        faces=drawing.faces.drawn(),
        before=before,
        told=told,
    )


def _outcome(view: State, side: str) -> str | None:
    if not (result := view.result):
        return None
    if result.level == NO_RESULT:
        return f"Game over: {NO_RESULT}"
    won = result.winner and view.scenario.allied(side, result.winner)
    return f"Game over: {'you win!' if won else 'you lose' if result.winner else 'a draw'}"


def _told(briefing: Briefing, drawing: BoardDrawing) -> Iterator[ToldEntry]:
    maker = StepMaker(briefing.before, drawing)
    for chapter in briefing.chapters:
        own, events = chapter.side == briefing.side, encode_events(chapter.events)
        yield ToldEntry(chapter.seq or 0, own, events, maker.steps(chapter))


def _turn_ends(game: Game, side: str) -> list[int]:
    """Return the entry after each of the side's finished turns."""
    own = (entry for entry, record in game.sheets() if record.side == side)
    return [e.seq + 1 for e in own if e.seq not in game.moderation.undone and Paused(side) not in e.events]


def _round_start(game: Game, side: str) -> int:
    """Return the entry at which the side's last turn began, or the enemy's turn before it if it goes on."""
    start = min(briefings.latest(game, side).start, max(_turn_ends(game, side), default=0))
    # Steps cannot be drawn across an undo that goes back beyond where they start.
    undos = (entry.seq + 1 for entry in game.entries[start:] if isinstance(entry.record, UndoRecord))
    return max(undos, default=start)


def _news(game: Game, side: str, view: State) -> list[Words]:
    if view.result:
        return as_words(view, verdict(briefings.brief(game, side, briefings.latest(game, side))))
    start = max(_turn_ends(game, side), default=0)
    own = (entry.seq for entry, record in game.sheets() if record.side == side)
    if any(seq >= start and seq not in game.moderation.undone for seq in own):  # it is old news by now
        return []
    since = briefings.brief(game, side, range(start, len(game.entries)))
    aim = view.scenario.side(side).objective if view.turn <= 1 and side in view.awaiting else ""
    return as_words(view, [*[Item(f"Your aim: {aim}")] * bool(aim), *enemy_deeds(since), *losses(since)])


def _mark(game: Game, side: str) -> str:
    """Return the hash of the last entry that spent or spoilt the side's draft.

    Talk does neither, and nor does the enemy's sheet in a set-up that both make at once.
    """
    for entry in reversed(game.entries):
        record = entry.record
        own = isinstance(record, SheetRecord | NoticeRecord) and record.side == side
        if own or isinstance(record, UndoRecord) or is_correction(record):
            return entry.signed.hash[:16]
    return game.entries[0].signed.hash[:16]
