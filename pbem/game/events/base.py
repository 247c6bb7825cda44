"""The base class of events, and the records of dice and shots that events hold."""

from typing import Literal, TypeAlias

from msgspec import Struct

AttackKind: TypeAlias = Literal["fire", "spillover", "overrun", "blast", "crash", "reaction", "area"]
"""An "area" attack is fire that falls in full on a unit that it was not aimed at."""


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag=True, tag_field="event"):
    """Something that happened in a game. In JSON, the key "event" holds the subclass's name."""

    pass


class Roll(Struct, frozen=True):
    """Dice rolled together. `number` is the first die's place among its sheet's public dice, from 1."""

    number: int
    dice: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.dice)


class Shot(Struct, frozen=True):
    """One unit's share in an attack: `count` of one weapon, which is an Ogre's, or "gun" or "squad"."""

    unit: str
    weapon: str
    count: int
