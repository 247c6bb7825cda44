"""What a scenario is played for: its awards of victory points, and its levels of victory."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pbem.board.hexes import Edge
from pbem.game.scenario.tables import Count

Points: TypeAlias = Annotated[int, Meta(ge=-9999, le=9999)]
Fate: TypeAlias = Literal["ok", "disabled", "stuck", "waiting", "destroyed", "escaped", "captured", "trapped"]
Feat: TypeAlias = Literal[
    "escape",
    "destroyed",
    "damaged town",
    "rubbled town",
    "river bridge",
    "stream bridge",
    "rail",
    "stranded",
    "holding",
]


class Award(Struct, frozen=True, omit_defaults=True):
    """Victory points for `side`, beyond the standard ones, each time that `feat` happens."""

    side: str
    feat: Feat
    points: Points = 0
    by_turn: tuple[tuple[Count, Points], ...] = ()  # up to and in each of these turns, in place of `points`
    type: str = ""  # of the unit that escapes, is destroyed or is stranded
    of: str = ""  # its side; by default `side` for an escape, and any enemy otherwise
    edge: Edge | None = None
    zone: str = ""
    all: bool = False  # only once, when every such hex in the zone is done
    own_turn: bool = False  # only if it happens in the side's own turn

    def worth(self, turn: int) -> int:
        return next((points for last, points in self.by_turn if turn <= last), self.points)


class Criterion(Struct, frozen=True, omit_defaults=True):
    """A test of one side, or of its units of one type."""

    side: str
    type: str = ""
    half: Literal["front", "rear"] | None = None  # of a train
    all: Fate | None = None
    any: Fate | None = None
    none: Fate | None = None
    strength: Count | None = None  # at least this much printed attack strength survives
    escaped: Count | None = None  # or has escaped
    reached: str = ""  # one of them has been in this hex
    lead: Points | None = None  # the side is at least this many victory points ahead of every enemy


class VictoryLevel(Struct, frozen=True, omit_defaults=True):
    level: str
    winner: str | None = None
    when: tuple[Criterion, ...] = ()
    at_once: bool = False  # the game ends as soon as this level's tests hold
