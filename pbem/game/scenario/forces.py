"""What a scenario gives a side: its units, its budgets and its reinforcements."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from pbem.board.hexes import Edge
from pbem.game.scenario.tables import Count

Budget: TypeAlias = Annotated[float, Meta(ge=0, le=9999)]
Structure: TypeAlias = Annotated[int, Meta(ge=1, le=999)]
Turn: TypeAlias = Annotated[int, Meta(ge=1, le=99)]


class UnitSpec(Struct, frozen=True, omit_defaults=True):
    """A unit that the scenario provides. Without `at` it waits to enter."""

    id: str
    type: str
    at: str | None = None
    squads: Annotated[int, Meta(ge=1, le=3)] | None = None
    treads: Count | None = None
    main: Count | None = None
    secondary: Count | None = None
    ap: Count | None = None
    missile: Count | None = None
    rack: Count | None = None
    internal: Count | None = None
    defense: Count | None = None
    gun: Count | None = None  # on each half of a train (9.031), or what a Superheavy has left (13.07)
    sp: Structure | None = None
    disabled: bool = False
    stuck: bool = False
    under: bool = False
    camouflaged: bool = False
    riding: str | None = None
    rear: str | None = None
    speed: str | None = None
    count: Annotated[int, Meta(ge=1, le=99)] = 1  # how many, numbered from the id: GEV1, GEV2...
    points: Count | None = None  # in place of its type's victory points
    turn: Turn | None = None  # it may not move or enter before this turn; a train enters in it
    latest: Turn | None = None  # its owner secretly chooses a turn from `turn` to this
    gate: str = ""  # the hex, edge or zone that it enters by, in place of its side's edges

    @property
    def figures(self) -> dict[str, int]:
        """The numbers that differ from an undamaged unit's."""
        values = {name: getattr(self, name) for name in self.__struct_fields__}
        return {name: value for name, value in values.items() if type(value) is int and name != "count"}


class GivenType(Struct, frozen=True, omit_defaults=True):
    """A type of unit that a side is given, with any defense or structure points of its own."""

    type: str
    defense: Count | None = None
    sp: Structure | None = None


class Given(GivenType, frozen=True):
    """Units that a side must place, outside its budget."""

    count: Annotated[int, Meta(ge=1, le=99)] = 1
    title: str = ""
    points: Count | None = None
    instead: GivenType | None = None  # what the player may take in its place
    anywhere: bool = False
    zones: tuple[str, ...] = ()  # where it may start, in place of the side's zones
    apart: Count = 0  # its least distance from any other given unit that also has `apart`
    one_per_hex: bool = False


class Allowance(Struct, frozen=True, omit_defaults=True):
    """A set-up budget: its size, the types that it may buy, and where those units may start."""

    armor: Budget = 0
    infantry: Count = 0
    points: Budget = 0  # a budget in victory points, for units of any kind
    types: tuple[str, ...] = ()  # if none is listed, any armor or infantry but Missile Crawlers
    also: tuple[str, ...] = ()  # further types that it may buy
    prices: dict[str, Budget] = {}  # in armor units, where they are not the usual ones
    most: dict[str, Count] = {}  # the most that may be bought of each type
    riders: dict[str, Count] = {}  # by type, the free squads that come with each unit
    sp: Structure | None = None  # the structure points of the buildings that it buys
    zones: tuple[str, ...] = ()  # where its units may start; if none is listed, anywhere
    also_in: dict[str, str] = {}  # a further zone for some types
    one_per_hex: bool = False
    reserve: bool = False  # its units wait off the map
    turn: Turn | None = None  # the first turn in which a reserve may enter
    gate: str = ""  # where a reserve enters, in place of the side's edges

    @property
    def funded(self) -> bool:
        """Whether the budget has anything to spend."""
        return bool(self.armor or self.infantry or self.points)


class Setup(Allowance, frozen=True):
    """A side's set-up: its main budget, any further budgets, and what it is given to place."""

    allowances: dict[str, Allowance] = {}  # further budgets, which are drawn on first
    strength_limits: dict[str, Count] = {}  # the most attack strength in a zone
    given: tuple[Given, ...] = ()
    camouflaged: bool = False
    uncovered: bool = False  # the camouflage comes off after the first movement phase of the game
    dummies: Count = 0
    mines: Count = 0
    craters: Count = 0
    train_guns: Annotated[int, Meta(ge=0, le=4)] = 0  # armor units that may become guns (9.031)
    carried: tuple[UnitSpec, ...] = ()  # a campaign's survivors; to be placed, unless among the `units`
    repair: Count = 0  # points to spend on repairing the survivors
    repair_costs: dict[str, Count] = {}  # by part, where they are not the usual ones

    @property
    def budgets(self) -> dict[str, Allowance]:
        """The funded budgets by name, in the order that they are drawn on. The main one's name is empty."""
        return {name: budget for name, budget in (self.allowances | {"": self}).items() if budget.funded}


class Arrival(Struct, frozen=True, omit_defaults=True):
    """The units that one result of a reinforcement roll brings."""

    type: str
    count: Annotated[int, Meta(ge=1, le=5)] = 1
    squads: Annotated[int, Meta(ge=1, le=3)] | None = None


class Reinforcements(Struct, frozen=True, omit_defaults=True):
    """A side's random reinforcements: as a turn starts, one die says what comes and another where."""

    units: Annotated[tuple[Arrival, ...], Meta(min_length=6, max_length=6)]
    gates: Annotated[tuple[str, ...], Meta(min_length=6, max_length=6)]
    rolls: Annotated[tuple[Annotated[int, Meta(ge=0, le=9)], ...], Meta(min_length=1)] = (
        1,
    )  # how many rolls each turn has, as a list that repeats
    turn: Turn = 1  # the first turn with rolls


class Hold(Struct, frozen=True, omit_defaults=True):
    """A scenario's rule that units which start in `zone` cannot move before `turn`."""

    zone: str
    turn: Turn


class Alert(Struct, frozen=True, omit_defaults=True):
    """A scenario's rule that units of these types which start in `zone` are disabled until they roll a 1."""

    zone: str
    types: tuple[str, ...]
    turn: Turn = 1  # the first turn with rolls
    rolls: Count = 10  # the most rolls in a turn, each for a different unit


class WayOut(Struct, frozen=True, omit_defaults=True):
    """A way to escape that is open only to some types, or only in a zone."""

    edges: tuple[Edge, ...] = ("north", "south", "east", "west")
    zone: str = ""
    types: tuple[str, ...] = ()
