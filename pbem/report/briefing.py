"""What a report or a map is drawn from. It holds nothing that its reader may not know."""

from typing import Literal, TypeAlias

from msgspec import Struct

from pbem.game.events import Event, Roll
from pbem.game.state import State
from pbem.orders.model import Problem
from pbem.rules import options

DiceSource: TypeAlias = Literal["referee", "beacon", "peers", "given", "random"]


class Announcement(Struct, frozen=True):
    """An act of the judge's or the moderator's, in the judge's words."""

    text: str
    by: str = "the judge"
    reason: str = ""  # as the moderator typed it


class Chapter(Struct, frozen=True):
    """One transcript entry as the reader may see it."""

    events: tuple[Event, ...]  # already projected, so never a `Secret`
    side: str | None = None  # whose sheet it was; None for the opening
    seq: int | None = None  # None where nothing is signed
    orders: str | None = None  # None if private
    salt: str | None = None
    announcements: tuple[Announcement, ...] = ()

    @property
    def dice(self) -> int:
        """How many public dice its events show. A carrier and its riders show the same one (5.112)."""
        rolls = (getattr(event, "roll", None) for event in self.events)
        return sum(len(roll.dice) for roll in {roll for roll in rolls if isinstance(roll, Roll)})


class Briefing(Struct, frozen=True, kw_only=True):
    game: str
    side: str | None  # the reader; None is a spectator
    before: State  # the reader's view before the chapters
    chapters: tuple[Chapter, ...]
    view: State  # and after them
    players: dict[str, str] = {}  # a public name for each side, never an address
    dice_source: DiceSource | None = None
    host_plays: bool = False
    fingerprint: str | None = None
    head: str | None = None
    stamp: tuple[int, str] | None = None  # the head's place, and a signature on the two
    peers: dict[str, str] = {}  # in a game with no referee, the fingerprint of each side's key
    deadline: str | None = None  # in words
    halt: str | None = None  # why the game takes no sheet for now
    has_played: bool = False  # the reader has, even if that sheet was undone
    code: str | None = None  # the reply code: only in mail to the side's own address
    notes: tuple[str, ...] = ()  # from the judge to this reader
    standings: tuple[str, ...] = ()  # of its campaign or tournament, a sentence to a line
    watcher: str | None = None  # the unit whose sight a map shows
    unplayed: tuple[str, ...] = ()  # the reader's lines below `pause`
    ignored: tuple[str, ...] = ()  # the reader's lines that were taken for a greeting or sign-off

    def __post_init__(self) -> None:
        options.load(self.view.scenario.options)  # Reports and maps ask the rules, as for a unit's defense.

    @property
    def wants_salt(self) -> bool:
        return not (self.has_played or self.side in self.view.played or self.peers)


class OnHold(Problem, frozen=True):
    """The game takes no sheet for now, whatever is in it."""
