"""What a side may know: the events that it sees, and the state that those events give."""

from collections.abc import Iterable

from pbem.game.apply import fold
from pbem.game.events import Event, Secret
from pbem.game.scenario.model import Scenario
from pbem.game.state import State


def project(events: Iterable[Event], side: str | None) -> list[Event]:
    """Return the events as a side sees them, or as a spectator does if `side` is None.

    Another side's secret is replaced by its cover, or left out if it has none.
    """
    seen = []
    for event in events:
        if not isinstance(event, Secret):
            seen.append(event)
        elif side in event.sides:
            seen.append(event.inner)
        elif event.cover:
            seen.append(event.cover)
    return seen


def unveil(events: Iterable[Event]) -> list[Event]:
    """Return the events with every secret unwrapped."""
    return [event.inner if isinstance(event, Secret) else event for event in events]


def view_of(scenario: Scenario, events: Iterable[Event], side: str | None) -> State:
    """Return the state as a side may know it, or as a spectator may if `side` is None."""
    return fold(scenario, project(events, side))
