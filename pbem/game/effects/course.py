"""Effects of the events for turns, phases, scoring, secrets and a scenario's script."""

import re

from msgspec.structs import replace

from pbem.game import events as ev
from pbem.game.effects.registry import change, on
from pbem.game.state import Marker, Result, State
from pbem.game.trains import all_halves
from pbem.game.units import RESTED, Activity


@on(ev.SetupBegan)
def _setup_began(state: State, event: ev.SetupBegan) -> None:
    state.awaiting = event.sides


@on(ev.TurnBegan)
def _turn_began(state: State, event: ev.TurnBegan) -> None:
    # 4.03: allies may share their fire, so what has fired stays fired until the turn passes to an enemy.
    before = state.to_move
    same_team = bool(before and state.turn == event.turn and state.scenario.allied(before, event.side))
    state.turn, state.phase, state.awaiting = event.turn, "movement", (event.side,)
    state.overruns, state.blasts, state.launched, state.began = (), (), False, {}
    for unit in [unit for unit in state.units.values() if unit.rolling or unit.activity is not RESTED]:
        done = unit.activity
        rested = Activity(fired=done.fired, ap_targets=done.ap_targets) if same_team else RESTED
        state.put(replace(unit, activity=rested, rolling=unit.rolling and unit.side != event.side))


@on(ev.PhaseBegan)
def _phase_began(state: State, event: ev.PhaseBegan) -> None:
    state.phase = event.phase
    for unit in [unit for unit in state.units.values() if unit.activity.spent]:
        done = replace(unit.activity, trail=(), spent=0, entered=False, off_road=False)
        state.put(replace(unit, activity=done))


@on(ev.Played)
def _played(state: State, event: ev.Played) -> None:
    state.played |= {event.side}


@on(ev.Resigned)
def _resigned(state: State, event: ev.Resigned) -> None:
    state.resigned |= {event.side}


@on(ev.StandingSet)
def _standing_set(state: State, event: ev.StandingSet) -> None:
    if event.words:
        state.standing[event.side, event.subject] = event.words
    else:
        state.standing.pop((event.side, event.subject), None)


@on(ev.Scored)
def _scored(state: State, event: ev.Scored) -> None:
    state.points[event.side] += event.points
    if event.unit:
        state.conceded[event.unit] = state.conceded.get(event.unit, 0) + event.points


@on(ev.GameEnded)
def _game_ended(state: State, event: ev.GameEnded) -> None:
    state.result, state.awaiting = Result(event.winner, event.level), ()


@on(ev.MarkerSet)
def _marker_set(state: State, event: ev.MarkerSet) -> None:
    if event.value is None:
        state.markers.pop(event.key, None)
    else:
        state.markers[event.key] = event.value


@on(ev.Revealed)
def _revealed(state: State, event: ev.Revealed) -> None:
    if event.alias in state.units:
        state.remove(event.alias)
    state.put(event.unit)


@on(ev.Renamed)
def _renamed(state: State, event: ev.Renamed) -> None:
    """Change a unit's id, also in its riders, its team's standing orders and the options' markers."""
    unit, old = state.units[event.unit], re.compile(rf"\b{re.escape(event.unit)}\b")

    def text(words: str) -> str:
        return old.sub(lambda _: event.new, words)

    def marker(value: Marker) -> Marker:
        if isinstance(value, tuple):
            return tuple(map(text, value))
        return text(value) if isinstance(value, str) else value

    for rider in state.riders(unit):
        change(state, rider.id, riding=event.new)
    state.remove(unit.id)
    state.put(replace(unit, id=event.new))
    for side, subject in [key for key in state.standing if state.scenario.allied(key[0], unit.side)]:
        state.standing[side, text(subject)] = tuple(map(text, state.standing.pop((side, subject))))
    state.markers = {text(key): marker(value) for key, value in state.markers.items()}


@on(ev.Captured)
def _captured(state: State, event: ev.Captured) -> None:
    change(state, event.unit, hex=None, fate="destroyed", captured=True, riding=None)


@on(ev.MineLaid)
def _mine_laid(state: State, event: ev.MineLaid) -> None:
    key = (event.side, event.hex, event.road)
    state.mines[key] = state.mines.get(key, 0) + 1


@on(ev.MineExploded, ev.MineRemoved)
def _mine_gone(state: State, event: ev.MineExploded | ev.MineRemoved) -> None:
    key = (event.side, event.hex, event.road)
    if (count := state.mines.pop(key, 0)) > 1:  # a side's view may not hold the mine
        state.mines[key] = count - 1


@on(ev.OrderRolled)
def _order_rolled(state: State, event: ev.OrderRolled) -> None:
    state.order = tuple(dict.fromkeys((*event.sides, *state.order)))


@on(ev.Scheduled)
def _scheduled(state: State, event: ev.Scheduled) -> None:
    for half in all_halves(state, state.units[event.unit]):
        change(state, half.id, due=event.turn)


@on(ev.Awarded)
def _awarded(state: State, event: ev.Awarded) -> None:
    state.points[event.side] += event.points


@on(ev.Refitted)
def _refitted(state: State, event: ev.Refitted) -> None:
    if unit := state.units.get(event.unit):  # a unit that is not yet placed will be placed already repaired
        state.put(unit.with_figures(**{event.part: event.total}))
