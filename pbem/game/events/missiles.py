"""Cruise missiles, lasers and damage to the ground (sections 10, 12 and 13)."""

from typing import Literal

from pbem.board.hexes import Hex
from pbem.board.map import Damage
from pbem.game.events.base import AttackKind, Event, Roll, Shot
from pbem.game.scenario.tables import Outcome


class Launched(Event, frozen=True):
    """A cruise missile is launched from the crawler `unit`, or from off the board if `unit` is None."""

    side: str
    unit: str | None = None


class Flew(Event, frozen=True):
    """The cruise missile enters these hexes."""

    path: tuple[Hex, ...]


class Intercepted(Event, frozen=True):
    """One attempt to shoot down a missile in `hex` (10.032, 12.05).

    The attempt hits if the roll plus `bonus` reaches `needs`.
    """

    shot: Shot
    hex: Hex
    needs: int
    roll: Roll
    hit: bool
    bonus: int = 0
    missile: Literal["cruise", "ogre"] = "cruise"


class ShotDown(Event, frozen=True):
    """A cruise missile was shot down. On a `roll` of 6 it explodes where it was hit (10.033)."""

    hex: Hex
    roll: Roll


class Fratricide(Event, frozen=True):
    """The missile is lost to the earlier explosion in this hex (10.021)."""

    hex: Hex


class Detonated(Event, frozen=True):
    """A cruise missile exploded in this hex."""

    hex: Hex


class Drained(Event, frozen=True):
    """A laser fired in an enemy's turn, and so may not attack in its own turn `turn` (12.06)."""

    unit: str
    turn: int


class GroundAttacked(Event, frozen=True):
    """An attack on a hex (13.01) or a bridge (13.02). `place` is a hex, or a hexside as "0611-0612"."""

    shots: tuple[Shot, ...]
    feature: Literal["terrain", "bridge"]
    place: str
    attack: float
    defense: float
    odds: str
    outcome: Outcome
    roll: Roll | None = None
    kind: AttackKind = "fire"


class TerrainChanged(Event, frozen=True):
    """A hex or a stream bridge was damaged. On water or a hexside, "cut" means that the bridge is down."""

    place: str
    damage: Damage
