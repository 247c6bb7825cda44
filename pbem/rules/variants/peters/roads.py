"""Roads blocked by hulks, disabled vehicles, rubble or craters, and how vehicles get past."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game import ground
from pbem.game.events import MarkerSet, Moved, OptionApplied
from pbem.game.markers import ROAD_DAMAGE, words_at
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine.play import Play
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.steps import enter, plan_step
from pbem.rules.movement.terrain import StepTerrain, off_road, step_terrain
from pbem.rules.turn.sequence import before_victory_check
from pbem.rules.variants.peters.hulks import ASIDE, HULK, hulks_at, obstacles_unsure
from pbem.rules.variants.peters.marking import add_word, drop_word, marked, places_of
from pbem.rules.variants.peters.size import is_vehicle
from pbem.text import listed, with_article

OPTION = "peters-road-blocking"
DAMAGE = ROAD_DAMAGE
HIGHWAY = "highway"
OPEN = "road taken to be open"  # set only on a copy of the state, or by a check


def has_road(state: State, hex: Hex) -> bool:
    return hex in state.board.road_hexes and not ground.is_cut(state, hex)


def obstacles(state: State, hex: Hex) -> list[Unit]:
    """The hulks and disabled vehicles that stand on the hex's road."""
    aside = words_at(state, ASIDE, hex)
    stalled = (unit for unit in state.at(hex) if is_stalled(state, unit) and not unit.under)
    return [unit for unit in (*hulks_at(state, hex), *stalled) if unit.id not in aside]


def is_stalled(state: State, unit: Unit) -> bool:
    """Whether the unit is a disabled vehicle that can block a road.

    A face-down unit does not count, as that would give it away. Nor does cargo, or a unit not yet alerted.
    """
    return unit.disabled and is_vehicle(state, unit) and not (unit.hidden or unit.asleep or unit.riding)


def name_of(obstacle: Unit) -> str:
    return f"the hulk of {obstacle.id}" if obstacle.fate else f"the disabled {obstacle.id}"


def blockage(state: State, hex: Hex, units: list[Unit]) -> str:
    """Return a phrase that names what blocks the hex's road, or "" if the road is open.

    `units` are the hulks and disabled vehicles to count, besides any rubble and craters.
    """
    names = [*map(name_of, units), *(f"the {word}" for word in words_at(state, DAMAGE, hex))]
    room = marked(state, HIGHWAY, hex) and all(state.type_of(unit).kind != "ogre" for unit in units)
    return listed(dict.fromkeys(names)) if len(names) > room else ""


def block(play: Play, hex: Hex, why: str) -> None:
    """Put an obstacle, named by a word such as "crater", on the hex's road if it has one."""
    if has_road(play.state, hex):
        add_word(play, DAMAGE, hex, why)


def shell_road(play: Play, hex: Hex) -> None:
    """Make the saving roll of a road that is fired at or lies under a template. A failure leaves rubble."""
    if "peters-road-damage" not in play.scenario.options or not has_road(play.state, hex):
        return
    dice, needs = (2, 4) if marked(play.state, HIGHWAY, hex) else (1, 3)
    if (roll := play.roll(dice)) is None:
        play.note(f"The road in {hex} takes rubble unless it rolls {needs} or more on {dice}d6.")
        return
    outcome = "It holds." if roll.total >= needs else "It is strewn with rubble."
    text = f"The road in {hex} saves on {needs} or more. {outcome}"
    play.emit(OptionApplied("peters-road-damage", text, roll, hex))
    if roll.total < needs:
        block(play, hex, "rubble")


@step_terrain.modify(OPTION)
def _going(
    rule: Callable[..., StepTerrain],
    state: State,
    unit: Unit,
    origin: Hex | None,
    hex: Hex,
    dive: bool = False,
) -> StepTerrain:
    """Make a vehicle go round a blocked road at the terrain's cost, or bar the step if it cannot."""
    step = rule(state, unit, origin, hex, dive)
    if step.barred or step.under or not has_road(state, hex) or state.markers.get(OPEN) == hex:
        return step
    units = obstacles(state, hex)
    if not is_vehicle(state, unit) or not (what := blockage(state, hex, units)):
        return step
    bridge = ground.river_bridge(state, hex)
    detour = off_road(state, unit, origin, hex, paved=False)
    if not (bridge or detour.barred):
        return replace(detour, rule=OPTION, why=f"{state.terrain_at(hex)}, with {what} on its road")
    if not blockage(
        state,
        hex,
        [one for one in units if one.fate or state.scenario.allied(one.side, unit.side)],
    ):
        return replace(step, bonus=False)  # only live enemies are in the way, and they can be attacked
    where = "on a bridge" if bridge else f"for {with_article(state.type_of(unit).name)}"
    return StepTerrain(
        rule=OPTION, barred=f"The road in {hex} is blocked by {what}, with no way past {where}"
    )


@plan_step.modify(OPTION)
def _plan_step(
    rule: Callable[[Play, Unit, OrderedStep], Moved], play: Play, unit: Unit, ordered_step: OrderedStep
) -> Moved:
    """In a check, let a unit count on a road that an earlier line may have opened."""
    hex = ordered_step.hex
    live = [one for one in obstacles(play.state, hex) if not one.fate] if play.checking else []
    may_vanish = "peters-hulks" not in play.scenario.options and has_road(play.state, hex)
    if obstacles_unsure(play, hex) or (may_vanish and any(play.unsure(one.id, "health") for one in live)):
        play.emit(MarkerSet(OPEN, hex))  # the line is in doubt, so `Play.settle` takes this back
    return rule(play, unit, ordered_step)


@enter.modify(OPTION)
def _enter(rule: Callable[[Play, Moved], None], play: Play, advance: Moved) -> None:
    drop_word(play, ASIDE, advance.origin or "", advance.unit)
    rule(play, advance)


@before_victory_check.modify(OPTION)
def _wind_up(rule: Callable[[Play], None], play: Play) -> None:
    """Take up the markers that no longer mean anything."""
    rule(play)
    state = play.state
    for hex in places_of(state, ASIDE):
        here = (*words_at(state, HULK, hex), *(unit.id for unit in state.at(hex)))
        for unit_id in (unit_id for unit_id in words_at(state, ASIDE, hex) if unit_id not in here):
            drop_word(play, ASIDE, hex, unit_id)
    for hex in (hex for hex in places_of(state, DAMAGE) if not has_road(state, hex)):
        for word in words_at(state, DAMAGE, hex):
            drop_word(play, DAMAGE, hex, word)
