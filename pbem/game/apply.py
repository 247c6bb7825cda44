"""Applying an event: the only way that a state changes."""

from collections.abc import Iterable

from pbem.game.effects import amendments, combat, course, movement  # noqa: F401 (each registers its effects)
from pbem.game.effects.registry import EFFECTS
from pbem.game.events import Event, Secret
from pbem.game.scenario.model import Scenario
from pbem.game.state import State


def apply(state: State, event: Event) -> None:
    """Apply an event to the state, in place. An event with no registered effect changes nothing."""
    if type(event) is Secret:
        event = event.inner
    if effect := EFFECTS.get(type(event)):
        effect(state, event)


def fold(scenario: Scenario, events: Iterable[Event]) -> State:
    """Return the state that results from applying the events, in order, to a new game of the scenario."""
    state = State(scenario)
    for event in events:
        apply(state, event)
    return state
