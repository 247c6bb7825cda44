"""Which units a test of a victory level looks at, and whether they have reached the hex that it names."""

from pbem.game.events import Event, MarkerSet, Moved
from pbem.game.scenario.objectives import Criterion
from pbem.game.state import State
from pbem.game.trains import is_rear
from pbem.game.units import Unit
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Play


def tested_units(state: State, test: Criterion) -> list[Unit]:
    """Return the units, in play or not, that a test of a victory level looks at."""
    team = state.scenario.team_of(test.side)
    return [
        unit
        for unit in state.units.values()
        if unit.side in team and test.type in ("", unit.type) and state.type_of(unit).kind != "dummy"
        if test.half is None or test.half == half_of(state, unit)
    ]


@hook
def half_of(state: State, unit: Unit) -> str | None:
    """Return "front" or "rear" for a half of a train. Each stays what it was when they split (9.031)."""
    if state.type_of(unit).kind != "train":
        return None
    return "rear" if is_rear(unit) else "front"


def goal_marker(test: Criterion, rear: bool = False) -> str:
    """Return the key of the marker which records that a unit has reached the test's hex.

    A train's rear has a marker of its own.
    """
    return f"{test.side} {test.type or 'unit'}{' rear' * rear} reached {test.reached}"


@hook
def has_reached(state: State, test: Criterion) -> bool:
    """Return whether one of the test's units has been in its hex."""
    rears = (False, True) if test.half is None else (test.half == "rear",)
    return any(goal_marker(test, rear) in state.markers for rear in rears)


@hook
def goals_left(state: State, unit: Unit) -> list[Criterion]:
    """Return the tests that still ask this unit to reach a hex."""
    unmet = (test for test in state.scenario.goals if not has_reached(state, test))
    return [test for test in unmet if unit in tested_units(state, test)]


def mark_goals(play: Play, events: list[Event]) -> None:
    """Set a marker for each hex that a victory level requires a unit to reach, if these events reach it."""
    state = play.state
    hexes = {test.reached for test in play.scenario.goals}
    for event in events if hexes else ():
        if isinstance(event, Moved) and event.hex in hexes and (unit := state.units.get(event.unit)):
            met = (test for test in goals_left(state, unit) if test.reached == event.hex)
            for marker in dict.fromkeys(goal_marker(test, half_of(state, unit) == "rear") for test in met):
                play.emit(MarkerSet(marker, state.turn))
