"""The fire phase: a line's weapons attack the first of its targets that they can (7.06 to 7.09, 7.132)."""

from contextlib import suppress
from functools import partial

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.game.events import Fired, Shot
from pbem.orders.model import Fire, Target, UnitTarget
from pbem.rules.combat.announced_odds import Foreseen, check_announced, may_drop_out, may_weaken
from pbem.rules.combat.ap_fire import strafe
from pbem.rules.combat.attack import AttackStrength, attack, spend_missiles
from pbem.rules.combat.buildings import shell
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground, attack_ground, attack_ground_under, ground_fault
from pbem.rules.combat.firers import force_of, gather, strength_of, weapon_named
from pbem.rules.combat.forecasts import forecast
from pbem.rules.combat.lasers import intercept_ogre_missiles
from pbem.rules.combat.spillover import bystanders, spill
from pbem.rules.combat.targets import adjusted_target, cannot_hit, find_target, open_group
from pbem.rules.engine.hiding import is_unknown, reveal, reveal_enemies, seen_at
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import on_map, unit_named
from pbem.rules.engine.play import Futile, Gone, Illegal, Play


class _Aim(Struct, frozen=True):
    """One of a fire line's targets, and which of the line's shots can attack it."""

    target: Defender | Ground | None  # None if it could not be found
    shots: tuple[Shot, ...]  # the shots that can attack it
    faults: list[Illegal]  # why the other shots cannot


def fire(play: Play, order: Fire) -> None:
    """Carry out a `fire` line."""
    if order.nth > 1 and not _has_a_target(play, order):
        return  # the attacks before it in an `each` have left nothing to fire at
    fire_shots(play, order, gather(play, order, partial(_reaches, play, order)))


def _has_a_target(play: Play, order: Fire) -> bool:
    return any(_aim(play, [], target).target for target in order.targets)


@hook
def fire_shots(play: Play, order: Fire, shots: list[Shot]) -> None:
    """Choose one of the line's targets for these shots, and attack it."""
    if play.checking:
        _foresee(play, order, shots)
        return
    while shots:
        aims = [_aim(play, shots, target) for target in order.targets]
        # A target that every weapon can reach comes before one that only some can.
        aim = min(aims, key=lambda aim: (not aim.shots, bool(aim.faults))) if aims[1:] else aims[0]
        if not aim.shots:
            raise _all_failed(aims)
        for other in aims[: aims.index(aim)]:
            if _futile(other):
                play.fail(other.faults[0], order)
        for fault in aim.faults:
            play.fail(fault, order)
        shots = _shoot(play, aim)


def _reaches(play: Play, order: Fire, shot: Shot) -> bool:
    """Return whether the shot can hit the first of the line's targets that is still there."""
    for typed in order.targets:
        with suppress(Illegal):
            return not cannot_hit(play, shot, find_target(play, typed))
    return False


def faults_of_attack(play: Play, shots: list[Shot], target: Target) -> list[Illegal]:
    """Return the reasons why these shots cannot attack the target, or could not hurt it."""
    return _aim(play, shots, target).faults


def target_met(play: Play, shots: list[Shot], target: Target) -> Defender | Ground:
    """Return the target as it defends against these shots. Raise Illegal unless all of them can attack it."""
    aim = _aim(play, shots, target)
    if aim.faults:
        raise aim.faults[0]
    assert aim.target
    return aim.target


def check_names(play: Play, order: Fire) -> None:
    """Check only that a fire line's units, weapons and targets exist. This is for a line to be skipped."""
    for firer in order.firers:
        weapon_named(play, unit_named(play, firer.unit, own=True), firer.weapon)
    for target in order.targets:
        with suppress(Gone):
            find_target(play, target)


