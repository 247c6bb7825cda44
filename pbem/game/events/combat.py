"""Ramming, fire, overruns and their losses (sections 6 to 8, and 11)."""

from pbem.board.hexes import Hex
from pbem.game.events.base import AttackKind, Event, Roll, Shot
from pbem.game.scenario.tables import Outcome


class Rammed(Event, frozen=True):
    """A unit rammed `target` in this hex."""

    unit: str
    target: str
    hex: Hex
    roll: Roll | None = None
    counts: bool = True  # whether it counts towards the limit on rams in a turn (6.011)


class Reduced(Event, frozen=True):
    """An Ogre drove over infantry (6.06)."""

    unit: str
    target: str
    hex: Hex


class Attacked(Event, frozen=True):
    """An attack on a unit, with its odds, roll and outcome.

    `part` is an Ogre's weapon or "treads". Rams, spillover and blasts have no shots.

    A carrier and its riders are two events with one roll (5.112), and only the first has the shots. Where the
    rules give the odds outright, `defense` is 0.
    """

    shots: tuple[Shot, ...]
    target: str
    hex: Hex
    attack: float
    defense: float
    odds: str
    outcome: Outcome
    roll: Roll | None = None
    part: str | None = None
    group: tuple[str, ...] = ()  # other infantry counters that defend with the target (7.121)
    kind: AttackKind = "fire"
    effect: Outcome | None = None  # what `outcome` counts as, if 7.111, 7.112 or 7.142 changes it
    modifier: int = 0  # what an option added to the die


class Strafed(Event, frozen=True):
    """The unit's AP guns have attacked `squads` of the squads left in `target` (7.051, 7.121).

    Without this event, an attack by AP guns counts as an attack on every squad of each counter that it names.
    """

    unit: str
    target: str
    squads: int


class Disabled(Event, frozen=True):
    """The unit is disabled, and recovers in the turn `until`."""

    unit: str
    until: int


class Recovered(Event, frozen=True):
    """The unit recovered from being disabled, or was alerted."""

    unit: str


class SquadsLost(Event, frozen=True):
    """An infantry counter lost this many squads."""

    unit: str
    squads: int


class TreadsLost(Event, frozen=True):
    """The unit lost this many treads."""

    unit: str
    treads: int


class WeaponLost(Event, frozen=True):
    """The unit lost one weapon. `weapon` is "internal" for the stored missile lost with a rack (3.042)."""

    unit: str
    weapon: str


class Destroyed(Event, frozen=True):
    """The unit was destroyed."""

    unit: str
    hex: Hex | None


class Stranded(Event, frozen=True):
    """An Ogre that cannot move, and that nobody can engage, counts as destroyed (7.133)."""

    unit: str


class Fired(Event, frozen=True):
    """Shots were spent without an attack roll, as on a dummy or to cut a road. `rule` says why."""

    shots: tuple[Shot, ...]
    hex: Hex
    rule: str
    kind: AttackKind = "fire"


class Shelled(Event, frozen=True):
    """Shots were fired at a building. They always hit, so there is no roll (11.041, 11.042)."""

    shots: tuple[Shot, ...]
    target: str
    hex: Hex
    kind: AttackKind = "fire"


class StructureLost(Event, frozen=True):
    """A building lost this many structure points."""

    unit: str
    points: int


class Worn(Event, frozen=True):
    """A tank with no record sheet loses treads by ramming a building (11.043)."""

    unit: str
    treads: int


class Crippled(Event, frozen=True):
    """The unit is disabled for the rest of the game (11.043)."""

    unit: str


class DamageRolled(Event, frozen=True):
    """Dice were rolled for the damage that the unit takes under `rule`."""

    unit: str
    rule: str
    roll: Roll


class OverrunBegan(Event, frozen=True):
    """An overrun began in this hex, between these units."""

    hex: Hex
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]


class RoundBegan(Event, frozen=True):
    """A fire round of an overrun began. The defenders' round 1 comes first, then the attackers'."""

    number: int
    attackers: bool


class Swept(Event, frozen=True):
    """A unit dies in an overrun with no roll: swimming infantry (8.07) or an unarmed train (9.04)."""

    unit: str
    rule: str


class Disengaged(Event, frozen=True):
    """A disarmed Ogre drops out of the overrun (8.051)."""

    unit: str


class OverrunEnded(Event, frozen=True):
    """The overrun in this hex ended."""

    hex: Hex
    stalemate: bool = False
