"""A counter in play (section 3)."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.scenario.tables import UnitType

Status: TypeAlias = Literal["ok", "disabled", "stuck", "destroyed", "escaped", "waiting"]
Hazard: TypeAlias = Literal["disabled", "stuck"]

COUNTER_SQUADS = 3
"""The most squads in one infantry counter (3.02)."""


class Activity(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a unit has done in its side's turn, kept because a turn can stop halfway."""

    trail: tuple[Hex, ...] = ()  # the hexes it has left in this movement phase, in order
    entered: bool = False  # it came onto the map in this movement phase
    spent: int = 0  # movement points, in this movement phase
    off_road: bool = False  # some step in this movement phase has lost it the road bonus
    hazard: Hazard | None = None  # it has yet to roll for the hex that it entered
    handled: bool = False  # it has mounted or dismounted, or is a train that has unloaded a vehicle
    halted: str = ""  # the rule that has ended its movement for the turn
    rams: int = 0
    fired: dict[str, int] = {}  # how many have fired, by weapon: an Ogre's, or "gun" or "squad"
    ap_targets: dict[str, int] = {}  # by counter, at most how many squads its AP guns have attacked (7.051)
    old_speed: int | None = None  # what a train ran at in this turn, once it has set its next speed (9.021)


RESTED = Activity()


class Unit(Struct, frozen=True, omit_defaults=True, gc=False):
    """One counter: where it is, what it has left, and its condition. A change makes a new `Unit`."""

    id: str
    side: str
    type: str
    hex: Hex | None = None  # None before it enters and after it is gone
    fate: Literal["destroyed", "escaped"] | None = None
    squads: int = 0
    treads: int = 0
    weapons: dict[str, int] = {}  # how many are left of main, secondary, ap, missile, rack, internal
    defense: int | None = None  # a hardened CP's, in place of the printed one (3.05)
    disabled_until: int | None = None  # the turn in which its owner's recovery phase restores it
    bogged: bool = False  # disabled by terrain, until a roll frees it
    crippled: bool = False  # disabled for good (11.043)
    stuck: bool = False
    captured: bool = False  # its fate is then "destroyed"
    worn: int = 0  # treads that a tank with no record sheet has lost on buildings
    riding: str | None = None  # its carrier
    under: bool = False  # in the water below a bridge
    sp: int = 0  # a building's structure points
    drained: int | None = None  # the turn in which a laser may not attack (12.06)
    speed: int = 0  # the shorter of a train's two distances: 4 for 4/5
    behind: Hex | None = None  # where a train has come from
    rolling: bool = False  # a train that has moved since its side's last turn began
    rear_of: str = ""  # the train whose rear it was, until they split (9.031)
    due: int = 0  # the first turn in which it may move or enter
    gate: str = ""  # the hex, edge or zone that it enters by
    asleep: bool = False  # disabled until it is alerted
    title: str = ""  # what its scenario calls it
    points: int | None = None  # what its scenario says that it is worth
    alias: str | None = None  # the name that its enemies know, or knew, it by
    hidden: bool = False  # face down
    activity: Activity = RESTED

    @property
    def disabled(self) -> bool:
        return self.disabled_until is not None or self.bogged or self.crippled or self.asleep

    @property
    def status(self) -> Status:
        if self.fate:
            return self.fate
        if self.hex is None:
            return "waiting"
        return "disabled" if self.disabled else "stuck" if self.stuck else "ok"

    def with_figures(self, **figures: int | None) -> "Unit":
        """The unit with these fields or counts of weapons changed. None leaves one as it is."""
        given = {name: value for name, value in figures.items() if value is not None}
        if not given:
            return self
        weapons = {name: given.pop(name, count) for name, count in self.weapons.items()}
        fields = {name: value for name, value in given.items() if name in self.__struct_fields__}
        return replace(self, weapons=weapons, **fields)


def new_unit(kind: UnitType, id: str, side: str, type: str, hex: Hex | None) -> Unit:
    """An undamaged unit. An infantry counter has one squad."""
    squads = int(kind.kind == "infantry")
    return Unit(
        id, side, type, hex, squads=squads, treads=kind.treads, weapons=dict(kind.weapons), sp=kind.sp
    )


@lru_cache(maxsize=2**14)
def id_order(unit_id: str) -> tuple[str, int, str]:
    """A sort key that puts HVY2 before HVY10."""
    match = re.fullmatch(r"(.*?)([0-9]{1,9})", unit_id)
    return (match[1], int(match[2]), unit_id) if match else (unit_id, 0, unit_id)