def _foresee(play: Play, order: Fire, shots: list[Shot]) -> None:
    """Forecast the attack on every target that the line might turn out to take."""
    aims = [_aim(play, shots, target) for target in order.targets]
    if aims[0].faults and all(aim.faults for aim in aims):
        raise _all_failed(aims)
    foreseen: Foreseen = {}
    announces = any(target.odds for target in order.targets)
    may_be_worse = announces and may_drop_out(play, shots)
    for index, aim in enumerate(aims):
        target = aim.target
        if _futile(aim) and not play.wavering and not _may_be_gone(play, target):
            raise aim.faults[0]
        if target is None or aim.faults:
            play.note(aim.faults[0].message + " The next target is taken." * (not index))
            continue
        if isinstance(target, Ground):
            play.unsure(target.place, "health")
        elif not is_unknown(play, target.unit):  # a shot at a face-down counter is always spent
            for counter in target.counters:
                play.unsure(counter, "health")
        told = len(play.forecasts)
        for volley in _volleys(aim) if play.foretells or announces else ():
            forecast(play, order, volley, target, fallback=index > 0)
        if announces and play.forecasts[told:]:
            foreseen[index] = play.forecasts[told], may_weaken(play, target)
        doubtful = play.wavering
        if not _shoot(play, aim) and not play.wavering:
            break
        if doubtful:  # each fallback is foreseen from the same position
            play.settle()
            play.waver()
    if foreseen:
        check_announced(order, foreseen, may_be_worse)


def _aim(play: Play, shots: list[Shot], typed: Target) -> _Aim:
    """Look up one target, and sort out which of these shots can attack it."""
    try:
        target = find_target(play, typed)
    except Illegal as fault:
        if play.checking and not isinstance(fault, Gone):
            raise
        return _Aim(None, (), [fault])
    able, faults = _sorted_out(play, shots, target)
    if faults and isinstance(target, Defender) and (group := open_group(play, shots, target)):
        target = group
        able, faults = _sorted_out(play, shots, target)
    target = adjusted_target(play, able, target) if able else target
    weak = able and (
        ground_fault(play, able, target) if isinstance(target, Ground) else _too_weak(play, able, target)
    )
    return _Aim(target, (), [*faults, weak]) if weak else _Aim(target, able, faults)


def _sorted_out(
    play: Play, shots: list[Shot], target: Defender | Ground
) -> tuple[tuple[Shot, ...], list[Illegal]]:
    """Return the shots that can hit the target, and why each of the others cannot."""
    able, faults = [], []
    for shot in shots:
        if fault := cannot_hit(play, shot, target):
            faults.append(fault)
        else:
            able.append(shot)
    return tuple(able), faults


def _too_weak(play: Play, shots: tuple[Shot, ...], target: Defender) -> Illegal | None:
    """Return the error if these shots are sure to be at worse than 1-2 against the target; otherwise None."""
    force = force_of(play.state, shots, target.unit)
    if force.can_hurt(target):
        return None
    hex = on_map(target.unit)
    if any(is_unknown(play, unit) for unit in seen_at(play, hex)):
        return None  # the odds are not known until the shot has turned the hex face up
    infantry = any(member.squads for member in target.members)
    stack = [unit.id for unit in play.state.at(hex) if infantry and unit.side == target.unit.side]
    if any(play.unsure(name, "health") for name in (hex, *stack)):
        return None  # it may have lost its cover or a squad by then
    odds = f"{force.against(target):g} against {target.name}'s {target.defense:g} is worse than 1-2"
    advice = f"{target.why} Combine more fire, or pick another target.".lstrip()
    return Futile("7.10", f"{odds}, and has no effect. {advice}")


def _futile(aim: _Aim) -> bool:
    return bool(aim.faults) and isinstance(aim.faults[0], Futile)


def _may_be_gone(play: Play, target: Defender | Ground | None) -> bool:
    return isinstance(target, Defender) and play.in_doubt(target.unit.id, "health")


def _all_failed(aims: list[_Aim]) -> Illegal:
    """Return one error that gives the reason why each of the line's targets cannot be attacked."""
    faults = [aim.faults[0] for aim in aims]
    if len(faults) == 1:
        return faults[0]
    return Illegal(faults[0].rule, " ".join(dict.fromkeys(fault.message for fault in faults)))


