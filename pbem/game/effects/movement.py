"""Effects of moving, riding and running a train."""

from msgspec.structs import replace

from pbem.game import events as ev
from pbem.game.effects.registry import change, change_activity, on
from pbem.game.state import State
from pbem.game.trains import REAR, speed_this_turn


@on(ev.Placed)
def _placed(state: State, event: ev.Placed) -> None:
    state.put(event.unit)


@on(ev.Moved)
def _moved(state: State, event: ev.Moved) -> None:
    unit = state.units[event.unit]
    state.began.setdefault(unit.id, unit.hex or event.hex)
    done = unit.activity
    trail = (*done.trail, event.origin) if event.origin and event.origin != event.hex else done.trail
    done = replace(
        done,
        trail=trail,
        spent=done.spent + event.cost,
        entered=done.entered or not unit.hex,
        off_road=done.off_road or not (event.bonus or event.origin == event.hex),
        halted=event.halts or done.halted,
        hazard=event.hazard,
    )
    kind = state.type_of(unit)
    for rider in state.riders(unit) if kind.carries else ():
        change(state, rider.id, hex=event.hex, under=event.under)
    if kind.kind == "train":
        unit = replace(unit, behind=event.origin, rolling=True)
    state.put(replace(unit, hex=event.hex, under=event.under, activity=done))


@on(ev.Withdrew)
def _withdrew(state: State, event: ev.Withdrew) -> None:
    unit = state.units[event.unit]
    for rider in state.riders(unit) if state.type_of(unit).carries else ():
        change(state, rider.id, hex=event.hex, under=False)
    change_activity(
        state, replace(unit, hex=event.hex, under=False), trail=unit.activity.trail[:-1], hazard=None
    )


@on(ev.Halted)
def _halted(state: State, event: ev.Halted) -> None:
    change_activity(state, state.units[event.unit], halted=event.rule)


@on(ev.Escaped)
def _escaped(state: State, event: ev.Escaped) -> None:
    unit = state.units[event.unit]
    for leaver in (unit, *state.riders(unit)):
        change(state, leaver.id, hex=None, fate="escaped")


@on(ev.Split)
def _split(state: State, event: ev.Split) -> None:
    unit = state.units[event.unit]
    state.put(replace(unit, squads=unit.squads - event.squads))
    state.put(replace(unit, id=event.new, squads=event.squads, alias=None))


@on(ev.Joined)
def _joined(state: State, event: ev.Joined) -> None:
    unit, absorbed = state.units[event.unit], state.units[event.absorbed]
    # 5.023: no squad may exceed its allowance, so the counter has what its most travelled squad has left.
    both = (unit.activity, absorbed.activity)
    activity = max(both, key=lambda done: (bool(done.halted), done.spent, done.off_road, done.handled))
    state.remove(absorbed.id)
    state.put(replace(unit, squads=unit.squads + absorbed.squads, activity=activity))


@on(ev.TerrainRolled)
def _terrain_rolled(state: State, event: ev.TerrainRolled) -> None:
    change_activity(state, state.units[event.unit], hazard=None)


@on(ev.Bogged)
def _bogged(state: State, event: ev.Bogged) -> None:
    change(state, event.unit, bogged=True)


@on(ev.Stuck)
def _stuck(state: State, event: ev.Stuck) -> None:
    change(state, event.unit, stuck=True)


@on(ev.Mounted)
def _mounted(state: State, event: ev.Mounted) -> None:
    unit = state.units[event.unit]
    change_activity(state, replace(unit, riding=event.carrier), handled=unit.hex is not None)


@on(ev.Dismounted)
def _dismounted(state: State, event: ev.Dismounted) -> None:
    unit, carrier = state.units[event.unit], state.units[event.carrier]
    change_activity(state, replace(unit, riding=None), handled=True, halted="" if event.may_move else "5.113")
    if not unit.squads:
        change_activity(state, carrier, handled=True)


@on(ev.SpeedSet, ev.SpeedAmended)
def _speed_set(state: State, event: ev.SpeedSet | ev.SpeedAmended) -> None:
    for half in (event.unit, event.unit + REAR):
        if unit := state.units.get(half):
            changes = unit.hex and isinstance(event, ev.SpeedSet)
            old = speed_this_turn(unit) if changes else None
            change_activity(state, replace(unit, speed=event.speed), old_speed=old)


@on(ev.Reversed)
def _reversed(state: State, event: ev.Reversed) -> None:
    front, rear = state.units[event.unit], state.units[event.unit + REAR]
    cargo = [(rider, rear.id) for rider in state.riders(front)] + [(r, front.id) for r in state.riders(rear)]
    state.put(replace(front, hex=rear.hex, behind=front.hex))
    state.put(replace(rear, hex=front.hex, behind=None))
    for rider, half in cargo:
        change(state, rider.id, riding=half)


@on(ev.Uncoupled)
def _uncoupled(state: State, event: ev.Uncoupled) -> None:
    rear = state.units[event.unit + REAR]
    for rider in state.riders(rear):
        change(state, rider.id, riding=event.new)
    state.remove(rear.id)
    state.put(replace(rear, id=event.new, rear_of=event.unit))
