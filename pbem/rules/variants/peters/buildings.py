"""Infantry in buildings. Squads on foot in a building's hex are inside it."""

from collections import Counter
from collections.abc import Callable

from pbem.board.hexes import Hex
from pbem.game.events import Event, Joined, Moved, OptionApplied
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Special
from pbem.rules.combat import damage
from pbem.rules.combat.attack import AttackStrength, attack
from pbem.rules.combat.defense import Defender, squad_defender
from pbem.rules.combat.sight import obstacle
from pbem.rules.engine.hiding import reveal, seen_at
from pbem.rules.engine.names import unit_named
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.move import meet_enemy
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.steps import enter, plan_step
from pbem.rules.sheet import after_line
from pbem.rules.turn.sequence import end_phase
from pbem.rules.variants.peters.lost_orders import lose_orders
from pbem.rules.variants.peters.marking import mark, marked, places_of, unmark
from pbem.rules.variants.peters.order_words import has_moved, read, workers

OPTION = "peters-buildings"
ROOF = "roof"
_UP, _DOWN = ("ROOF", "TOP", "UP"), ("GROUND", "DOWN", "BOTTOM")
_Meeting = Callable[[Play, Unit, OrderedStep, Moved], None]


def _building_at(state: State, hex: Hex | None) -> Unit | None:
    """Return the building that infantry in this hex occupies: the first by id, if there are several."""
    return next((unit for unit in state.at(hex or "") if state.type_of(unit).kind == "building"), None)


def _inside(state: State, unit: Unit) -> bool:
    return bool(unit.squads and not unit.riding and _building_at(state, unit.hex))


def _on_roof(state: State, unit: Unit | None) -> bool:
    return unit is not None and marked(state, ROOF, unit.id) and _inside(state, unit)


@verb("level", OPTION, "movement")
def _level(play: Play, order: Special) -> None:
    """Carry out `level`, which sends infantry to the roof or to the ground floor."""
    state, example = play.state, "level INF1 roof, or level INF1 ground"
    units, hexes, words = read(play, order, example, (*_UP, *_DOWN, "LEVEL", "FLOOR"))
    up, down = (not set(words).isdisjoint(level) for level in (_UP, _DOWN))
    crew = workers(play, units, "change level")
    if hexes or up == down or not crew or len(crew) < len(units):
        raise Illegal(OPTION, f"Name infantry and one level, as in: {example}")
    for unit in crew:
        if not _inside(state, unit) and not play.unsure(unit.id, "place"):
            raise Illegal(OPTION, f"{unit.id} is not in a hex with a building.")
        if up and has_moved(unit) and not play.unsure(unit.id, "place"):
            raise Illegal(OPTION, f"{unit.id} enters the building this turn, and can climb in the next.")
    reveal(play, crew)
    for unit in (unit for unit in crew if marked(state, ROOF, unit.id) != up):
        (mark if up else unmark)(play, ROOF, unit.id)
        text = f"{unit.id} goes {'up to the roof' if up else 'down to the ground floor'} in {unit.hex}."
        play.emit(OptionApplied(OPTION, text, hex=unit.hex))


@enter.modify(OPTION)
def _come_down(rule: Callable[[Play, Moved], None], play: Play, advance: Moved) -> None:
    unmark(play, ROOF, advance.unit)
    rule(play, advance)


@after_line.modify(OPTION)
def _join_below(rule: Callable[[Play, list[Event]], None], play: Play, events: list[Event]) -> None:
    """Put counters that join from different levels on the ground floor, so that a join is no way to climb."""
    for event in events:
        if isinstance(event, Joined):
            if not marked(play.state, ROOF, event.absorbed):
                unmark(play, ROOF, event.unit)
            unmark(play, ROOF, event.absorbed)
    rule(play, events)


@end_phase.modify(OPTION)
def _end_phase(rule: Callable[[Play], None], play: Play) -> None:
    for unit_id in places_of(play.state, ROOF):
        if not _on_roof(play.state, play.state.units.get(unit_id)):
            unmark(play, ROOF, unit_id)
    rule(play)


