"""Events for the course of the game: set-up, turns, phases, scoring and the end (section 4)."""

from pbem.game.events.base import Event
from pbem.game.state import Phase


class SetupBegan(Event, frozen=True):
    """These sides must send their set-up."""

    sides: tuple[str, ...]


class TurnBegan(Event, frozen=True):
    """A side's turn began."""

    side: str
    turn: int


class PhaseBegan(Event, frozen=True):
    """A phase of the current turn began."""

    phase: Phase


class Played(Event, frozen=True):
    """A side played a sheet. This is the first event of every sheet that is played."""

    side: str


class Paused(Event, frozen=True):
    """The side's sheet stopped partway through its turn, and another sheet will continue the turn."""

    side: str


class Skipped(Event, frozen=True):
    """An accepted order was dropped or cut short. `reason` is for the report, and not part of the ruling."""

    order: str
    rule: str | None
    reason: str


class Said(Event, frozen=True):
    """A side sent this message with its orders."""

    side: str
    text: str


class StandingSet(Event, frozen=True):
    """A side set its standing order on `subject`. Empty `words` restore the default."""

    side: str
    subject: str
    words: tuple[str, ...]


class Scored(Event, frozen=True):
    """A side scored victory points for an enemy's loss."""

    side: str
    points: int
    unit: str = ""  # the enemy unit whose loss or damage scored


class Captured(Event, frozen=True):
    """The unit was captured, because it is immobile and nothing on its side can move."""

    unit: str


class Resigned(Event, frozen=True):
    """A side resigned."""

    side: str


class GameEnded(Event, frozen=True):
    """The game ended at this level of victory. `winner` is None if nobody won."""

    winner: str | None
    level: str
