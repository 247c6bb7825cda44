"""The printed tables: kinds of counter, Ogre weapons and combat results."""

import re
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Count: TypeAlias = Annotated[int, Meta(ge=0, le=999)]
Kind: TypeAlias = Literal[
    "armor", "infantry", "ogre", "transport", "cp", "train", "building", "dummy", "unknown"
]
Mobility: TypeAlias = Literal["infantry", "marine", "gev", "ogre", "heavy", "light", "wheeled"]
Outcome: TypeAlias = Literal["NE", "D", "X"]

UNKNOWN = "UNKNOWN"
"""The type of a counter that a view cannot identify."""
BUILDING = "BUILDING"
"""The type of a building that a view cannot identify (11.06)."""


class UnitType(Struct, frozen=True, omit_defaults=True):
    """What is printed on a counter or a blank record sheet. Infantry figures are for one squad."""

    name: str
    kind: Kind
    mobility: Mobility
    aliases: tuple[str, ...] = ()
    stem: str = ""  # the start of its counters' ids, if that is not its code
    attack: Count = 0  # the strength of each gun
    range: Count = 0
    guns: Count = 1
    defense: Count = 0
    move: Count = 0
    second_move: Count = 0
    size: Count = 0
    cost: Annotated[float, Meta(ge=0, le=999)] = 0  # in armor units, or for infantry in squads
    points: Count = 0  # for an Ogre, its worth when captured
    treads: Count = 0
    weapons: dict[str, Count] = {}  # from the weapons table, and "internal" missiles
    treads_to_ram: Count = 0  # the treads that an Ogre loses by ramming it (6.02)
    ram_treads: Count = 0  # the treads that an Ogre loses when rammed by it (6.071)
    ram_dice: Count = 0  # the dice rolled for that loss, in place of `ram_treads` (6.05)
    building_dice: Count = 0  # the dice of damage that it does by ramming a building (11.043)
    ramming_treads: Count = 0  # the treads that a tank with no record sheet can lose by such rams
    carries: Count = 0  # squads (5.111); on a train, three squads' room takes one armor unit (9.07)
    inside: bool = False  # its riders cannot fire
    howitzer: bool = False  # it can hit under water (7.144)
    launched: str = ""  # the type that it becomes when its cruise missile is gone
    sp: Count = 0  # a building's structure points, unless the scenario says otherwise
    strength: Count | None = None  # what it counts for in a victory level, if not its attack
    laser: Literal["ground", "tower"] | None = None


class Weapon(Struct, frozen=True):
    """The figures of one kind of weapon. `points` is what the enemy scores for destroying one."""

    name: str
    attack: Count
    range: Count
    defense: Count
    points: Count


class Tables(Struct, frozen=True, omit_defaults=True):
    """A game's unit types, Ogre weapons and combat results table."""

    units: dict[str, UnitType]
    weapons: dict[str, Weapon]
    results: dict[str, tuple[Outcome, Outcome, Outcome, Outcome, Outcome, Outcome]]
    words: dict[str, str] = {}  # what reports and maps say in place of the rulebook's: treads = "legs"

    def type_named(self, word: str) -> str | None:
        """The type that a typed word means: its code, name or alias, in any case, singular or plural."""
        wanted = _letters(word)
        for spelling in (wanted, wanted.removesuffix("s"), re.sub("ies$", "y", wanted)):
            for code, kind in self.units.items():
                if spelling in _spellings(code, kind.name, kind.stem or code, *kind.aliases):
                    return code
        return None


UNKNOWN_TYPE = UnitType(name="Unknown counter", kind="unknown", mobility="light")
BUILDING_TYPE = UnitType(name="Unknown building", kind="unknown", mobility="light")


@lru_cache(maxsize=1024)
def _spellings(*names: str) -> frozenset[str]:
    return frozenset(map(_letters, names))


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.lower()))