def _volleys(aim: _Aim) -> list[tuple[Shot, ...]]:
    """Divide the shots into separate attacks.

    Fire combines into one attack (7.06), except on treads, where each weapon or infantry counter rolls alone
    (7.132).
    """
    if not isinstance(aim.target, Defender) or aim.target.part != "treads":
        return [aim.shots]
    if len(aim.shots) == 1 and aim.shots[0].count == 1:
        return [aim.shots]
    return [
        (Shot(shot.unit, shot.weapon, count),)
        for shot in aim.shots
        for count in ([shot.count] if shot.weapon == "squad" else [1] * shot.count)
    ]


def _shoot(play: Play, aim: _Aim) -> list[Shot]:
    """Make the attack, and return the shots that were not needed because the treads ran out."""
    target = aim.target
    assert target
    if play.scenario.has_secrets:
        reveal(play, [play.unit(shot.unit) for shot in aim.shots])
    if isinstance(target, Ground):
        if shots := intercept_ogre_missiles(play, aim.shots, target.hexes[0]):
            attack_ground(play, shots, target)
        return []
    hex = on_map(target.unit)
    reveal_enemies(play, hex, play.side)
    if is_unknown(play, target.unit):
        return _shoot_unknown(play, aim.shots, target)
    volleys, spent = _volleys(aim), 0
    for index, volley in enumerate(volleys):
        if index:
            spent += strength_of(play.state, volleys[index - 1][0])
            if target.unit.treads <= spent:
                play.waver()
            if not play.unit(target.unit.id).treads:
                return _merged([shot for (shot,) in volleys[index:]])
        _deliver(play, volley, target, hex)
    return []


def _shoot_unknown(play: Play, shots: tuple[Shot, ...], target: Defender) -> list[Shot]:
    """Fire at a counter that was face down until this attack revealed it.

    Shots that turn out unable to hurt it are spent all the same (13.05, 13.06).
    """
    unit, aim = unit_named(play, target.unit.id), _Aim(None, (), [])
    if not play.checking:
        aims = (_aim(play, list(shots), UnitTarget(unit.id, part)) for part in (target.part, "treads"))
        aim = max(aims, key=lambda aim: bool(aim.shots))
    if wasted := tuple(shot for shot in shots if shot not in aim.shots):
        _waste(play, wasted, target, "13.06" if unit.fate else "13.05")
    return _shoot(play, aim) if aim.shots else []


def _waste(play: Play, shots: tuple[Shot, ...], target: Defender, rule: str) -> None:
    """Spend these shots with no effect, for the reason that `rule` gives."""
    play.emit(Fired(shots, on_map(target.unit), rule))
    spend_missiles(play, shots, target.unit.side)


def _deliver(play: Play, shots: tuple[Shot, ...], target: Defender, hex: Hex) -> None:
    """Make one attack with those of the shots that enemy lasers do not shoot down (12.05)."""
    if not (shots := intercept_ogre_missiles(play, shots, hex)):
        return
    force = force_of(play.state, shots, target.unit)
    if not force.can_hurt(target):  # 12.05: too little got through
        _waste(play, shots, target, "7.10")
        return
    land(play, force, target)


@hook
def land(play: Play, force: AttackStrength, target: Defender) -> None:
    """Resolve one attack of the fire phase: on its target, the other units in the hex, and the ground."""
    others = bystanders(play, on_map(target.unit), force.shots, target)
    if target.unit.sp:
        shell(play, force.shots, target.unit)
    elif force.ap:
        strafe(play, force, target)
    else:
        attack(play, force, target)
    spill(play, force, others)
    attack_ground_under(play, force, target.unit)


def _merged(shots: list[Shot]) -> list[Shot]:
    counts: dict[tuple[str, str], int] = {}
    for shot in shots:
        counts[shot.unit, shot.weapon] = counts.get((shot.unit, shot.weapon), 0) + shot.count
    return [Shot(unit, weapon, count) for (unit, weapon), count in counts.items()]
