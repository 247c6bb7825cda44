"""Effects of a moderator's corrections."""

from msgspec.structs import replace

from pbem.game import events as ev
from pbem.game.effects.registry import change, on
from pbem.game.state import State
from pbem.game.units import Unit


@on(ev.Amended)
def _amended(state: State, event: ev.Amended) -> None:
    unit = state.units[event.unit]
    kind = state.type_of(unit)
    if event.hex:
        if unit.fate and not kind.treads:  # a unit that is brought back can be scored again
            state.conceded.pop(unit.id, None)
        carrier = state.units.get(unit.riding or "")
        riding = unit.riding if carrier and carrier.hex == event.hex else None
        unit = replace(unit, hex=event.hex, fate=None, captured=False, under=False, riding=riding)
        unit = replace(
            unit, squads=unit.squads or int(kind.kind == "infantry"), sp=max(unit.sp, 0) or kind.sp
        )
    if event.status:
        unit = replace(unit, disabled_until=event.until, stuck=event.status == "stuck")
        unit = replace(unit, bogged=False, crippled=False, asleep=False)
    if event.status == "destroyed":
        _set_down_riders(state, unit)
        unit = replace(unit, hex=None, fate="destroyed", riding=None, squads=0)
    state.put(unit.with_figures(**event.figures))


@on(ev.Removed)
def _removed(state: State, event: ev.Removed) -> None:
    _set_down_riders(state, state.units[event.unit])
    state.remove(event.unit)
    state.conceded.pop(event.unit, None)


@on(ev.PointsSet)
def _points_set(state: State, event: ev.PointsSet) -> None:
    state.points[event.side] = event.points


def _set_down_riders(state: State, carrier: Unit) -> None:
    for rider in state.riders(carrier):
        change(state, rider.id, riding=None)
