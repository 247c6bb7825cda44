"""The table from each event type to the function that applies it, and helpers for those functions."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from pbem.game.events import Event
from pbem.game.state import State
from pbem.game.units import Unit

Effect = TypeVar("Effect", bound=Callable[[State, Any], None])
EFFECTS: dict[type[Event], Callable[[State, Any], None]] = {}


def on(*kinds: type[Event]) -> Callable[[Effect], Effect]:
    """Return a decorator that registers a function as the effect of these event types."""

    def register(effect: Effect) -> Effect:
        EFFECTS.update(dict.fromkeys(kinds, effect))
        return effect

    return register


def change(state: State, unit_id: str, **changes: Any) -> None:
    """Set these fields of a unit in the state."""
    state.put(replace(state.units[unit_id], **changes))


def change_activity(state: State, unit: Unit, **changes: Any) -> None:
    """Store the unit in the state, with these fields of its `activity` changed."""
    state.put(replace(unit, activity=replace(unit.activity, **changes)))


def plus(counts: dict[str, int], key: str, more: int) -> dict[str, int]:
    """Return a copy of `counts` with `more` added to the count for `key`."""
    return counts | {key: counts.get(key, 0) + more}
