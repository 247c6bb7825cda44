"""Moving an obstacle off a road: a larger vehicle shoves it, or infantry drags it."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game import ground
from pbem.game.events import Halted, Moved, OptionApplied
from pbem.game.markers import words_at
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Special
from pbem.rules.combat.demolition import fall
from pbem.rules.engine.hiding import reveal, seen_at
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.move import take_step
from pbem.rules.movement.step_cost import OrderedStep, check_step_cost
from pbem.rules.movement.steps import HALTS, check_adjacent, enter, mobile_unit, plan_step
from pbem.rules.movement.terrain import step_terrain
from pbem.rules.turn.sequence import end_phase
from pbem.rules.variants.peters.hulks import ASIDE, doubt_obstacles, hulk_hex, remove_hulk
from pbem.rules.variants.peters.marking import add_word, places_of, unmark
from pbem.rules.variants.peters.order_words import read, workers
from pbem.rules.variants.peters.roads import OPEN, has_road, is_stalled, name_of, obstacles
from pbem.rules.variants.peters.size import ENGINEERS, is_vehicle, size_of
from pbem.text import counted, listed, with_article

SHOVING, DRAGGING = "peters-shoving", "peters-infantry-clearing"
_SQUADS_NEEDED = {1: 1, 2: 3, 3: 5, 4: 6, 5: 9, 6: 15}
_NEEDS_ENGINEERS = (4, 5)
_ENGINEER_WORTH = 3
_CLEARING = "being cleared"
_NOUNS = ("HULK", "ROAD", "BRIDGE")
HALTS[DRAGGING] = "is clearing a road, which ends its move"


def _site(
    play: Play, named: list[Unit], hexes: list[Hex], option: str, example: str
) -> tuple[Hex, list[Unit]]:
    """Return the hex that an order means, and the obstacles to move: those named, or else all in the hex."""
    state = play.state
    found = [hulk_hex(state, unit.id) if unit.fate else unit.hex for unit in named]
    hex = next(iter(found), None) or next(reversed(hexes), None)
    if hex is None:
        raise Illegal(option, f"Name the hex whose road is blocked, as in: {example}")
    there = obstacles(state, hex) if has_road(state, hex) else []
    if strays := [unit.id for unit in named if unit not in there]:
        raise Illegal(option, f"{strays[0]} is not a hulk or a disabled vehicle on a road in {hex}.")
    if not there:
        raise Illegal(option, f"{hex} has no hulk or disabled vehicle on a road.")
    for enemy in seen_at(play, hex):
        if not (enemy.sp or is_stalled(state, enemy) or play.unsure(enemy.id, "health")):
            raise Illegal("5.03", f"{enemy.id} is in {hex}, and bars the way.")
    return hex, named or there


@verb("shove", SHOVING, "movement")
def _shove(play: Play, order: Special) -> None:
    """Carry out `shove`: a vehicle enters a hex, and pushes aside obstacles at least two sizes smaller."""
    state, example = play.state, "shove 0611 with SHVY1"
    units, hexes, _ = read(play, order, example, _NOUNS)
    named = [unit for unit in units if unit.fate or is_stalled(state, unit)]
    shovers = [unit for unit in units if unit not in named]
    for unit in named[-1:] if not shovers else ():
        mobile_unit(play, unit.id)  # raises an error that says why this unit cannot move
    if len(shovers) != 1:
        raise Illegal(SHOVING, f"Name the one vehicle that shoves, as in: {example}")
    unit = mobile_unit(play, shovers[0].id)
    if not is_vehicle(state, unit):
        raise Illegal(
            SHOVING, f"Only a vehicle can shove, and {unit.id} is {with_article(state.type_of(unit).name)}."
        )
    hex, there = _site(play, named, hexes, SHOVING, example)
    size = size_of(state, unit)
    if not (light := [one for one in there if size_of(state, one) <= size - 2]):
        sizes = f"{unit.id} is of size {size}, and {name_of(there[0])} of size {size_of(state, there[0])}"
        raise Illegal(SHOVING, f"{sizes}. A unit must be two sizes larger to shove.")
    play.moved_by[unit.id] = order
    adrift = play.unsure(unit.id, "place")
    for step in (step for step in hexes if step not in (hex, unit.hex)):
        take_step(play, unit.id, OrderedStep(step, adrift=adrift))
        adrift = False
    _push_in(play, mobile_unit(play, unit.id), hex, adrift)
    for obstacle in light if play.unit(unit.id).status == "ok" and has_road(state, hex) else ():
        _push_off(play, unit, obstacle, hex)
    if play.wavering:
        doubt_obstacles(play, hex)


def _push_in(play: Play, unit: Unit, hex: Hex, adrift: bool) -> None:
    """Move the shoving vehicle into the hex as if its road were open, and pay for the shove."""
    bridge, opened = ground.river_bridge(play.state, hex), play.state.copy()
    opened.markers[OPEN] = hex
    stays = unit.hex == hex
    if not (stays or adrift):
        check_adjacent(play, unit, hex)
    step = step_terrain(opened, unit, None if stays or adrift else unit.hex, hex)
    if step.barred:
        raise Illegal(step.rule, f"{step.barred}.")
    if step.under or (stays and unit.under):
        raise Illegal("5.072", f"{unit.id} must come along the road to shove on the bridge in {hex}.")
    halts = step.rule if step.halts else ""
    step = replace(step, cost=max(step.cost, 3 if bridge else 2), rule=SHOVING, why="entered with a shove")
    check_step_cost(play, unit, step, OrderedStep(hex))
    reveal(play, [unit])
    advance = Moved(unit.id, unit.hex, hex, step.cost, step.road, step.bonus, False, halts, step.hazard)
    if stays:
        play.emit(advance)
    else:
        enter(play, advance)


def _push_off(play: Play, unit: Unit, obstacle: Unit, hex: Hex) -> None:
    """Push one obstacle off the road, or off the bridge and into the water."""
    bridge = ground.river_bridge(play.state, hex)
    text = f"{unit.id} shoves {name_of(obstacle)} off the {'bridge' if bridge else 'road'} in {hex}."
    play.emit(OptionApplied(SHOVING, text, hex=hex))
    if not bridge:
        add_word(play, ASIDE, hex, obstacle.id)
        return
    if not obstacle.fate:
        play.note(f"{obstacle.id} falls from the bridge.")
        play.emit(Moved(obstacle.id, hex, hex, 0, under=True))
        fall(play, [play.unit(one.id) for one in (obstacle, *play.state.riders(obstacle))])
    remove_hulk(play, hex, obstacle.id)


@verb("clear", DRAGGING, "movement")
def _clear(play: Play, order: Special) -> None:
    """Carry out `clear`: squads enter a hex, to drag an obstacle aside when the movement phase ends."""
    state, example = play.state, "clear 0611 with INF1, INF2"
    units, hexes, _ = read(play, order, example, _NOUNS)
    if not (crew := workers(play, units, "clear a road")):
        raise Illegal(DRAGGING, f"Name the infantry that clears the road, as in: {example}")
    hex, there = _site(play, [unit for unit in units if unit not in crew], hexes, DRAGGING, example)
    taken = [job.split()[0] for job in words_at(state, _CLEARING, hex)]
    free = [one for one in there if one.id not in taken] or there
    obstacle = min(free, key=lambda one: size_of(state, one))
    if lack := _lack(state, crew, obstacle):
        raise Illegal(DRAGGING, lack)
    for unit in crew:
        _check_free(play, unit, hex)
    advances = [plan_step(play, unit, OrderedStep(hex)) for unit in crew if unit.hex != hex]
    reveal(play, crew)
    for advance in advances:
        play.moved_by[advance.unit] = order
        enter(play, advance)
    add_word(play, _CLEARING, hex, f"{obstacle.id} by {' '.join(unit.id for unit in crew)}")
    for unit in (unit for unit in crew if not play.unit(unit.id).fate):
        play.emit(Halted(unit.id, DRAGGING))
    if play.wavering:
        doubt_obstacles(play, hex)


def _check_free(play: Play, unit: Unit, hex: Hex) -> None:
    """Refuse a counter that cannot move, or that did not begin the turn in the hex or next to it."""
    done = mobile_unit(play, unit.id).activity
    began = None if done.entered else next(iter(done.trail), unit.hex)
    if began is None or play.state.board.distance(began, hex) > 1:
        raise Illegal(DRAGGING, f"{unit.id} must begin the turn in {hex} or next to it, to clear it.")


def _lack(state: State, crew: list[Unit], obstacle: Unit) -> str:
    """Return why these squads cannot move the obstacle, or "" if they can."""
    size = size_of(state, obstacle)
    what = f"At size {size}, {name_of(obstacle)}"
    if size not in _SQUADS_NEEDED:
        return f"{what} is too heavy for any number of squads."
    strength = sum(unit.squads * (_ENGINEER_WORTH if unit.type == ENGINEERS else 1) for unit in crew)
    if strength < _SQUADS_NEEDED[size]:
        return f"{what} takes {counted(_SQUADS_NEEDED[size], 'squad')}, and these count as {strength}."
    if size in _NEEDS_ENGINEERS and all(unit.type != ENGINEERS for unit in crew):
        return f"{what} cannot be moved without a squad of engineers."
    return ""


@end_phase.modify(DRAGGING)
def _drag(rule: Callable[[Play], None], play: Play) -> None:
    """As the movement phase ends, drag aside each obstacle that still has enough squads working on it."""
    rule(play)
    state = play.state
    for hex in places_of(state, _CLEARING):
        crews = [crew.split(" by ") for crew in words_at(state, _CLEARING, hex)]
        unmark(play, _CLEARING, hex)
        for obstacle_id, names in crews:
            crew = [unit for unit in state.at(hex) if unit.id in names.split()]
            for obstacle in (each for each in obstacles(state, hex) if each.id == obstacle_id):
                done = f"{listed(unit.id for unit in crew)} moved {name_of(obstacle)} off the road in {hex}."
                lack = _lack(state, crew, obstacle)
                play.emit(OptionApplied(DRAGGING, lack or done, hex=hex))
                if not lack:
                    add_word(play, ASIDE, hex, obstacle.id)
