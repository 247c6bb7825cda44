"""Effects of a moderator's corrections."""

from msgspec.structs import replace

from pbem.board.amending import with_ground, with_hexside
from pbem.game import events as ev
from pbem.game import ground
from pbem.game.effects.registry import change, on
from pbem.game.state import State
from pbem.game.trains import halves, rails_from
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
    if event.hex and kind.kind == "train":
        change(state, unit.id, behind=event.behind)
        _couple(state, unit)


def _couple(state: State, half: Unit) -> None:
    """If both halves of a train are on the map, turn them to face away from the rear."""
    front, *rest = halves(state, half)
    if rest and front.hex and (rear := rest[0]).hex:
        change(state, front.id, behind=rear.hex)
        change(state, rear.id, behind=next(iter(rails_from(state.board, rear.hex, front.hex)), None))


@on(ev.RiderAmended)
def _rider_amended(state: State, event: ev.RiderAmended) -> None:
    under = state.units[event.carrier or event.unit].under
    change(state, event.unit, riding=event.carrier, under=under)


@on(ev.GroundAmended)
def _ground_amended(state: State, event: ev.GroundAmended) -> None:
    if event.terrain or event.place in state.board.damage:
        state.board = with_ground(state.board, event.place, event.terrain)
    state.terrain.pop(event.place, None)
    if event.damage:
        state.terrain[event.place] = event.damage
    _surface(state, event.place)


@on(ev.HexsideAmended)
def _hexside_amended(state: State, event: ev.HexsideAmended) -> None:
    state.board = with_hexside(state.board, event.a, event.b, event.feature, event.present)
    for hex in (event.a, event.b):
        _surface(state, hex)


def _surface(state: State, place: str) -> None:
    """If the place has no bridge any more, not even a fallen one, see that no unit is under one."""
    for unit in state.at(place):
        if unit.under and not (ground.river_bridge(state, place) or ground.fallen_bridge(state, place)):
            change(state, unit.id, under=False)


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
