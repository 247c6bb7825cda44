"""The classes that represent a sheet and its orders.

Names are as typed, in upper case. Only the rules know which units exist.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from pbem.board.hexes import Edge, Hex


class Problem(Struct, frozen=True):
    """A reason why a sheet is refused. The message says what is wrong and how to mend it."""

    line: int | None  # from 1, in the text as typed; None if the whole sheet is at fault
    message: str
    kind: Literal["unreadable", "illegal", "ambiguous"]
    rule: str | None = None
    text: str = ""  # the line as typed


class OrderError(Exception):
    """The error for a line that cannot be an order, even though it may fit the grammar."""

    def __init__(self, message: str, kind: Literal["unreadable", "ambiguous"] = "unreadable") -> None:
        super().__init__(message)
        self.kind = kind


class Unfinished(OrderError):
    """The error for a line that has its units or its order, but not yet both."""


class CheckWanted(Problem, frozen=True):
    """The problem recorded when the writer asks for a check.

    It keeps the sheet from being played, but a check does not count it as a fault.
    """


# Conditions


class Is(Struct, frozen=True):
    """A condition on the status of a unit or a part: `HVY1 disabled`, `O1 main destroyed`."""

    unit: str
    status: Literal["destroyed", "disabled"]
    part: str | None = None  # main, secondary, ap, missile, rack or treads


class At(Struct, frozen=True):
    """The condition that a unit is in a hex: `O1 at 0506`."""

    unit: str
    hex: Hex


class Compare(Struct, frozen=True):
    """A condition on a count: `O1 treads <= 30`, `O1 secondary > 2`, `INF1 squads = 1`."""

    unit: str
    part: str  # a part as in `Is`, or "squads", or "sp" (a building's structure points)
    operator: Literal["<", "<=", "=", ">=", ">"]
    number: int


class Not(Struct, frozen=True):
    """The condition that another condition is false."""

    inner: "Condition"


class And(Struct, frozen=True):
    """The condition that all of several conditions are true."""

    parts: tuple["Condition", ...]


class Or(Struct, frozen=True):
    """The condition that at least one of several conditions is true."""

    parts: tuple["Condition", ...]


Condition: TypeAlias = Is | At | Compare | Not | And | Or


# Parts of orders


class Step(Struct, frozen=True):
    """One item of a path: `0506`, `to 0506`, `toward O1`, `away from O1`, `ram O1` or `through 0506`.

    `ramming O1` is the same as `ram O1`, unless the step before it has just entered that hex.
    """

    how: Literal["enter", "to", "toward", "away from", "ram", "ramming", "through"]
    hex: Hex | None  # None if the step names only a unit or an edge
    target: str | None = None  # the unit named in `toward O1`, `ram O1` or `ram O1 at 0506`
    edge: Edge | None = None  # the edge named in `toward north`


RAMS = ("ram", "ramming")
DIRECTIONS = ("toward", "away from")
"""The kinds of step that leave the hex to the judge."""


class Exit(Struct, frozen=True):
    """The end of a move that leaves the map: `off` or `off south`.

    With `lost`, the unit deliberately leaves by the wrong edge and is lost (5.12).
    """

    edge: Edge | None = None
    lost: bool = False


class Firer(Struct, frozen=True):
    """A unit, or some of its weapons, in an attack: `HVY1`, `O1 2 secondary`, `INF1 2 squads`.

    A weapon named alone belongs to the unit before it, or else to OGRE: the sender's only Ogre.
    """

    unit: str
    weapon: str | None = None  # main, secondary, ap, missile, rack, gun or squad; None for the whole unit
    count: int | None = 1  # None for all that are unfired: `all secondary`, a bare `ap`, the whole unit


class Group(Struct, frozen=True):
    """Units that an order names all at once: `all`, `GEV1-4`, `both heavies`, `all GEV in 0809`, `rest`.

    `rest` leaves out the units that other lines name, and `they` means those of the order above.
    """

    scope: Literal["all", "rest", "they"] = "all"
    kind: str | None = None  # a type as typed, or the start of the ids in a range; None for every type
    hex: Hex | None = None
    numbers: tuple[int, int] | None = None  # a range's first and last
    count: int | None = None  # how many there must be, as in `both heavies`
    mops_up: bool = False  # it is the word `rest` after its verb, which may come to no unit at all


Member: TypeAlias = str | Firer | Group  # a `Firer` only if it names weapons


class Aim(Struct, frozen=True, kw_only=True):
    """The base class of every target of a fire order."""

    odds: str | None = None  # as the sender announced them: "2-1"
    until_disabled: bool = False  # a disabled unit is passed over, like a destroyed one


class UnitTarget(Aim, frozen=True):
    """A target named by its unit: `HVY1`, `O1 main`, `TRAIN1 rear`, `INF in 0611`.

    A part named alone belongs to the Ogre before it, or else to OGRE: the only enemy Ogre.
    """

    unit: str
    part: str | None = None  # a part as in `Is`, or a train's "front" or "rear"
    hex: Hex | None = None


class HexTarget(Aim, frozen=True):
    """A target named by its hex, which means the only enemy there: `0611`, `0611 treads`."""

    hex: Hex
    part: str | None = None


class GroundTarget(Aim, frozen=True):
    """A map feature as a target: `terrain 0611`, `road 0611`, `bridge 0611-0612`, `hulk 0611`.

    Only a bridge can have two hexes.
    """

    feature: Literal["terrain", "road", "bridge", "hulk"]
    hexes: tuple[Hex, ...]


Target: TypeAlias = UnitTarget | HexTarget | GroundTarget


# Orders


class Order(Struct, frozen=True, kw_only=True):
    """The base class of every order. An order with a `condition` is played only if that is true."""

    line: int  # where it starts in the text as typed, from 1
    text: str  # cleaned and on one line; reading it again gives the same order
    condition: Condition | None = None
    nth: int = 0  # from 1, its place among the orders that a `GroupOrder` came to


class Place(Order, frozen=True):
    """A set-up order that puts units or markers on the map: `place HVY at 0412 1211`."""

    what: str  # a type as typed ("HVY", "HEAVY TANK"), or CRATER, DUMMY, MINE, ROAD MINE
    hexes: tuple[Hex, ...]
    count: int | None = None


class SampleSetup(Order, frozen=True):
    """A set-up order that stands for the sample in the sender's report: `use the sample setup`."""


