"""Movement, riding and the train (sections 5 and 9)."""

from pbem.board.hexes import Edge, Hex
from pbem.game.events.base import Event, Roll
from pbem.game.units import Hazard, Unit


class Placed(Event, frozen=True):
    """A unit was added to the game, either on the map or waiting to enter."""

    unit: Unit


class Moved(Event, frozen=True):
    """A unit took one step.

    With no `origin`, the unit enters the map. If `origin` is `hex`, it stays there, as when it rams again.
    """

    unit: str
    origin: Hex | None
    hex: Hex
    cost: int
    road: bool = False  # along a road or a railroad (2.03, 5.07)
    bonus: bool = False  # the step counts towards the road bonus (5.071)
    under: bool = False  # into the water below a bridge (5.072)
    halts: str = ""  # the rule that ends the unit's movement here
    hazard: Hazard | None = None  # what the terrain roll that is due here may do to the unit


class Withdrew(Event, frozen=True):
    """The unit took back a step, because its hex turned out to be full (5.02)."""

    unit: str
    origin: Hex
    hex: Hex | None


class Halted(Event, frozen=True):
    """The unit may move no further in this turn, because of `rule`."""

    unit: str
    rule: str


class Escaped(Event, frozen=True):
    """The unit escaped from the map by this edge, with any riders."""

    unit: str
    hex: Hex
    edge: Edge


class Deserted(Event, frozen=True):
    """The unit left by an edge that is not its own, and is lost (5.12)."""

    unit: str
    hex: Hex
    edge: Edge


class Split(Event, frozen=True):
    """This many squads left the infantry counter `unit`, and became the counter `new`."""

    unit: str
    squads: int
    new: str


class Joined(Event, frozen=True):
    """The infantry counter `absorbed` became part of `unit`, and its id was dropped."""

    unit: str
    absorbed: str


class TerrainRolled(Event, frozen=True):
    """The unit rolled for entering forest, swamp or rubble, or to recover there (4.02)."""

    unit: str
    hex: Hex
    roll: Roll


class Bogged(Event, frozen=True):
    """The unit is disabled by terrain, until a recovery roll succeeds (5.082, 5.084)."""

    unit: str


class Stuck(Event, frozen=True):
    """The unit is stuck, and cannot move for the rest of the game (5.083)."""

    unit: str


class Abandoned(Event, frozen=True):
    """The unit is lost because its hex was too full after an overrun (8.06)."""

    unit: str
    hex: Hex


class Mounted(Event, frozen=True):
    """The unit began to ride `carrier`."""

    unit: str
    carrier: str


class Dismounted(Event, frozen=True):
    """The unit got off `carrier`."""

    unit: str
    carrier: str
    may_move: bool = False  # infantry leaving a train (9.07)


class SpeedSet(Event, frozen=True):
    """A train's speed was set. `speed` is the shorter of its two distances: 4 for 4/5."""

    unit: str
    speed: int


class Reversed(Event, frozen=True):
    """The train's front and rear change places, each keeping its hex's cargo (9.02)."""

    unit: str


class Uncoupled(Event, frozen=True):
    """The rear of the train `unit` is now the train `new` (9.031)."""

    unit: str
    new: str


class Derailed(Event, frozen=True):
    """The train ran into cut rails in this hex, or off the end of the line there (9.024)."""

    unit: str
    hex: Hex
