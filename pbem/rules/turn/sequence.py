"""The sequence of turns and phases (section 4)."""

from functools import partial

from pbem.game.events import PhaseBegan, Recovered, TurnBegan
from pbem.game.state import Phase
from pbem.rules.combat.demolition import scar_overrun_hexes
from pbem.rules.engine.hiding import identify_buildings
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Play
from pbem.rules.movement.stacking import enforce_stacking
from pbem.rules.movement.terrain import roll_for_hazard, roll_to_recover
from pbem.rules.movement.train import finish_run, trains_of
from pbem.rules.turn.arrivals import check_trains_enter, sides_to_uncover, start_of_turn, uncover
from pbem.rules.turn.capture import capture_immobile, strand_ogres
from pbem.rules.turn.ceasefire import end_if_agreed, note_combat
from pbem.rules.turn.victory import end_game, end_if_over, is_over_by, sides_with_turns

PHASES: tuple[Phase, ...] = ("movement", "fire", "second movement")


def begin_turn(play: Play, side: str, turn: int) -> None:
    """Begin a side's turn: its disabled units recover, and the scenario's events for the turn happen."""
    play.emit(TurnBegan(side, turn))
    recover(play, side)
    start_of_turn(play, side)
    if play.scenario.has_secrets and any(unit.sp for unit in play.state.units.values()):
        for unit in list(play.state.force(side)):  # a building may have been placed within sight
            identify_buildings(play, unit.id)


@hook
def recover(play: Play, side: str) -> None:
    """Restore the side's disabled units whose time is up, and roll for those disabled by terrain (4.02)."""
    down = [unit for unit in play.state.units.values() if unit.disabled_until is not None or unit.bogged]
    for unit in down:
        if unit.side != side or unit.fate:
            continue
        if unit.disabled_until is not None and unit.disabled_until <= play.state.turn:
            (partial(play.emit_secret, side) if unit.hidden else play.emit)(Recovered(unit.id))
        elif unit.bogged and unit.disabled_until is None:
            roll_to_recover(play, unit)


def begin_phase(play: Play, phase: Phase) -> None:
    """End the present phase and begin this one, unless they are the same."""
    if phase != play.state.phase:
        end_phase(play)
        if not play.state.result:
            play.emit(PhaseBegan(phase))


@hook
def end_phase(play: Play) -> None:
    """Finish a movement phase: run the trains, enforce stacking, roll for terrain and remove camouflage.

    Nothing happens at the end of a fire phase.
    """
    if play.state.phase == "fire":
        return
    if play.state.phase == "movement" and (trains := trains_of(play.state, play.side)):
        for train in trains:
            finish_run(play, play.unit(train.id))
            play.settle()
        check_trains_enter(play)
    enforce_stacking(play)
    if at_risk := [unit for unit in play.state.units.values() if unit.activity.hazard]:
        own = (unit.id for unit in at_risk if unit.side == play.side and not unit.fate)
        for unit_id in sorted(own, key=play.moved_when):
            roll_for_hazard(play, unit_id)
    if sides := sides_to_uncover(play.state, play.side):
        uncover(play, sides)
    end_if_over(play)


def end_turn(play: Play) -> None:
    """Finish the side's turn, and then end the game or begin the next side's turn."""
    end_phase(play)
    if not play.state.result:
        before_victory_check(play)
        note_combat(play)
        if play.checking:  # a check never ends the game
            return
        end_if_over(play)
        capture_immobile(play)
        strand_ogres(play)
        end_if_over(play)
        end_if_agreed(play)
    pass_turn(play)


@hook
def before_victory_check(play: Play) -> None:
    """Apply the effects that come after a side's last move and attack, and before victory is judged."""
    scar_overrun_hexes(play)


def pass_turn(play: Play) -> None:
    """Begin the turn of the next side that is still in the game."""
    state, names = play.state, play.state.order
    if state.result or play.checking:
        return
    left, next_turn = sides_with_turns(state, state.turn), state.turn + 1
    if later := [name for name in left if names.index(name) > names.index(play.side)]:
        begin_turn(play, later[0], state.turn)
    elif play.scenario.buildings_hold:
        begin_turn(play, left[0], next_turn)
    elif is_over_by(state, next_turn):  # a side with only buildings left drops out; see `last_buildings`
        end_game(play, next_turn)
    else:
        begin_turn(play, sides_with_turns(state, next_turn)[0], next_turn)
