"""What a scenario makes happen: arrivals, alerts, awards and a ceasefire."""

from pbem.game.events.base import Event, Roll


class OrderRolled(Event, frozen=True):
    """A die was rolled for who moves first. `sides` is the new turn order, or empty for a re-roll."""

    sides: tuple[str, ...]
    roll: Roll


class Scheduled(Event, frozen=True):
    """The turn that the owner chose for this unit's entry."""

    unit: str
    turn: int


class ReinforcementRolled(Event, frozen=True):
    """A side rolled for reinforcements. The first die says what comes, and the second where it enters."""

    side: str
    roll: Roll
    gate: str


class AlertRolled(Event, frozen=True):
    """A unit that is not yet alerted rolled to be alerted."""

    unit: str
    roll: Roll


class Uncovered(Event, frozen=True):
    """All of this side's camouflage comes off."""

    side: str


class CeasefireOffered(Event, frozen=True):
    """A side offered a ceasefire."""

    side: str


class Awarded(Event, frozen=True):
    """A side gets victory points, perhaps negative, for one of the scenario's feats.

    `subject` is the place or the unit that the feat concerns.
    """

    side: str
    points: int
    feat: str
    subject: str = ""


class Refitted(Event, frozen=True):
    """Between a campaign's battles, `count` of the unit's `part` were repaired, which leaves it `total`."""

    unit: str
    part: str
    count: int
    total: int