class Reserve(Order, frozen=True):
    """A set-up order that chooses units to enter the map later: `reserve 8 HVY, 12 GEV`."""

    units: tuple[tuple[int, str], ...]  # count and type as typed


class Schedule(Order, frozen=True):
    """A set-up order that fixes the turn on which a train enters: `schedule TRAIN1 turn 6`."""

    unit: str
    turn: int


class Arm(Order, frozen=True):
    """A set-up order that gives a train guns: `arm TRAIN1 with 2 guns`."""

    unit: str
    guns: int  # on each half of the train


class Ceasefire(Order, frozen=True):
    """An offer to end the game by a ceasefire: `ceasefire`."""

    pass


class Move(Order, frozen=True):
    """An order to move a unit along a path: `move HVY1 0612 0611`, `second move GEV1 0615`."""

    unit: str
    steps: tuple[Step, ...]
    exit: Exit | None = None
    second: bool = False
    bail: bool = False  # the same as a separate `bail` order for the unit
    back: bool = False  # with no steps and no exit, the unit makes for the hex where it began the turn


class HoldBack(Order, frozen=True):
    """An order that keeps a unit out of group moves or group fire: `hold INF1`, `hold fire HWZ1`."""

    unit: str
    fire: bool = False


class Overrun(Order, frozen=True):
    """An order to overrun a hex: `overrun 0611 with GEV1, GEV2 targets HWZ, INF`."""

    hex: str  # or the name of a unit in it
    units: tuple[str, ...]
    targets: tuple[str, ...] = ()  # ids, types or Ogre parts, first choice first
    second: bool = False


class Speed(Order, frozen=True):
    """An order that sets a train's speed: `speed TRAIN1 4/5`."""

    unit: str
    speed: str  # "4/5"


class SplitOff(Order, frozen=True):
    """An order that splits squads off an infantry counter, or uncouples a train: `split INF1 1 as INF9`."""

    unit: str
    squads: int | None  # None in `split TRAIN1 as TRAIN2`
    new: str | None  # None leaves the name to the judge


class Join(Order, frozen=True):
    """An order that merges infantry counters: `join INF1, INF9`."""

    units: tuple[str, ...]


class Mount(Order, frozen=True):
    """An order for a unit to ride on a carrier: `mount INF1 on HVY1`."""

    unit: str
    carrier: str


class Dismount(Order, frozen=True):
    """An order for a unit to get off its carrier: `dismount INF1`."""

    unit: str


