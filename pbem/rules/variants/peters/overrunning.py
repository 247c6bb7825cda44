"""A charging vehicle runs down infantry in the open. Any other meeting follows the rulebook."""

from collections import Counter
from collections.abc import Callable

from pbem.game.events import Moved, OptionApplied, Shot
from pbem.game.figures import armament, printed_strength
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.attack import AttackStrength, attack
from pbem.rules.combat.defense import Defender, defender, squad_defender
from pbem.rules.combat.firers import strength_of
from pbem.rules.combat.infantry import groups
from pbem.rules.engine.hiding import is_unknown
from pbem.rules.engine.play import Play
from pbem.rules.movement.move import meet_enemy
from pbem.rules.movement.overrun_fire import rank
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.steps import close_in
from pbem.rules.variants.peters.charging import OVERRUN, charging, roll_contest
from pbem.rules.variants.peters.size import size_of
from pbem.text import listed


@meet_enemy.modify(OVERRUN)
def _meet(
    rule: Callable[..., None], play: Play, unit: Unit, ordered_step: OrderedStep, advance: Moved
) -> None:
    state, enemies = play.state, play.state.enemies_at(ordered_step.hex, unit.side)
    in_the_open = state.terrain_at(ordered_step.hex) == "clear" and not any(
        one.sp for one in state.at(ordered_step.hex)
    )
    infantry = all((enemy.squads and not enemy.riding) or is_unknown(play, enemy) for enemy in enemies)
    if not (charging(state, unit) and enemies and infantry and in_the_open) or ordered_step.how == "through":
        rule(play, unit, ordered_step, advance)
        return
    close_in(play, advance)
    if play.checking:
        play.note(f"{unit.id} runs down {listed(enemy.id for enemy in enemies)} in {ordered_step.hex}.")
        for one in (unit, *state.riders(unit), *enemies):
            play.doubt(one.id, "health")
        if not (play.scenario.uses_overruns or state.type_of(unit).kind == "ogre"):
            play.doubt(unit.id, "place")  # it cannot stop among survivors
        return
    for side in dict.fromkeys(enemy.side for enemy in enemies):
        for squads in groups(state, [enemy for enemy in enemies if enemy.side == side]):
            if not any(play.unit(id).fate for id in (unit.id, *squads)):
                _run_down(play, play.unit(unit.id), squads)


def _run_down(play: Play, unit: Unit, squads: tuple[str, ...]) -> None:
    """Roll the contest between a charging vehicle and one group of squads, and make the winner's attack."""
    state, first = play.state, play.unit(squads[0])
    rifles = tuple(Shot(id, "squad", count) for id, count in Counter(squads).items())
    theirs = AttackStrength(rifles, sum(strength_of(state, shot) for shot in rifles), kind="overrun")
    ours, names = _charge_force(state, unit), listed(shot.unit for shot in rifles)
    play.emit(OptionApplied(OVERRUN, f"{unit.id} charges {names} in {unit.hex}.", hex=unit.hex))
    if not (lead := roll_contest(play, OVERRUN, 2, (unit.id, int(ours.hard)), (names, int(theirs.hard)))):
        return
    if lead > 0:
        force, target = ours, squad_defender(state, first, squads)
    else:
        force, target = theirs, defender(state, unit, _part(state, unit, first.side))
    if not _can_hurt(force, target):
        play.emit(OptionApplied(OVERRUN, f"The attack on {target.name} is worse than 1-2, and does nothing."))
    attack(play, force, target)


def _can_hurt(force: AttackStrength, target: Defender) -> bool:
    return any(map(force.odds_against, target.members))


def _charge_force(state: State, unit: Unit) -> AttackStrength:
    if state.type_of(unit).kind == "ogre":
        return AttackStrength((), size_of(state, unit), kind="overrun", by=unit.side)
    guns = (Shot(unit.id, "gun", armament(state, unit).get("gun", 0)),)
    return AttackStrength(guns, printed_strength(state, unit), kind="overrun")


def _part(state: State, unit: Unit, side: str) -> str | None:
    """Return the part of an Ogre that the infantry attacks, or None if the unit is not an Ogre.

    The part is the treads, unless the standing order for overrun targets names another.
    """
    if state.type_of(unit).kind != "ogre":
        return None
    parts = ["treads", *(part for part in state.scenario.tables.weapons if unit.weapons.get(part))]
    return min(parts, key=lambda part: rank(state, unit, part, state.standing.get((side, "targets"), ())))
