"""When a game ends, and who has won it (1.02)."""

from collections.abc import Iterator
from functools import partial

from pbem.game.entry_exit import is_trapped
from pbem.game.events import GameEnded, Resigned
from pbem.game.figures import movement_points, printed_strength
from pbem.game.scenario.objectives import Criterion, Fate, VictoryLevel
from pbem.game.state import State
from pbem.game.trains import halves
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Play
from pbem.rules.turn.awards import final_awards, tally
from pbem.rules.turn.criteria import has_reached, tested_units
from pbem.rules.turn.last_buildings import besieged, fires_back
from pbem.rules.turn.train_runs import can_reach_goal, runaways


def units_in_play(state: State, side: str) -> Iterator[Unit]:
    """Yield the side's units that keep it in the game: those on the map or waiting to enter.

    Dummies never count, and buildings count only if the scenario's `buildings_hold` is true.
    """
    return (unit for unit in state.force(side) if _keeps_side_in(state, unit))


def _keeps_side_in(state: State, unit: Unit) -> bool:
    kind = state.type_of(unit).kind
    return kind != "dummy" and (kind != "building" or state.scenario.buildings_hold)


def sides_in_play(state: State, turn: int = 0) -> list[str]:
    """Return the sides that are still in the game, in turn order.

    A side is in if it has a unit, a missile or reinforcements left, or has yet to set up. A side with only
    buildings is judged as of `turn`, which by default is the present turn.
    """
    return [
        name
        for name in state.order
        if name not in state.resigned
        and (_has_forces(state, name) or besieged(state, name, turn or state.turn))
    ]


def sides_with_turns(state: State, turn: int) -> list[str]:
    """Return the sides that take a turn: those in play, less any with only buildings that cannot fire."""
    left = sides_in_play(state, turn)
    if state.scenario.buildings_hold:
        return left
    return [s for s in left if _has_forces(state, s) or fires_back(state, besieged(state, s, turn))] or left


def _has_forces(state: State, name: str) -> bool:
    for unit in state.units.values():
        if unit.side == name and not unit.fate and _keeps_side_in(state, unit):
            return True
    side = state.scenario.side(name)
    return bool((side.setup and name not in state.played) or side.reinforcements or state.offboard[name])


def can_move(state: State, unit: Unit) -> bool:
    """Return whether the unit can move, now or in a later turn.

    A train must have somewhere to go, or be too fast to stop.
    """
    if state.type_of(unit).kind == "train":
        if not is_trapped(state, unit) or can_reach_goal(state, unit):
            return True
        return any(lead in halves(state, unit) for lead in runaways(state))
    return bool(movement_points(state, unit)) and not (unit.stuck or unit.crippled)


def one_team(state: State, sides: list[str]) -> bool:
    """Return whether these sides are all allies. An empty list counts as one team."""
    return all(map(partial(state.scenario.allied, sides[0]), sides)) if sides else True


def end_if_over(play: Play) -> None:
    """End the game if it is decided. A check never ends the game, so that every line is looked at."""
    state = play.state
    if play.checking or state.result or play.judged == len(play.events):
        return
    tally(play)
    play.judged = len(play.events)
    sudden = state.scenario.sudden_victories
    decided = sudden and state.turn and any(meets_level(state, level) for level in sudden)
    if decided or is_over_by(state, state.turn):
        end_game(play)


def is_over_by(state: State, turn: int) -> bool:
    """Return whether, as things stand, no side would have anything left to play for in this turn."""
    left = sides_in_play(state, turn)
    return one_team(state, left) and not any(_plays_on(state, side) for side in left)


def _plays_on(state: State, side: str) -> bool:
    """Return whether a side with no enemy left still has something to play for, or a wreck to come."""
    why = state.scenario.side(side).plays_on
    units = (unit for unit in state.force(side) if why == "always" or state.type_of(unit).kind == why)
    return any(can_move(state, unit) for unit in units) or bool(why and runaways(state))


def end_game(play: Play, turn: int = 0) -> None:
    """End the game, give the final awards and announce the result.

    The result is the first victory level whose tests all hold. If none does, the last team left wins, or else
    the game is drawn. If the game ends between two turns, `turn` is the one that would have begun.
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
    """Return the victory levels, in the order that they are tried."""
    return state.scenario.victory


def level_reached(state: State) -> VictoryLevel | None:
    """Return the victory level that would be the result if the game ended now, or None."""
    return next((level for level in levels(state) if meets_level(state, level)), None)


def points_decide(state: State) -> bool:
    """Return whether victory points count in this game: some victory level tests a side's lead."""
    return any(test.lead is not None for level in levels(state) for test in level.when)


def resign(play: Play) -> None:
    """Resign the sender's side. If the game goes on without it, its units are destroyed."""
    state = play.state
    play.emit(Resigned(play.side))
    rivals = [name for name in state.order if name not in state.resigned]
    if one_team(state, left := sides_in_play(state) or rivals):
        play.emit(GameEnded(left[0] if left else None, "victory by resignation" if left else "draw"))
        return
    reveal(play, list(state.force(play.side)))
    for unit in list(state.force(play.side)):
        damage.destroy(play, unit.id)


def meets_level(state: State, level: VictoryLevel) -> bool:
    """Return whether all the tests of a victory level are met."""
    return all(meets_test(state, test) for test in level.when)


def meets_test(state: State, test: Criterion) -> bool:
    """Return whether one test of a victory level is met. A test of a side includes its allies."""
    units = tested_units(state, test)
    return (
        (not test.all or all(_is(state, unit, test.all) for unit in units))
        and (not test.any or any(_is(state, unit, test.any) for unit in units))
        and not (test.none and any(_is(state, unit, test.none) for unit in units))
        and surviving_strength(state, units) >= (test.strength or 0)
        and escaped_strength(state, units) >= (test.escaped or 0)
        and (not test.reached or has_reached(state, test))
        and (test.lead is None or lead_of(state, test.side) >= test.lead)
    )


def surviving_strength(state: State, units: list[Unit]) -> int:
    """Return the attack strength, as victory levels count it, of those units that are not destroyed."""
    return _strength(state, [unit for unit in units if unit.fate != "destroyed"])


def escaped_strength(state: State, units: list[Unit]) -> int:
    """Return the attack strength, as victory levels count it, of those units that have escaped."""
    return _strength(state, [unit for unit in units if unit.fate == "escaped"])


def _is(state: State, unit: Unit, fate: Fate) -> bool:
    if fate == "trapped":
        return is_trapped(state, unit)
    return unit.captured if fate == "captured" else unit.status == fate


def _strength(state: State, units: list[Unit]) -> int:
    worths = ((state.type_of(unit).strength, unit) for unit in units)
    return sum(printed_strength(state, unit) if fixed is None else fixed for fixed, unit in worths)


def lead_of(state: State, side: str) -> int:
    """Return how many victory points the side's team is ahead of the best other team."""
    totals = {
        team: sum(map(state.points.__getitem__, team)) for team in map(state.scenario.team_of, state.order)
    }
    return totals.pop(state.scenario.team_of(side)) - max(totals.values())
