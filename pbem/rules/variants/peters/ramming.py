"""Ramming as a contest of size, and the options for Ogres, skimmers and crushing."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from msgspec.structs import replace

from pbem.game.events import DamageRolled, Halted, Moved, Rammed, Withdrew
from pbem.game.ground import submerged
from pbem.game.state import State
from pbem.game.trains import is_cargo
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.engine.hiding import is_unknown
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement import overrun_rounds, ramming
from pbem.rules.movement.move import meet_enemy
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.steps import HALTS, close_in
from pbem.rules.variants.peters.charging import RAMMING, begin_charge, roll_contest
from pbem.rules.variants.peters.hulks import leaves_hulk
from pbem.rules.variants.peters.size import is_vehicle, size_of

OGRES, SKIMMERS, CRUSHING = "peters-ogre-ramming", "peters-skimmers", "peters-crushing"
CLEAN_WIN = 3  # the margin that leaves the winner unharmed
_CRUSHES = {7: 3, 8: 3, 9: 5}  # by the rammer's size, the largest size of target that leaves no hulk

HALTS[RAMMING] = "has rammed, which ends its move"


def _is_ogre(state: State, unit: Unit) -> bool:
    return state.type_of(unit).kind == "ogre"


def ignores_contest(state: State, unit: Unit) -> bool:
    """Whether the unit is an Ogre that no ramming contest can harm, under `peters-ogre-ramming`."""
    return OGRES in state.scenario.options and _is_ogre(state, unit)


def _target(play: Play, unit: Unit, ordered_step: OrderedStep) -> Unit | None:
    """Return the unit that this step rams, if any. In a game without overruns, an Ogre rams by entering."""
    state, overruns = play.state, play.scenario.uses_overruns
    enemies = state.enemies_at(ordered_step.hex, unit.side)
    by_entering = ordered_step.how == "enter" and _is_ogre(state, unit) and not overruns
    if not enemies or not (ordered_step.how == "ram" or by_entering):
        return None
    large = [enemy for enemy in enemies if overruns and state.type_of(enemy).kind in ("train", "building")]
    choice = ramming.within_reach(
        state, unit, ordered_step, enemies if ordered_step.target else large or enemies
    )
    return ramming.ram_target(play, ordered_step, choice)


@meet_enemy.modify(RAMMING)
def _meet(
    rule: Callable[..., None], play: Play, unit: Unit, ordered_step: OrderedStep, advance: Moved
) -> None:
    state, target = play.state, _target(play, unit, ordered_step)
    if not target or not (is_vehicle(state, target) or is_unknown(play, target)) or is_cargo(state, target):
        rule(play, unit, ordered_step, advance)
        return
    kind = state.type_of(unit)
    if kind.kind not in ("armor", "ogre"):
        raise Illegal(RAMMING, f"Only Ogres and armor units can ram, and {unit.id} is neither.")
    if submerged(state, target) and kind.mobility != "ogre":
        raise Illegal("8.07", f"{target.id} is under water, where {unit.id} cannot ram it.")
    if not play.unsure(target.id, "health") and ramming.parted_by_water(state, unit, target, ordered_step):
        raise ramming.no_ram_in_water(state, unit, target, ordered_step)
    begin_charge(play, unit, RAMMING)
    moves_on = ignores_contest(state, unit)
    close_in(play, replace(advance, cost=advance.cost + moves_on))
    if is_unknown(play, target):
        play.doubt(unit.id, "health", "place")
    elif not (play.unit(unit.id).fate or play.unit(target.id).fate):  # a mine may have come first
        collide(play, play.unit(unit.id), target)
        _meet_the_rest(play, play.unit(unit.id), target, ordered_step)
    if not (moves_on or play.unit(unit.id).fate):
        play.emit(Halted(unit.id, RAMMING))


def _meet_the_rest(play: Play, unit: Unit, target: Unit, ordered_step: OrderedStep) -> None:
    """After a ram, deal with the other enemies in the hex as the rulebook says (6.06, 8.01)."""
    state = play.state
    if play.scenario.uses_overruns:
        others = (
            one for one in play.start.enemies_at(ordered_step.hex, unit.side) if one.riding != target.id
        )
        if not unit.fate and any(one.id != target.id and not play.unit(one.id).fate for one in others):
            overrun_rounds.fight(play, ordered_step.hex)
    elif _is_ogre(state, unit):
        ramming.reduce_infantry(play, unit, ordered_step)
    elif play.checking:
        play.doubt(unit.id, "place")
    elif not unit.fate and state.enemies_at(ordered_step.hex, unit.side):  # 5.03
        play.emit(Withdrew(unit.id, ordered_step.hex, next(reversed(unit.activity.trail), None)))


@hook
def collide(play: Play, unit: Unit, target: Unit) -> None:
    """Resolve a ram on a vehicle: the contest of size, and any treads that an Ogre loses."""
    state = play.state
    ours, theirs = size_of(state, unit), size_of(state, target)
    play.emit(Rammed(unit.id, target.id, on_map(target)))
    if not (ignores_contest(state, unit) and ignores_contest(state, target)):
        play.note(f"{unit.id} rams {target.id}: each rolls a die and adds its size, {ours} against {theirs}.")
        lead = roll_contest(play, RAMMING, 1, (unit.id, ours), (target.id, theirs))
        apply_contest_result(play, target, None if lead is None else -lead, unit.side)
        apply_contest_result(play, unit, lead, target.side)
    if ignores_contest(state, target):
        _knock_treads(play, unit, target)
    if ignores_contest(state, unit):
        damage.lose_treads(play, unit.id, 5 if theirs >= ours else 2, by=target.side)


def apply_contest_result(play: Play, unit: Unit, lead: int | None, by: str) -> None:
    """Destroy or disable a unit, as the result of its ramming contest requires.

    `lead` is the unit's margin: negative if it lost, and None in a check.
    """
    if ignores_contest(play.state, unit) or play.unit(unit.id).fate:
        return
    if lead is None:
        play.doubt(unit.id, "health")
    elif lead < 0:
        damage.destroy(play, unit.id, by)
    elif lead < CLEAN_WIN and not _is_ogre(play.state, unit):  # 7.131
        damage.disable(play, unit.id, by)


def _knock_treads(play: Play, unit: Unit, ogre: Unit) -> None:
    """Take from a rammed Ogre the treads that the rammer's type destroys (6.05, 6.071)."""
    kind = play.state.type_of(unit)
    if not kind.ram_dice:
        damage.lose_treads(play, ogre.id, kind.ram_treads, by=unit.side)
    elif roll := play.roll(kind.ram_dice):
        play.emit(DamageRolled(ogre.id, "6.05" if kind.kind == "ogre" else "6.071", roll))
        damage.lose_treads(play, ogre.id, roll.total, by=unit.side)
    else:
        play.doubt(ogre.id, "health")