@obstacle.modify(OPTION)
def _from_the_roof(
    rule: Callable[..., str], state: State, viewer: Unit, hex: Hex, target: Unit | None = None
) -> str:
    """Let nothing block a line of sight to or from a roof, unless the viewer is a laser."""
    high = _on_roof(state, viewer) or _on_roof(state, target)
    return "" if high and not state.type_of(viewer).laser else rule(state, viewer, hex, target)


def _keep_out(play: Play, unit: Unit, ordered_step: OrderedStep) -> None:
    """Refuse a vehicle's overrun of infantry in a building. It may still ram the building (11.043)."""
    state, enemies = play.state, seen_at(play, ordered_step.hex)
    if (
        unit.squads
        or not play.scenario.uses_overruns
        or not any(enemy.sp for enemy in state.at(ordered_step.hex))
    ):
        return
    rammed = [unit_named(play, ordered_step.target, own=False)] if ordered_step.target else enemies
    if ordered_step.how == "ram" and any(enemy.sp for enemy in rammed):
        return
    for enemy in enemies:
        if _inside(state, enemy) and not play.unsure(enemy.id, "health"):
            inside = f"{enemy.id} is in a building in {ordered_step.hex}, where only infantry can overrun it."
            raise Illegal(OPTION, f"{inside} Fire at it, or at the building.")


@plan_step.modify(OPTION)
def _plan_step(
    rule: Callable[[Play, Unit, OrderedStep], Moved], play: Play, unit: Unit, ordered_step: OrderedStep
) -> Moved:
    _keep_out(play, unit, ordered_step)
    return rule(play, unit, ordered_step)


@meet_enemy.modify(OPTION)
def _meet_enemy(rule: _Meeting, play: Play, unit: Unit, ordered_step: OrderedStep, advance: Moved) -> None:
    _keep_out(play, unit, ordered_step)  # again, now that the hex is face up
    rule(play, unit, ordered_step, advance)


@damage.destroy.modify(OPTION)
def _collapse(rule: Callable[..., None], play: Play, unit_id: str, by: str | None = None) -> None:
    """When a building is destroyed, kill the squads on its roof and roll for those inside."""
    state, unit = play.state, play.unit(unit_id)
    falls = unit.hex and unit.hex not in state.blasts and _building_at(state, unit.hex) == unit
    inside = [other for other in state.at(unit.hex or "") if _inside(state, other)] if falls else []
    if unit.hex in state.overruns and not state.scenario.allied(unit.side, play.side):
        # Squads that are overrunning the building are not inside it.
        inside = [other for other in inside if not state.scenario.allied(other.side, play.side)]
    rule(play, unit_id, by)
    reveal(play, inside)
    for other in inside:
        if marked(state, ROOF, other.id):
            play.emit(OptionApplied(OPTION, f"{other.id} is on the roof as {unit.id} falls.", hex=unit.hex))
            unmark(play, ROOF, other.id)
            damage.destroy(play, other.id, by)
        else:
            _dig_out(play, other, unit, by)


def _dig_out(play: Play, unit: Unit, building: Unit, by: str | None) -> None:
    """Roll for each squad in a fallen building: a 6 kills it, and the survivors lose their orders."""
    play.doubt(unit.id, "health")
    for _ in range(unit.squads):
        if roll := play.roll():
            fate = "is killed" if roll.total == 6 else "lives, and loses its orders"
            text = f"{building.id} falls on a squad of {unit.id}, which dies on a 6. It {fate}."
            play.emit(OptionApplied(OPTION, text, roll, unit.hex))
            if roll.total == 6:
                damage.lose_squads(play, unit.id, 1, by)
    if not play.unit(unit.id).fate:
        lose_orders(play, unit)


@attack.modify(OPTION)
def _survivors(
    rule: Callable[[Play, AttackStrength, Defender], None],
    play: Play,
    force: AttackStrength,
    target: Defender,
) -> None:
    """Attack only the squads that are still alive, since spillover is aimed before the building falls."""
    grouped = Counter(target.squads)
    left = tuple(id for id, squads in grouped.items() for _ in range(min(squads, play.unit(id).squads)))
    if len(left) == len(target.squads):
        rule(play, force, target)
    elif left:
        rule(play, force, squad_defender(play.state, play.unit(left[0]), left))
