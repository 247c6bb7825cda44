"""A moderator's corrections. Each says only what changes, so it gives away nothing else about a unit."""

from typing import Literal, TypeAlias

from pbem.board.amending import HexsideFeature
from pbem.board.hexes import Hex
from pbem.board.map import Damage, Terrain
from pbem.game.events.base import Event

Condition: TypeAlias = Literal["ok", "disabled", "stuck", "destroyed"]


class Amended(Event, frozen=True):
    """The moderator corrected a unit's hex, figures or status.

    A `hex` brings back a unit that was gone. `until` is the turn in which a disabled unit recovers. The
    halves of a train face away from the rear, and a lone half faces away from `behind`.
    """

    unit: str
    hex: Hex | None = None
    figures: dict[str, int] = {}
    status: Condition | None = None
    until: int | None = None
    behind: Hex | None = None


class Removed(Event, frozen=True):
    """The moderator took the unit out of the game. It counts as nobody's loss."""

    unit: str


class PointsSet(Event, frozen=True):
    """The moderator set a side's victory points."""

    side: str
    points: int


class GroundAmended(Event, frozen=True):
    """The moderator left a hex or a stream bridge with just this damage, or with none.

    A `terrain` takes the place of the one that the map gives the hex.
    """

    place: str
    damage: Damage | None = None
    terrain: Terrain | None = None


class HexsideAmended(Event, frozen=True):
    """The moderator added the feature to the map between hexes `a` and `b`, or took it off."""

    a: Hex
    b: Hex
    feature: HexsideFeature
    present: bool


class MineRemoved(Event, frozen=True):
    """The moderator took one of a side's mines off the map."""

    side: str
    hex: Hex
    road: bool = False


class SpeedAmended(Event, frozen=True):
    """The moderator set a train's speed, which is the shorter of its two distances."""

    unit: str
    speed: int


class RiderAmended(Event, frozen=True):
    """The moderator put the unit on a carrier in its hex, or with no `carrier` set it down."""

    unit: str
    carrier: str | None = None
