"""Events for hidden units, mines and other secrets (13.04 to 13.06), and for the options' own rules."""

from pbem.board.hexes import Hex
from pbem.game.events.base import Event, Roll
from pbem.game.state import Marker
from pbem.game.units import Unit


class MarkerSet(Event, frozen=True):
    """An option's marker was set to `value`, or removed if `value` is None."""

    key: str
    value: Marker | None = None


class Revealed(Event, frozen=True):
    """The face-down counter known as `alias` was revealed to be this unit."""

    alias: str
    unit: Unit


class Renamed(Event, frozen=True):
    """A face-down unit's id changed to its alias, `new`, because a new counter took the old id."""

    unit: str
    new: str


class Secret(Event, frozen=True):
    """A wrapper for an event that only some sides may know.

    Only `sides` see `inner`. Everyone else sees `cover`, or nothing.

    Secrets with a `seal` get a commitment of their own, which is opened at `Unsealed`.
    """

    sides: tuple[str, ...]
    inner: Event
    cover: Event | None = None
    seal: str = ""


class Unsealed(Event, frozen=True):
    """The secrets under this seal became public. The events that follow repeat them openly."""

    seal: str


class MineLaid(Event, frozen=True):
    """A side laid a mine in this hex, on its road if `road` is true."""

    side: str
    hex: Hex
    road: bool = False


class MineExploded(Event, frozen=True):
    """A mine that `side` laid goes off under `unit`. An Ogre rolls for the treads that it loses."""

    side: str
    hex: Hex
    unit: str
    road: bool = False
    roll: Roll | None = None


class OptionApplied(Event, frozen=True):
    """An option's own rule did something, or rolled for it. The events that follow say what came of it.

    `text` is a sentence for the report. It is part of the ruling, so rewording it makes a new revision.
    """

    option: str
    text: str
    roll: Roll | None = None
    hex: Hex | None = None
