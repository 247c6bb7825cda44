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
    by_turn: tuple[tuple[Count, Points], ...] = ()  # (last turn, points) pairs; after them, `points` applies
    type: str = ""  # the type of the unit that escapes, is destroyed or is stranded
    of: str = ""  # that unit's side; by default `side` for an escape, and any enemy otherwise
    edge: Edge | None = None
    zone: str = ""
    all: bool = False  # awarded only once, when the feat is done in every such hex of the zone
    own_turn: bool = False  # only if it happens in the side's own turn

    def worth(self, turn: int) -> int:
        """Return the points that the feat earns in this turn."""
        return next((points for last, points in self.by_turn if turn <= last), self.points)


class Criterion(Struct, frozen=True, omit_defaults=True):
    """One test that a victory level makes of a side, or of the side's units of one type."""

    side: str
    type: str = ""
    half: Literal["front", "rear"] | None = None  # test only this half of a train
    all: Fate | None = None
    any: Fate | None = None
    none: Fate | None = None
    strength: Count | None = None  # at least this much printed attack strength survives
    escaped: Count | None = None  # at least this much printed attack strength has escaped
    reached: str = ""  # one of the units has been in this hex
    lead: Points | None = None  # the side is at least this many victory points ahead of every enemy


class VictoryLevel(Struct, frozen=True, omit_defaults=True):
    """One possible result of the game, and the tests that must all hold for it."""

    level: str
    winner: str | None = None
    when: tuple[Criterion, ...] = ()
    at_once: bool = False  # the game ends as soon as this level's tests hold
