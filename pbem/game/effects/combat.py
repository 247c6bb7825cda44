"""Effects of attacks and losses."""

from msgspec.structs import replace

from pbem.game import events as ev
from pbem.game.effects.registry import change, change_activity, on, plus
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS


@on(ev.Rammed)
def _rammed(state: State, event: ev.Rammed) -> None:
    unit = state.units[event.unit]
    change_activity(state, unit, rams=unit.activity.rams + event.counts)


@on(ev.Attacked)
def _attacked(state: State, event: ev.Attacked) -> None:
    _spend(state, event.shots, event.kind in ("overrun", "reaction"), (event.target, *event.group))


@on(ev.Fired, ev.Shelled, ev.GroundAttacked)
def _fired(state: State, event: ev.Fired | ev.Shelled | ev.GroundAttacked) -> None:
    _spend(state, event.shots, event.kind == "overrun")


def _spend(state: State, shots: tuple[ev.Shot, ...], again: bool, targets: tuple[str, ...] = ()) -> None:
    """Record that these shots have been fired, and use up any missiles among them.

    With `again`, weapons other than missiles may still fire in the fire phase (4.02, 8.053).
    """
    for shot in shots:
        unit = state.units[shot.unit]
        done = unit.activity
        if shot.weapon == "missile":  # 7.052: a missile is used up, so it is not counted in `fired`
            state.put(replace(unit, weapons=plus(unit.weapons, "missile", -shot.count)))
        elif shot.weapon == "rack":
            unit = replace(unit, weapons=plus(unit.weapons, "internal", -shot.count))
            change_activity(state, unit, fired=plus(done.fired, "rack", shot.count))
        elif not again:
            ap_targets = done.ap_targets
            if shot.weapon == "ap":
                ap_targets = ap_targets | dict.fromkeys(targets, COUNTER_SQUADS)
            fired = plus(done.fired, shot.weapon, shot.count)
            state.put(replace(unit, activity=replace(done, fired=fired, ap_targets=ap_targets)))


@on(ev.Strafed)
def _strafed(state: State, event: ev.Strafed) -> None:
    unit = state.units[event.unit]
    change_activity(state, unit, ap_targets=unit.activity.ap_targets | {event.target: event.squads})


@on(ev.Disabled)
def _disabled(state: State, event: ev.Disabled) -> None:
    change(state, event.unit, disabled_until=event.until)


@on(ev.Recovered)
def _recovered(state: State, event: ev.Recovered) -> None:
    change(state, event.unit, disabled_until=None, bogged=False, asleep=False)


@on(ev.SquadsLost)
def _squads_lost(state: State, event: ev.SquadsLost) -> None:
    change(state, event.unit, squads=state.units[event.unit].squads - event.squads)


@on(ev.TreadsLost)
def _treads_lost(state: State, event: ev.TreadsLost) -> None:
    change(state, event.unit, treads=state.units[event.unit].treads - event.treads)


@on(ev.WeaponLost)
def _weapon_lost(state: State, event: ev.WeaponLost) -> None:
    change(state, event.unit, weapons=plus(state.units[event.unit].weapons, event.weapon, -1))


@on(ev.Destroyed)
def _destroyed(state: State, event: ev.Destroyed) -> None:
    unit = state.units[event.unit]
    for rider in state.riders(unit) if state.type_of(unit).carries else ():  # riders stay in the hex
        change_activity(state, replace(rider, riding=None), halted="5.113")
    gone = replace(unit, hex=None, fate="destroyed", riding=None, squads=0)
    state.put(replace(gone, disabled_until=None, bogged=False, crippled=False))


@on(ev.StructureLost)
def _structure_lost(state: State, event: ev.StructureLost) -> None:
    change(state, event.unit, sp=state.units[event.unit].sp - event.points)


@on(ev.Worn)
def _worn(state: State, event: ev.Worn) -> None:
    change(state, event.unit, worn=state.units[event.unit].worn + event.treads)


@on(ev.Crippled)
def _crippled(state: State, event: ev.Crippled) -> None:
    change(state, event.unit, crippled=True)


@on(ev.OverrunBegan)
def _overrun_began(state: State, event: ev.OverrunBegan) -> None:
    if event.hex not in state.overruns:
        state.overruns += (event.hex,)


@on(ev.Launched)
def _launched(state: State, event: ev.Launched) -> None:
    state.launched = True
    if event.unit:
        change(state, event.unit, type=state.type_of(state.units[event.unit]).launched)
    else:
        state.offboard[event.side] -= 1


@on(ev.Intercepted)
def _intercepted(state: State, event: ev.Intercepted) -> None:
    _spend(state, (event.shot,), again=True)


@on(ev.Detonated)
def _detonated(state: State, event: ev.Detonated) -> None:
    state.blasts += (event.hex,)


@on(ev.Drained)
def _drained(state: State, event: ev.Drained) -> None:
    change(state, event.unit, drained=event.turn)


@on(ev.TerrainChanged)
def _terrain_changed(state: State, event: ev.TerrainChanged) -> None:
    state.terrain[event.place] = event.damage
