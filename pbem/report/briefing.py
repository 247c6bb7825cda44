"""The data from which a report or a map is made."""

from typing import Literal, TypeAlias

from msgspec import Struct

from pbem.game.events import Event, Roll
from pbem.game.state import State
from pbem.orders.model import Problem
from pbem.rules import options

DiceSource: TypeAlias = Literal["referee", "beacon", "peers", "given", "random"]


class Announcement(Struct, frozen=True):
    """Something that the judge or the moderator did, in the judge's words."""

    text: str
    by: str = "the judge"
    reason: str = ""  # as the moderator typed it


class Chapter(Struct, frozen=True):
    """One transcript entry as the reader may see it."""

    events: tuple[Event, ...]  # only what the reader may see, so never a `Secret`
    side: str | None = None  # whose sheet it was; None if no side's, as at the start of the game
    seq: int | None = None  # the entry's number; None if the game has no transcript
    orders: str | None = None  # None if private
    salt: str | None = None
    announcements: tuple[Announcement, ...] = ()

    @property
    def dice(self) -> int:
        """The number of public dice in the events. A carrier and its riders share one die (5.112)."""
        rolls = (getattr(event, "roll", None) for event in self.events)
        return sum(len(roll.dice) for roll in {roll for roll in rolls if isinstance(roll, Roll)})


class Briefing(Struct, frozen=True, kw_only=True):
    """Everything that one reader's report or map is made from. It holds nothing that they may not know."""

    game: str
    side: str | None  # the reader; None is a spectator
    before: State  # the reader's view before the chapters
    chapters: tuple[Chapter, ...]
    view: State  # the reader's view after the chapters
    players: dict[str, str] = {}  # a public name for each side, never an address
    dice_source: DiceSource | None = None
    host_plays: bool = False
    fingerprint: str | None = None
    head: str | None = None
    stamp: tuple[int, str] | None = None  # the head's entry number, and the report's signature
    peers: dict[str, str] = {}  # in a game with no referee, the fingerprint of each side's key
    deadline: str | None = None  # in words
    halt: str | None = None  # why the game takes no sheet for now
    has_played: bool = False  # the reader has played a sheet, even if it was undone
    offers_hint: bool = False  # the reader is alone with the computer, in a game of no series
    code: str | None = None  # the reply code: only in mail to the side's own address
    link: str | None = None  # to the side's seat at the table: likewise
    notes: tuple[str, ...] = ()  # from the judge to this reader
    standings: tuple[str, ...] = ()  # the campaign's or tournament's standings, one sentence each
    watcher: str | None = None  # the unit whose sight a map shows
    unplayed: tuple[str, ...] = ()  # the reader's lines below `pause`
    ignored: tuple[str, ...] = ()  # the reader's lines that were taken for a greeting or sign-off
    past_turn: int | None = None  # the turn that the chapters tell, if the game has gone on since

    def __post_init__(self) -> None:
        options.load(self.view.scenario.options)  # Options can change the figures that a report shows.

    @property
    def wants_orders(self) -> bool:
        """Whether the report asks the reader for a sheet."""
        return self.side in self.view.awaiting and not self.halt and self.past_turn is None

    @property
    def wants_salt(self) -> bool:
        """Whether to ask the reader for a salt: only before their first sheet, and never in a peer game."""
        return not (self.has_played or self.side in self.view.played or self.peers)


class OnHold(Problem, frozen=True):
    """The problem given to any sheet, whatever it holds, while the game is on hold."""