@ramming.cannot_ram.modify(RAMMING)
def _cannot_ram(rule: Callable[..., Illegal | None], play: Play, unit: Unit, target: Unit) -> Illegal | None:
    """Refuse any ram by armor under section 6. A ram on a vehicle is a contest, and never reaches here."""
    state = play.state
    if state.type_of(unit).kind != "armor":
        return rule(play, unit, target)
    return Illegal(RAMMING, f"Only a vehicle can be rammed, and {target.id} is none. Fire at it instead.")


@overrun_rounds.within_ram.modify(RAMMING)
def _no_ram_in_overrun(rule: Callable[..., bool], state: State, ogre: Unit, target: Unit) -> bool:
    return not is_vehicle(state, target) and rule(state, ogre, target)


def _eludes(state: State, target: Unit, unit: Unit) -> bool:
    """Whether the target is a GEV of any type and the rammer is not, which rules out the ram."""
    return state.type_of(target).mobility == "gev" and state.type_of(unit).mobility != "gev"


@meet_enemy.modify(SKIMMERS)
def _meet_skimmer(
    rule: Callable[..., None], play: Play, unit: Unit, ordered_step: OrderedStep, advance: Moved
) -> None:
    state, target = play.state, _target(play, unit, ordered_step)
    if target and _eludes(state, target, unit) and not play.unsure(target.id, "health"):
        enemies = state.enemies_at(ordered_step.hex, unit.side)
        others = [enemy for enemy in enemies if not (enemy.riding or _eludes(state, enemy, unit))]
        if ordered_step.target or not others:
            advice = "Go round it, or fire at it."
            raise Illegal(SKIMMERS, f"{target.id} is a GEV, which only another GEV can ram. {advice}")
        ordered_step = replace(ordered_step, target=ramming.ram_target(play, ordered_step, others).id)
    rule(play, unit, ordered_step, advance)


@overrun_rounds.within_ram.modify(SKIMMERS)
def _skims_in_overrun(rule: Callable[..., bool], state: State, ogre: Unit, target: Unit) -> bool:
    return not _eludes(state, target, ogre) and rule(state, ogre, target)


def _crushing(play: Play, unit: Unit, target: Unit) -> AbstractContextManager[None]:
    """Return a context in which the target leaves no hulk, if the rammer is large enough to crush it."""
    crushes = size_of(play.state, target) <= _CRUSHES.get(size_of(play.state, unit), 0)
    return play.during(f"crushing {target.id}") if crushes else nullcontext()


def _crush(rule: Callable[[Play, Unit, Unit], None], play: Play, unit: Unit, target: Unit) -> None:
    with _crushing(play, unit, target):
        rule(play, unit, target)


collide.modify(CRUSHING)(_crush)


@overrun_rounds.ram_in_overrun.modify(CRUSHING)
def _crush_in_overrun(rule: Callable[[Play, Unit, Unit], None], play: Play, ogre: Unit, target: Unit) -> None:
    _crush(rule, play, ogre, target)


@ramming.ogre_rams.modify(CRUSHING)
def _crush_post(
    rule: Callable[..., None], play: Play, ogre: Unit, target: Unit, ordered_step: OrderedStep
) -> None:
    """Apply crushing to a fixed command post, which is still rammed under 6.03."""
    with _crushing(play, ogre, target):
        rule(play, ogre, target, ordered_step)


@leaves_hulk.modify(CRUSHING)
def _leaves_hulk(rule: Callable[[Play, Unit], bool], play: Play, unit: Unit) -> bool:
    return f"crushing {unit.id}" not in play.under_way and rule(play, unit)
