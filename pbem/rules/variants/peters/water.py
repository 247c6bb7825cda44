"""Submerged units, and GEVs that cross a shore. These rules amend 5.082, 7.144 and 8.07."""

from collections import Counter
from collections.abc import Callable, Iterable

from pbem.board.hexes import Hex
from pbem.game import ground
from pbem.game.events import MarkerSet, Moved, Shot
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.attack import AttackStrength, attack, die_modifier
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground
from pbem.rules.combat.firers import force_of, hits_under_water
from pbem.rules.combat.targets import cannot_hit
from pbem.rules.engine.hiding import seen_at
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.overrun_fire import can_hit, overrun_strength, weapons_of
from pbem.rules.movement.overrun_rounds import within_ram
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.steps import enter, plan_step
from pbem.rules.movement.terrain import StepTerrain, step_terrain
from pbem.rules.variants.peters.hulks import leaves_hulk

OPTION = "peters-water"
HOWITZER_PENALTY = 3


def _below(state: State, unit: Unit) -> bool:
    """Whether the unit is submerged: an Ogre or a Superheavy in the water, or Marines there on foot."""
    diving = state.type_of(unit).mobility == "marine" and not unit.riding
    return ground.submerged(state, unit) or (diving and ground.in_water(state, unit))


@hits_under_water.replace(OPTION)
def _hits_under_water(state: State, shot: Shot) -> bool:
    unit = state.units[shot.unit]
    kind = state.type_of(unit)
    return kind.howitzer or (kind.mobility == "marine" and _below(state, state.units[unit.riding or unit.id]))


@cannot_hit.modify(OPTION)
def _cannot_hit(
    rule: Callable[..., Illegal | None], play: Play, shot: Shot, target: Defender | Ground
) -> Illegal | None:
    state = play.state
    if isinstance(target, Defender) and _below(state, target.unit) and not hits_under_water(state, shot):
        if state.type_of(play.unit(shot.unit)).mobility == "marine" and play.unsure(shot.unit, "place"):
            return None
        reach = "only howitzers and submerged Marines reach"
        return Illegal(OPTION, f"{target.unit.id} is under water, where {reach}.")
    return rule(play, shot, target)


@force_of.modify(OPTION)
def _full_strength(
    rule: Callable[..., AttackStrength], state: State, shots: Iterable[Shot], target: Unit | None
) -> AttackStrength:
    """Keep fire at a submerged unit at full strength, where the rulebook halves it (7.144)."""
    return rule(state, shots, None if target and ground.submerged(state, target) else target)


@die_modifier.modify(OPTION)
def _through_water(rule: Callable[..., int], state: State, force: AttackStrength, target: Defender) -> int:
    shelled = any(state.type_of(state.units[shot.unit]).howitzer for shot in force.shots)
    return rule(state, force, target) - HOWITZER_PENALTY * (shelled and _below(state, target.unit))


@attack.modify(OPTION)
def _no_spillover(rule: Callable[..., None], play: Play, force: AttackStrength, target: Defender) -> None:
    if force.shots or force.kind in ("blast", "crash") or not _below(play.state, target.unit):
        rule(play, force, target)


@weapons_of.modify(OPTION)
def _weapons_of(rule: Callable[[State, Unit], list[Shot]], state: State, unit: Unit) -> list[Shot]:
    return [] if ground.submerged(state, unit) else rule(state, unit)


@can_hit.modify(OPTION)
def _can_hit(
    rule: Callable[..., bool], state: State, shot: Shot, target: Defender, ap_spent: Counter[str]
) -> bool:
    reaches = not _below(state, target.unit) or hits_under_water(state, shot)
    return reaches and rule(state, shot, target, ap_spent)


@overrun_strength.modify(OPTION)
def _power(rule: Callable[[State, Shot, Unit], float], state: State, shot: Shot, target: Unit) -> float:
    """Undo the rulebook's halving of overrun fire at a submerged unit (7.144)."""
    return rule(state, shot, target) * (2 if ground.submerged(state, target) else 1)


@within_ram.modify(OPTION)
def _within_ram(rule: Callable[[State, Unit, Unit], bool], state: State, ogre: Unit, target: Unit) -> bool:
    return not ground.submerged(state, ogre) and rule(state, ogre, target)


@plan_step.modify(OPTION)
def _no_ramming(
    rule: Callable[[Play, Unit, OrderedStep], Moved], play: Play, unit: Unit, ordered_step: OrderedStep
) -> Moved:
    state, advance = play.state, rule(play, unit, ordered_step)
    crawls = state.type_of(unit).mobility == "ogre"
    rams = ordered_step.how == "ram" or (
        crawls and ordered_step.how == "enter" and not play.scenario.uses_overruns
    )
    enemies = [
        enemy for enemy in seen_at(play, ordered_step.hex) if rams and not play.in_doubt(enemy.id, "health")
    ]
    wet = advance.under or (
        state.terrain_at(ordered_step.hex) == "water" and not ground.river_bridge(state, ordered_step.hex)
    )
    if enemies and ((crawls and wet) or all(_below(state, enemy) for enemy in enemies)):
        raise Illegal(
            OPTION, f"Nothing rams or is rammed under water. Keep {unit.id} out of {ordered_step.hex}."
        )
    return advance


def _moved_key(unit_id: str) -> str:
    return f"{unit_id} reached a shore in turn"


@enter.modify(OPTION)
def _reach_shore(rule: Callable[[Play, Moved], None], play: Play, advance: Moved) -> None:
    """Record that a GEV has moved onto or next to water in this turn's first movement phase."""
    state = play.state
    if state.phase == "movement" and state.type_of(play.unit(advance.unit)).mobility == "gev":
        around = (advance.hex, *state.board.neighbours(advance.hex))
        if any(state.terrain_at(hex) == "water" for hex in around):
            play.emit(MarkerSet(_moved_key(advance.unit), state.turn))
    rule(play, advance)


@step_terrain.modify(OPTION)
def _wait_at_shore(
    rule: Callable[..., StepTerrain],
    state: State,
    unit: Unit,
    origin: Hex | None,
    hex: Hex,
    dive: bool = False,
) -> StepTerrain:
    """Let a GEV cross a shore only as its first step of the turn."""
    step = rule(state, unit, origin, hex, dive)
    if step.delay != "shore" or not (
        unit.activity.spent or state.markers.get(_moved_key(unit.id)) == state.turn
    ):
        return step
    wait = (
        f"{unit.id} has moved this turn, and must wait in {origin} for the next to cross the shore into {hex}"
    )
    return StepTerrain(rule=OPTION, barred=wait)


@leaves_hulk.modify(OPTION)
def _sinks(rule: Callable[[Play, Unit], bool], play: Play, unit: Unit) -> bool:
    afloat = play.state.type_of(unit).mobility == "gev" and ground.in_water(play.state, unit)
    return not afloat and rule(play, unit)
