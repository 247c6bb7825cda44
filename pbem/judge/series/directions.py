"""What the moderator has ordered for a whole campaign or tournament, which holds for its later games too."""

from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from pbem.store.database import Database
from pbem.store.series import Series, set_directions
from pbem.trust.records import ModerationRecord

WITHHELD = "The moderator has given a reason, which this game cannot show."
"""What a game's entry has in place of a reason that names one of its hidden units."""


class OwedAct(NamedTuple):
    """A moderator's act that a game is to get."""

    act: Literal["pause", "resume", "end", "forfeit"]
    reason: str


class Directions(Struct, omit_defaults=True):
    """The moderator's standing orders for a series."""

    pause: ModerationRecord | None = None  # while it is paused, the entry that each new game gets
    paused_before: tuple[str, ...] = ()  # the games that were paused for reasons of their own
    ended: str | None = None  # why it was ended early
    owed: dict[str, OwedAct] = {}  # by game, an act that waits for the beacon or for the end of a hold

    def save(self, db: Database, series: Series) -> None:
        set_directions(db, series, msgspec.json.encode(self))


def directions_of(series: Series) -> Directions:
    return msgspec.json.decode(series.directions or b"{}", type=Directions)
