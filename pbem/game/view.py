"""What a side may know: the events that reach it, and the state that they fold to."""

from collections.abc import Iterable

from pbem.game.apply import fold
from pbem.game.events import Event, Secret
from pbem.game.scenario.model import Scenario
from pbem.game.state import State


def project(events: Iterable[Event], side: str | None) -> list[Event]:
    """Each event as itself, as its cover or not at all. The side None is a spectator."""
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
    """Every event as it really happened."""
    return [event.inner if isinstance(event, Secret) else event for event in events]


def view_of(scenario: Scenario, events: Iterable[Event], side: str | None) -> State:
    return fold(scenario, project(events, side))
