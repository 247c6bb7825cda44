"""Orders as objects. Names are as typed, in upper case; only the rules know which units exist."""

from typing import Literal, TypeAlias

from msgspec import Struct

from pbem.board.hexes import Edge, Hex


class Problem(Struct, frozen=True):
    """Why a sheet is refused. The message says what is wrong and offers a way out."""

    line: int | None  # from 1, in the text as typed; None if the whole sheet is at fault
    message: str
    kind: Literal["unreadable", "illegal", "ambiguous"]
    rule: str | None = None
    text: str = ""  # the line as typed


class CheckWanted(Problem, frozen=True):
    """The writer asked for a check. It keeps the sheet from being played, and is no fault in a check."""


# Conditions


class Is(Struct, frozen=True):
    """`HVY1 destroyed`, `HVY1 disabled`, `O1 main destroyed`."""

    unit: str
    status: Literal["destroyed", "disabled"]
    part: str | None = None  # main, secondary, ap, missile, rack or treads


class At(Struct, frozen=True):
    unit: str
    hex: Hex


class Compare(Struct, frozen=True):
    """`O1 treads <= 30`, `O1 secondary > 2`, `INF1 squads = 1`."""

    unit: str
    part: str  # as in `Is`, or squads, or sp
    operator: Literal["<", "<=", "=", ">=", ">"]
    number: int


class Not(Struct, frozen=True):
    inner: "Condition"


class And(Struct, frozen=True):
    parts: tuple["Condition", ...]


class Or(Struct, frozen=True):
    parts: tuple["Condition", ...]


Condition: TypeAlias = Is | At | Compare | Not | And | Or


# Parts of orders


class Step(Struct, frozen=True):
    """One item of a path: `0506`, `to 0506`, `ram 0506`, `ram O1` or `through 0506`."""

    how: Literal["enter", "to", "ram", "through"]
    hex: Hex | None  # None only in `ram O1`
    target: str | None = None  # `ram O1`, or `ram O1 at 0506`


class Exit(Struct, frozen=True):
    """`off`, `off south`, and with `lost` a deliberate loss over the wrong edge (5.12)."""

    edge: Edge | None = None
    lost: bool = False


class Firer(Struct, frozen=True):
    """`HVY1`, `O1 2 secondary`, `INF1 2 squads`. A bare weapon after a comma has the unit before it."""

    unit: str
    weapon: str | None = None  # main, secondary, ap, missile, rack, gun or squad; None for the whole unit
    count: int | None = 1  # None for all that are unfired: `all secondary`, a bare `ap`, the whole unit


class UnitTarget(Struct, frozen=True):
    """`HVY1`, `O1 main`, `TRAIN1 rear`. A bare part after `else` has the unit or hex before it."""

    unit: str
    part: str | None = None  # as in `Is`, or front, or rear


class HexTarget(Struct, frozen=True):
    """`0611`, `0611 treads`: the only enemy there."""

    hex: Hex
    part: str | None = None


class GroundTarget(Struct, frozen=True):
    """`terrain 0611`, `road 0611`, `bridge 0611`, `bridge 0611-0612`, `hulk 0611`."""

    feature: Literal["terrain", "road", "bridge", "hulk"]
    hexes: tuple[Hex, ...]


Target: TypeAlias = UnitTarget | HexTarget | GroundTarget


# Orders


class Order(Struct, frozen=True, kw_only=True):
    line: int  # where it starts in the text as typed, from 1
    text: str  # cleaned and on one line; reading it again gives the same order
    condition: Condition | None = None


class Place(Order, frozen=True):
    what: str  # a type as typed ("HVY", "HEAVY TANK"), or CRATER, DUMMY, MINE, ROAD MINE
    hexes: tuple[Hex, ...]
    count: int | None = None


class Reserve(Order, frozen=True):
    units: tuple[tuple[int, str], ...]  # count and type as typed


class Schedule(Order, frozen=True):
    unit: str
    turn: int


class Arm(Order, frozen=True):
    unit: str
    guns: int  # on each half


class Ceasefire(Order, frozen=True):
    pass


class Move(Order, frozen=True):
    unit: str
    steps: tuple[Step, ...]
    exit: Exit | None = None
    second: bool = False
    bail: bool = False  # as a `bail` line for the unit


class Overrun(Order, frozen=True):
    hex: Hex
    units: tuple[str, ...]
    targets: tuple[str, ...] = ()  # ids, types or Ogre parts, first choice first
    second: bool = False


class Speed(Order, frozen=True):
    unit: str
    speed: str  # "4/5"


class SplitOff(Order, frozen=True):
    unit: str
    squads: int | None  # None in `split TRAIN1 as TRAIN2`
    new: str | None  # None leaves the name to the judge


class Join(Order, frozen=True):
    units: tuple[str, ...]


class Mount(Order, frozen=True):
    unit: str
    carrier: str


class Dismount(Order, frozen=True):
    unit: str


class Fire(Order, frozen=True):
    firers: tuple[Firer, ...]
    targets: tuple[Target, ...]  # the first choice, then each `else`
    disable: bool = False  # as a `disable` line for the targets


class Launch(Order, frozen=True):
    unit: str | None  # None for `launch offboard`
    via: tuple[Hex, ...]
    target: Hex


class Special(Order, frozen=True):
    """An order that only an option allows: its verb, then ids, hexes and other words in upper case."""

    verb: str
    words: tuple[str, ...]


class Standing(Order, frozen=True):
    """`standing intercept none`: the words after the verb, in upper case, for the rules to read."""

    words: tuple[str, ...]


class Say(Order, frozen=True):
    message: str


class Salt(Order, frozen=True):
    salt: str


class Pass(Order, frozen=True):
    pass


class Pause(Order, frozen=True):
    pass


class Resign(Order, frozen=True):
    game: str  # as typed


class Header(Struct, frozen=True):
    """`orders ridge-run turn 3 code k7m2q9x4tb`, in lower case. Any part may be missing."""

    line: int
    game: str | None = None
    turn: int | None = None
    code: str | None = None


class Heading(Struct, frozen=True):
    """A title that names a turn or a game, as `**Turn 3 orders**`; or a mail's subject that does."""

    line: int | None  # None for a subject
    text: str
    turn: int | None
    names: tuple[str, ...] = ()  # the words before "turn" that could name a game, a side or a player
    side: str = ""  # one word after the number; unless it names a side, the line is only talk


class Talk(Struct, frozen=True):
    """A line that is taken for a greeting or a sign-off, unless it speaks of the game."""

    line: int
    text: str


class Sheet(Struct, frozen=True):
    """What was read from one text. With any problem, the sheet is refused."""

    orders: tuple[Order, ...] = ()  # in written order; a `Pause` is the last
    problems: tuple[Problem, ...] = ()
    header: Header | None = None
    unplayed: tuple[str, ...] = ()  # the lines below `pause`, to hand back
    ignored: tuple[str, ...] = ()  # greetings and sign-offs, to own up to
    talk: tuple[Talk, ...] = ()  # those of them that stand where an order could
    headings: tuple[Heading, ...] = ()
    mail: str = ""  # the digest of the mail that it came in, so that it plays only once

    @property
    def text(self) -> str:
        """The orders as played: what the transcript stores."""
        return "\n".join(order.text for order in self.orders)

    @property
    def salt(self) -> str | None:
        return next((order.salt for order in self.orders if isinstance(order, Salt)), None)
