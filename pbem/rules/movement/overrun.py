"""Starting an overrun (8.01, 8.06). The fight itself is in `overrun_rounds`."""

from collections.abc import Callable

from pbem.board.hexes import Hex, hex_name
from pbem.game import events as ev
from pbem.game.units import Unit
from pbem.orders.model import Overrun
from pbem.rules.engine.hiding import reveal, reveal_enemies
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import hex_named, on_map, own_unit, unit_named
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.standing import priorities
from pbem.rules.movement import ramming
from pbem.rules.movement.overrun_rounds import fight
from pbem.rules.movement.step_cost import OrderedStep, check_step_cost
from pbem.rules.movement.steps import close_in, mobile_unit, plan_step
from pbem.rules.movement.terrain import StepTerrain
from pbem.rules.movement.train import step_train
from pbem.text import listed


@hook
def overrun(play: Play, order: Overrun) -> None:
    """Carry out an `overrun` line, in which units in or next to a hex attack it together (8.06)."""
    if not play.scenario.uses_overruns:
        raise Illegal("6.00", "This game uses ramming, not overruns. To ram, write: move UNIT ram HEX")
    state, hex = play.state, overrun_hex(play, order.hex)
    wanted = priorities(play, order.targets)
    if not play.start.enemies_at(hex, play.side):
        raise Illegal("8.01", f"There is no enemy in {hex} to overrun. To go there, write `move`.")
    units = {unit.id: unit for unit in (own_unit(play, name) for name in order.units)}
    advances, faults = [], []
    for unit in (unit for unit in units.values() if unit.riding not in units):
        try:
            advances.append(_plan(play, mobile_unit(play, unit.id), hex))
            play.moved_by[unit.id] = order
        except Illegal as fault:
            faults.append(fault)
    if faults and (play.checking or not advances):
        raise faults[0]
    for dropped in faults:
        play.fail(dropped, order)
    reveal(play, [state.units[advance.unit] for advance in advances])
    reveal_enemies(play, hex, play.side)
    for advance in advances:
        if state.type_of(unit := play.unit(advance.unit)).kind == "train":
            step_train(play, unit, hex, alone=False)
        else:
            close_in(play, advance)
    fight(play, hex, wanted)


def overrun_hex(play: Play, name: str) -> Hex:
    """Return the hex with this number, or the one in which the enemy of this name began the sheet."""
    if hex_name(name):
        return hex_named(play.state, name)
    unit = unit_named(play, name, own=False)
    return on_map(play.start.units.get(unit.id, unit))


def check_next_to(play: Play, unit: Unit, hex: Hex) -> None:
    """Raise Illegal if the unit is too far from the hex to join an overrun of it (8.06)."""
    if unit.hex and play.state.board.distance(unit.hex, hex) > 1:
        advice = "Move it next to that hex in a line above this one."
        raise Illegal("8.06", f"{unit.id} is in {unit.hex}, which does not touch {hex}. {advice}")


def _plan(play: Play, unit: Unit, hex: Hex) -> ev.Moved:
    """Return the step that takes one attacker into the hex. Raise Illegal if it cannot make that step."""
    adrift = play.unsure(unit.id, "place")
    if play.state.type_of(unit).kind == "train":
        return ev.Moved(unit.id, unit.hex, hex, 1)
    if not adrift:
        check_next_to(play, unit, hex)
    if unit.hex != hex or adrift:
        return plan_step(play, unit, OrderedStep(hex, adrift=adrift))
    check_step_cost(play, unit, StepTerrain(rule="11.042"), OrderedStep(hex))
    return ev.Moved(unit.id, hex, hex, 1, under=unit.under)


def enter_enemy_hex(play: Play, unit: Unit, ordered_step: OrderedStep, advance: Callable[[], None]) -> None:
    """Move one unit into an enemy's hex, which starts an overrun (8.01). `advance` makes the step.

    There is no overrun if the unit only passes through, or rams a train or a building.
    """
    state, enemies = play.state, play.state.enemies_at(ordered_step.hex, unit.side)
    if ordered_step.how == "through" or not enemies:
        ramming.enter_enemy_hex(play, unit, ordered_step, advance)
        return
    victim = None
    if ordered_step.how == "ram":
        large = [enemy for enemy in enemies if state.type_of(enemy).kind in ("train", "building", "unknown")]
        target = ramming.ram_target(play, ordered_step, enemies if ordered_step.target else large or enemies)
        if target in large and state.type_of(target).kind != "unknown":
            ramming.ram_large_target(play, unit, target, ordered_step, advance)
            return
        if state.type_of(unit).kind != "ogre" and target not in large:
            advice = f"To attack the hex, write: overrun {ordered_step.hex} with {unit.id}"
            raise Illegal("6.00", f"With overruns, only the train and buildings can be rammed. {advice}")
        victim = target.id
    play.note(f"{unit.id} overruns {listed(enemy.id for enemy in enemies)} in {ordered_step.hex} (8.01).")
    advance()
    fight(play, ordered_step.hex, victim=victim)
