"""When a game ends, and who has won it (1.02)."""

from collections.abc import Iterator

from pbem.game.entry_exit import is_trapped
from pbem.game.events import GameEnded, Resigned
from pbem.game.figures import movement_points, printed_strength
from pbem.game.scenario.objectives import Criterion, Fate, VictoryLevel
from pbem.game.state import State
from pbem.game.trains import REAR
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Play
from pbem.rules.turn.awards import final_awards, goal_marker, tally
from pbem.rules.turn.last_buildings import besieged, fires_back


def present(state: State, side: str) -> Iterator[Unit]:
    """The units that keep a side in the game: on the map or waiting to enter, and no dummies."""
    idle = ("dummy",) if state.scenario.buildings_hold else ("dummy", "building")
    for unit in state.units.values():
        if unit.side == side and not unit.fate and state.type_of(unit).kind not in idle:
            yield unit


def sides_in_play(state: State, turn: int = 0) -> list[str]:
    """Those with a unit, a missile or reinforcements left, or still to set up. In turn order.

    A siege is judged as of `turn`, if that is not the present one.
    """
    return [
        name
        for name in state.order
        if name not in state.resigned
        and (_has_forces(state, name) or besieged(state, name, turn or state.turn))
    ]


def sides_with_turns(state: State, turn: int) -> list[str]:
    """Those in play, less any that has only buildings which cannot fire."""
    left = sides_in_play(state, turn)
    if state.scenario.buildings_hold:
        return left
    return [s for s in left if _has_forces(state, s) or fires_back(state, besieged(state, s, turn))] or left


def _has_forces(state: State, name: str) -> bool:
    if any(present(state, name)):
        return True
    side = state.scenario.side(name)
    return bool((side.setup and name not in state.played) or side.reinforcements or state.offboard[name])


def can_move(state: State, unit: Unit) -> bool:
    """Now or later."""
    if state.type_of(unit).kind == "train":
        return not is_trapped(state, unit)
    return bool(movement_points(state, unit)) and not (unit.stuck or unit.crippled)


def one_team(state: State, sides: list[str]) -> bool:
    return all(state.scenario.allied(sides[0], side) for side in sides)


def end_if_over(play: Play) -> None:
    """End the game if it is decided. A check goes on, so that every line is looked at."""
    state = play.state
    if play.checking or state.result or play.judged == len(play.events):
        return
    tally(play)
    play.judged = len(play.events)
    decided = state.turn and any(level.at_once and holds(state, level) for level in state.scenario.victory)
    if decided or is_over_by(state, state.turn):
        end_game(play)


def is_over_by(state: State, turn: int) -> bool:
    """Whether, as things stand, nobody would have anything left to play for in this turn."""
    left = sides_in_play(state, turn)
    return one_team(state, left) and not any(_plays_on(state, side) for side in left)


def _plays_on(state: State, side: str) -> bool:
    """Whether a side with no enemy left still has something to play for."""
    why = state.scenario.side(side).plays_on
    units = (unit for unit in state.force(side) if why == "always" or state.type_of(unit).kind == why)
    return any(can_move(state, unit) for unit in units)


def end_game(play: Play, turn: int = 0) -> None:
    """The first level whose tests all hold is the result. With none, the last side left has won.

    `turn` is the one that would have begun, if the game ends between two.
    """
    state = play.state
    left = sides_in_play(state, turn)
    final_awards(play, left)
    if level := level_reached(state):
        play.emit(GameEnded(level.winner, level.level))
    else:
        play.emit(
            GameEnded(left[0], "victory") if left and one_team(state, left) else GameEnded(None, "draw")
        )


@hook
def levels(state: State) -> tuple[VictoryLevel, ...]:
    """The levels of victory, in the order that they are tried."""
    return state.scenario.victory


def level_reached(state: State) -> VictoryLevel | None:
    """The level that the game would end in now."""
    return next((level for level in levels(state) if holds(state, level)), None)


def resign(play: Play) -> None:
    state = play.state
    play.emit(Resigned(play.side))
    rivals = [name for name in state.order if name not in state.resigned]
    if one_team(state, left := sides_in_play(state) or rivals):
        play.emit(GameEnded(left[0] if left else None, "victory by resignation" if left else "draw"))
        return
    reveal(play, list(state.force(play.side)))
    for unit in list(state.force(play.side)):
        damage.destroy(play, unit.id)


def holds(state: State, level: VictoryLevel) -> bool:
    return all(_met(state, test) for test in level.when)


def _met(state: State, test: Criterion) -> bool:
    """A test of a side takes in its allies."""
    team = state.scenario.team_of(test.side)
    units = [
        unit
        for unit in state.units.values()
        if unit.side in team and test.type in ("", unit.type) and state.type_of(unit).kind != "dummy"
        if test.half is None or unit.id.endswith(REAR) == (test.half == "rear")
    ]
    return (
        (not test.all or all(_is(state, unit, test.all) for unit in units))
        and (not test.any or any(_is(state, unit, test.any) for unit in units))
        and not (test.none and any(_is(state, unit, test.none) for unit in units))
        and _strength(state, [unit for unit in units if unit.fate != "destroyed"]) >= (test.strength or 0)
        and _strength(state, [unit for unit in units if unit.fate == "escaped"]) >= (test.escaped or 0)
        and (not test.reached or goal_marker(test.side, test.type, test.reached) in state.markers)
        and (test.lead is None or lead_of(state, test.side) >= test.lead)
    )


def _is(state: State, unit: Unit, fate: Fate) -> bool:
    if fate == "trapped":
        return is_trapped(state, unit)
    return unit.captured if fate == "captured" else unit.status == fate


def _strength(state: State, units: list[Unit]) -> int:
    worths = ((state.type_of(unit).strength, unit) for unit in units)
    return sum(printed_strength(state, unit) if fixed is None else fixed for fixed, unit in worths)


def lead_of(state: State, side: str) -> int:
    """How far the side's team is ahead of the best of the others."""
    totals = {
        team: sum(map(state.points.__getitem__, team)) for team in map(state.scenario.team_of, state.order)
    }
    return totals.pop(state.scenario.team_of(side)) - max(totals.values())
