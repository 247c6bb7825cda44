"""Falling from a bridge, or jumping from it. This replaces the fall of 13.021."""

from typing import NamedTuple

from pbem.game import ground
from pbem.game.events import Moved, OptionApplied
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Special
from pbem.rules.combat import damage
from pbem.rules.combat.attack import weapons_as_targets
from pbem.rules.combat.demolition import fall
from pbem.rules.engine.hiding import reveal, seen_at
from pbem.rules.engine.names import on_map
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.step_cost import OrderedStep, check_step_cost
from pbem.rules.movement.steps import check_adjacent, enter, mobile_unit
from pbem.rules.movement.terrain import StepTerrain
from pbem.rules.variants.peters.marking import marked
from pbem.rules.variants.peters.order_words import read
from pbem.rules.variants.peters.size import size_of
from pbem.text import counted

OPTION = "peters-falling"


class _Harm(NamedTuple):
    """The dice that a falling unit rolls: for the treads lost, and for hits."""

    tread_dice: int
    attack_dice: int
    hits_on: int = 4


_HEAVY = (_Harm(4, 1), _Harm(9, 2), _Harm(15, 3))
_FALLS = {  # by size, for 1, 2 and 3 levels. Any other fall is fatal
    5: (_Harm(0, 2), _Harm(6, 3)),
    6: (_Harm(5, 1), _Harm(11, 2), _Harm(14, 3)),
    7: _HEAVY,
    8: _HEAVY,
    9: (_Harm(3, 1, 5), _Harm(7, 1), _Harm(12, 2)),
}


def _height(state: State, unit: Unit) -> int:
    return next((levels for levels in (4, 3, 2) if marked(state, f"{levels} levels", on_map(unit))), 1)


def _harm(state: State, unit: Unit, levels: int) -> _Harm | None:
    """Return the dice that the unit rolls for a fall of so many levels, or None if the fall destroys it."""
    return next(iter(_FALLS.get(size_of(state, unit), ())[levels - 1 :]), None)


@fall.replace(OPTION)
def _fall(play: Play, falling: list[Unit]) -> None:
    if falling:
        _drop(play, falling, _height(play.state, falling[0]))


def _drop(play: Play, falling: list[Unit], levels: int) -> None:
    state = play.state
    damage.destroy_all(play, [unit for unit in falling if not _harm(state, unit, levels)])
    for unit in falling:
        if (harm := _harm(state, unit, levels)) and not play.unit(unit.id).fate:
            play.doubt(unit.id, "health")
            _land(play, unit, harm, f"{unit.id} falls {counted(levels, 'level')}")


def _land(play: Play, unit: Unit, harm: _Harm, falls: str) -> None:
    if unit.treads and harm.tread_dice and (roll := play.roll(harm.tread_dice)):
        play.emit(OptionApplied(OPTION, f"{falls}, and rolls for the treads lost.", roll, unit.hex))
        damage.lose_treads(play, unit.id, roll.total)
    if play.unit(unit.id).fate or (roll := play.roll(harm.attack_dice)) is None:
        return
    hits = sum(die >= harm.hits_on for die in roll.dice)
    text = f"{falls}. Each die of {harm.hits_on} or more is a hit, and it takes {hits or 'none'}."
    play.emit(OptionApplied(OPTION, text, roll, unit.hex))
    for _ in range(hits):
        if play.state.type_of(unit).kind == "ogre":
            _break_weapon(play, play.unit(unit.id))
        else:
            damage.destroy(play, unit.id)


def _break_weapon(play: Play, ogre: Unit) -> None:
    """Destroy one of the Ogre's weapons, each as likely as any other.

    The dice are read as the digits of a base-6 number, and rolled again if the number is too high.
    """
    weapons = [target.part for target in weapons_as_targets(play.state, ogre) if target.part]
    if ogre.fate or not weapons:
        return
    dice = next(count for count in range(1, 6) if 6**count >= len(weapons))
    share, index = 6**dice // len(weapons), 0
    while len(set(weapons)) > 1 and (roll := play.roll(dice)):
        index = sum((die - 1) * 6**place for place, die in enumerate(reversed(roll.dice))) // share
        picked = f"number {index + 1}" if index < len(weapons) else "none, so they are rolled again"
        text = f"Of {ogre.id}'s {len(weapons)} weapons, the dice pick {picked}."
        play.emit(OptionApplied(OPTION, text, roll, ogre.hex))
        if index < len(weapons):
            break
    damage.lose_weapon(play, ogre.id, weapons[index])


@verb("jump", OPTION, "movement")
def _jump(play: Play, order: Special) -> None:
    state, example = play.state, "jump O1"
    units, hexes, _ = read(play, order, example, ("BRIDGE", "WATER"))
    if len(units) != 1:
        raise Illegal(OPTION, f"Name the one unit that jumps, as in: {example}")
    unit = mobile_unit(play, units[0].id)
    here = on_map(unit)
    if state.type_of(unit).mobility != "ogre":
        raise Illegal(
            OPTION, f"Only Ogres and Superheavies can drive off a bridge, and {unit.id} is neither."
        )
    if unit.under or not ground.river_bridge(state, here):
        raise Illegal(OPTION, f"{unit.id} is not on a bridge over water. Move it there in a line above this.")
    levels, hex = _height(state, unit), (hexes or [here])[-1]
    if not _harm(state, unit, levels):
        raise Illegal(OPTION, f"{unit.id} could not survive a fall of {levels} levels.")
    if hex != here:
        check_adjacent(play, unit, hex)
    if state.terrain_at(hex) != "water":
        raise Illegal(OPTION, f"{hex} is not water. Name a water hex, or none to land under the bridge.")
    if hex != here and [enemy for enemy in seen_at(play, hex) if not play.unsure(enemy.id, "health")]:
        raise Illegal("5.03", f"There is an enemy in {hex}. Jump into an empty hex.")
    check_step_cost(play, unit, StepTerrain(2, OPTION, why="reached by a jump"), OrderedStep(hex))
    play.moved_by[unit.id] = order
    reveal(play, [unit])
    play.emit(OptionApplied(OPTION, f"{unit.id} drives off the bridge in {here}.", hex=here))
    advance = Moved(unit.id, here, hex, 2, under=ground.river_bridge(state, hex))
    if hex == here:
        play.emit(advance)
    else:
        enter(play, advance)
    if not (unit := play.unit(unit.id)).fate:
        _drop(play, [unit, *state.riders(unit)], levels)