class Fire(Order, frozen=True):
    """An order to make one attack: `fire HVY1, MSL1 at O1 main else O1 treads`."""

    firers: tuple[Firer, ...]
    targets: tuple[Target, ...]  # the first choice, then each `else`
    disable: bool = False  # the same as a separate `disable` order for the targets


class GroupOrder(Order, frozen=True):
    """An order to several units at once: `move GEV1-4 toward 0401`, `fire each HVY1, HVY2 at O1 main`."""

    members: tuple[Member, ...]
    order: Move | HoldBack | Overrun | Join | Mount | Dismount | Fire  # what they do; it names no unit
    left_out: tuple[str, ...] = ()  # the units or types after `except`
    each: bool = False  # an attack for each member, in place of one combined attack


class Verbless(Order, frozen=True):
    """A unit or a type, and hexes: `HVY1 0507`, `2 heavies at 0412 1211`.

    In a set-up it places them. In a turn it moves them, or with `at` fires them.
    """

    member: str | Group
    hexes: tuple[Hex, ...]
    at: bool = False


class Sentence(Order, frozen=True):
    """A line with several orders in it: `GEV1 moves to 0508, fires at treads, then back`.

    Only the parser gives one. A sheet holds its orders one by one.
    """

    orders: tuple[Order, ...]


class Launch(Order, frozen=True):
    """An order to launch a cruise missile: `launch MC1 via 0610 0609 at 0608`."""

    unit: str | None  # None for `launch offboard`
    via: tuple[Hex, ...]
    target: Hex


class Special(Order, frozen=True):
    """An order that only an option allows: its verb, then ids, hexes and other words in upper case."""

    verb: str
    words: tuple[str, ...]


class Standing(Order, frozen=True):
    """A standing order, such as `standing intercept none`.

    `words` are those after the verb, in upper case, for the rules to interpret.
    """

    words: tuple[str, ...]


class Say(Order, frozen=True):
    """A public message: `say See you at the command post`."""

    message: str


class Salt(Order, frozen=True):
    """The words that a player adds to the seed of the dice: `salt purple heron`."""

    salt: str


class Pass(Order, frozen=True):
    """An order to play an empty turn: `pass`."""

    pass


class Pause(Order, frozen=True):
    """An order to stop partway through a turn, so that the player sees the results first: `pause`."""

    pass


class Resign(Order, frozen=True):
    """An order to give up the game, which it must name: `resign ridge-run`."""

    game: str  # as typed


class Header(Struct, frozen=True):
    """A sheet's `orders` line: `orders ridge-run turn 3 code k7m2q9x4tb`.

    The values are in lower case, and any of them may be missing.
    """

    line: int
    game: str | None = None
    turn: int | None = None
    code: str | None = None


class Heading(Struct, frozen=True):
    """A title or a mail's subject that names a turn or a game, such as `**Turn 3 orders**`."""

    line: int | None  # None for a subject
    text: str
    turn: int | None
    names: tuple[str, ...] = ()  # the words before "turn" that could name a game, a side or a player
    side: str = ""  # one word after the number; unless it names a side, the line is only talk


class Talk(Struct, frozen=True):
    """A line taken for a greeting or a sign-off. The sheet is refused if the line speaks of the game."""

    line: int
    text: str


class Byline(Struct, frozen=True):
    """What may show who wrote a sheet, besides its orders. None of it is stored or shown."""

    comments: tuple[str, ...] = ()  # the lines that are only a comment
    sender: str = ""  # the address that a saved mail is from
    codes: tuple[str, ...] = ()  # what has the shape of a reply code, anywhere in that mail


class Sheet(Struct, frozen=True):
    """The orders read from one text, with its problems and its other lines. Any problem refuses the sheet."""

    orders: tuple[Order, ...] = ()  # in written order; a `Pause` is the last
    problems: tuple[Problem, ...] = ()
    header: Header | None = None
    unplayed: tuple[str, ...] = ()  # the lines below `pause`, to be shown to the player again
    ignored: tuple[str, ...] = ()  # greetings and sign-offs, so that the reply can list them
    talk: tuple[Talk, ...] = ()  # the ignored lines that stand where an order could
    headings: tuple[Heading, ...] = ()
    mail: str = ""  # the digest of the mail that it came in, so that it plays only once
    byline: Byline = Byline()

    @property
    def text(self) -> str:
        """The orders in their standard spelling, one to a line, as the transcript stores them."""
        return "\n".join(order.text for order in self.orders)

    @property
    def salt(self) -> str | None:
        return next((order.salt for order in self.orders if isinstance(order, Salt)), None)
