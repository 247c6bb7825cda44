"""A moderator's corrections. Each says only what changes, so it gives away nothing else about a unit."""

from typing import Literal, TypeAlias

from pbem.board.hexes import Hex
from pbem.game.events.base import Event

Condition: TypeAlias = Literal["ok", "disabled", "stuck", "destroyed"]


class Amended(Event, frozen=True):
    """The moderator corrected a unit's hex, figures or status.

    A `hex` brings back a unit that was gone. `until` is the turn in which a disabled unit recovers.
    """

    unit: str
    hex: Hex | None = None
    figures: dict[str, int] = {}
    status: Condition | None = None
    until: int | None = None


class Removed(Event, frozen=True):
    """The moderator took the unit out of the game. It counts as nobody's loss."""

    unit: str


class PointsSet(Event, frozen=True):
    """The moderator set a side's victory points."""

    side: str
    points: int
