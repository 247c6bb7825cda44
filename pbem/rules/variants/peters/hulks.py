"""Hulks, the wrecks of destroyed units: leaving one, and overrunning one. A hulk keeps its unit's id."""

from collections.abc import Callable

from pbem.board.hexes import Hex
from pbem.game import ground
from pbem.game.events import Deserted, Moved, OptionApplied
from pbem.game.markers import words_at
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Overrun
from pbem.rules.combat import damage
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import hex_named, own_unit
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.overrun import overrun
from pbem.rules.movement.step_cost import OrderedStep, check_step_cost
from pbem.rules.movement.steps import enter, mobile_unit, plan_step
from pbem.rules.movement.terrain import StepTerrain
from pbem.rules.turn.sequence import before_victory_check
from pbem.rules.variants.peters.marking import add_word, drop_word, places_of
from pbem.rules.variants.peters.size import size_of
from pbem.text import listed

OPTION = "peters-hulks"
HULK = "hulk"
ASIDE = "pushed aside"  # a marker that lists a hex's hulks and disabled vehicles that are off its road


def hulks_at(state: State, hex: Hex) -> list[Unit]:
    """Return the hulks in a hex. A unit that a moderator has removed from the game leaves none."""
    return [state.units[unit_id] for unit_id in words_at(state, HULK, hex) if unit_id in state.units]


def hulk_hex(state: State, unit_id: str) -> Hex | None:
    return next((hex for hex in places_of(state, HULK) if unit_id in words_at(state, HULK, hex)), None)


def remove_hulk(play: Play, hex: Hex, unit_id: str) -> None:
    drop_word(play, HULK, hex, unit_id)
    drop_word(play, ASIDE, hex, unit_id)


def doubt_obstacles(play: Play, hex: Hex) -> None:
    """In a check, record that the obstacles in this hex may be gone by the time of later lines."""
    play.doubt(f"obstacles in {hex}", "health")


def obstacles_unsure(play: Play, hex: Hex) -> bool:
    """In a check, whether an earlier line may have cleared the hex. If so, this line is in doubt too."""
    return play.unsure(f"obstacles in {hex}", "health")


@hook
def leaves_hulk(play: Play, unit: Unit) -> bool:
    """Whether a unit that has just been destroyed leaves a hulk. `unit` is the unit as it was before."""
    return unit.hex is not None and size_of(play.state, unit) >= 2 and not _swallows(play.state, unit.hex)


def _swallows(state: State, hex: Hex) -> bool:
    """Whether no hulk can remain in the hex, because of a cruise missile's explosion or a fallen bridge."""
    return hex in state.blasts or state.terrain_at(hex) == "crater" or ground.fallen_bridge(state, hex)


def _leave(play: Play, unit: Unit) -> None:
    if unit.hex and leaves_hulk(play, unit):
        add_word(play, HULK, unit.hex, unit.id)
        if unit.under and unit.id not in words_at(play.state, ASIDE, unit.hex):
            add_word(play, ASIDE, unit.hex, unit.id)


@damage.destroy.modify(OPTION)
def _destroy(rule: Callable[..., None], play: Play, unit_id: str, by: str | None = None) -> None:
    unit = play.unit(unit_id)
    deserts = any(isinstance(event, Deserted) and event.unit == unit_id for event in play.events)
    rule(play, unit_id, by)
    if play.unit(unit_id).fate and not (unit.fate or deserts):
        _leave(play, unit)


@before_victory_check.modify(OPTION)
def _wind_up(rule: Callable[[Play], None], play: Play) -> None:
    rule(play)
    for hex in places_of(play.state, HULK):
        for hulk in hulks_at(play.state, hex) if _swallows(play.state, hex) else ():
            remove_hulk(play, hex, hulk.id)


@overrun.modify(OPTION)
def _overrun(rule: Callable[[Play, Overrun], None], play: Play, order: Overrun) -> None:
    """Treat an overrun of a hex with a hulk and no enemy as one attempt to remove the hulk."""
    hex = hex_named(play.state, order.hex)
    known = [hulk.id for hulk in hulks_at(play.start, hex)]
    if not known or play.start.enemies_at(hex, play.side):
        rule(play, order)
        return
    if strays := [name for name in order.targets if name not in (*known, "HULK")]:
        raise Illegal(OPTION, f"{strays[0]} is not a hulk in {hex}. That hex has {listed(known)}.")
    left = [name for name in (*order.targets, *known) if name in words_at(play.state, HULK, hex)]
    if not left:
        raise Illegal(OPTION, f"There is no hulk left in {hex} to overrun.")
    units = {unit.id: unit for unit in (own_unit(play, name) for name in order.units)}
    movers = [mobile_unit(play, unit.id) for unit in units.values() if unit.riding not in units]
    for advance in [_advance(play, unit, hex) for unit in movers]:
        play.moved_by[advance.unit] = order
        reveal(play, [play.unit(advance.unit)])
        if advance.origin == hex:
            play.emit(advance)
        else:
            enter(play, advance)
    if any(play.unit(unit.id).hex == hex for unit in movers):
        _batter(play, hex, left[0])


def _advance(play: Play, unit: Unit, hex: Hex) -> Moved:
    adrift = play.unsure(unit.id, "place")
    if unit.hex != hex or adrift:
        return plan_step(play, unit, OrderedStep(hex, adrift=adrift))
    check_step_cost(play, unit, StepTerrain(), OrderedStep(hex))
    return Moved(unit.id, hex, hex, 1, under=unit.under)


def _batter(play: Play, hex: Hex, hulk: str) -> None:
    """Roll to remove an overrun hulk. It stays on a 6; otherwise a second roll of 5 or 6 removes it."""
    if (save := play.roll()) is None:
        play.note(f"The overrun removes the hulk of {hulk} 5 times in 18.")
        doubt_obstacles(play, hex)
        return
    verdict = "makes" if save.total == 6 else "fails"
    play.emit(
        OptionApplied(OPTION, f"The hulk of {hulk} is overrun, and {verdict} its save of 6.", save, hex)
    )
    if save.total < 6 and (roll := play.roll()):
        outcome = "It is gone." if roll.total >= 5 else "It stays."
        play.emit(OptionApplied(OPTION, f"A 5 or 6 removes it. {outcome}", roll, hex))
        if roll.total >= 5:
            remove_hulk(play, hex, hulk)
