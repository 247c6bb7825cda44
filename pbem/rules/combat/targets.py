"""What a fire order aims at, and which weapons can hit it (7.02, 7.051, 7.07, 7.13)."""

from collections.abc import Container
from functools import partial

from pbem.game.events import Shot
from pbem.game.figures import weapon_of
from pbem.game.ground import submerged
from pbem.game.trains import all_halves, halves, is_cargo, train_id
from pbem.game.units import Unit
from pbem.orders.model import GroundTarget, HexTarget, Target, UnitTarget
from pbem.rules.combat.ap_fire import is_strafed
from pbem.rules.combat.defense import Defender, defender, squad_defender
from pbem.rules.combat.demolition import Ground, find_ground
from pbem.rules.combat.firers import hits_under_water
from pbem.rules.combat.infantry import group_of, groups_of
from pbem.rules.combat.lasers import line_fault
from pbem.rules.engine.hiding import is_unknown, seen_at
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import by_id, hex_named, old_rear, on_map, types_named, unit_named
from pbem.rules.engine.play import Ambiguous, Futile, Gone, Illegal, Play
from pbem.text import capital, counted, listed, with_article


@hook
def find_target(play: Play, target: Target) -> Defender | Ground:
    """Return the defender or the ground that a fire order's target names. Raise Gone if it is not there."""
    if isinstance(target, GroundTarget):
        return find_ground(play, target)
    unit = _named(play, target) if isinstance(target, UnitTarget) else _in_hex(play, target)
    unit, part = _part(play, unit, target)
    if unit.fate:
        raise Gone(
            "7.08", f"{unit.id} {'has left the map' if unit.fate == 'escaped' else 'is already destroyed'}."
        )
    if unit.hex is None:
        raise Gone("7.02", f"{unit.id} is not on the map yet.")
    if unit.riding and is_cargo(play.state, unit):
        raise Gone("9.07", f"{unit.id} is aboard the train. Fire at the train.")
    if target.until_disabled and unit.disabled:
        raise Gone("7.11", f"{unit.id} is disabled already.")
    if is_unknown(play, unit):
        return Defender(unit, 0, part, soft=True)
    if part and not (unit.treads if part == "treads" else unit.weapons[part]):
        raise Gone("7.13", f"{unit.id} has no {part} left.")
    return defender(play.state, unit, part)


def _named(play: Play, target: UnitTarget) -> Unit:
    codes = target.hex and not by_id(play, target.unit) and types_named(play.state, target.unit)
    if target.hex and codes:
        return _in_hex(play, HexTarget(target.hex), codes)
    unit = unit_named(play, target.unit, False)
    if target.hex and unit.hex not in (None, hex_named(play.state, target.hex)):
        raise Ambiguous("7.07", f"{unit.id} is in {unit.hex}, not {target.hex}. Name the unit or the hex.")
    if play.scenario.allied(play.side, unit.side):
        raise Illegal("7.07", f"{unit.id} is on your own side. Name an enemy unit.")
    return unit


def _in_hex(play: Play, target: HexTarget, types: Container[str] | None = None) -> Unit:
    """Return the enemy, of any type or of these, that fire at a hex means. Raise Ambiguous for several."""
    state, hex = play.state, hex_named(play.state, target.hex)
    enemies = [unit for unit in seen_at(play, hex) if not unit.riding]
    enemies = [unit for unit in enemies if types is None or unit.type in types]
    if target.part:
        enemies = [unit for unit in enemies if state.type_of(unit).kind in ("ogre", "train")] or enemies
    if not enemies:
        raise Gone("7.07", f"There is no {'such ' * bool(types)}enemy in {hex}.")
    first = enemies[0]
    one_group = first.squads and len(group_of(state, first)) == sum(unit.squads or 9 for unit in enemies)
    if len(enemies) > 1 and not one_group:
        ids = listed(unit.id for unit in enemies)
        raise Ambiguous("7.12", f"{hex} holds {ids}. Name the target, as in: at {first.id}")
    return first


def _part(play: Play, unit: Unit, target: UnitTarget | HexTarget) -> tuple[Unit, str | None]:
    """Return the unit and the Ogre part, if any, that a target means. For a train, the unit is one half."""
    state, kind, part = play.state, play.state.type_of(unit), target.part
    if kind.kind == "train":
        both = all_halves(state, unit)
        if part in ("front", "rear") and len(both) == 2:
            return both[part == "rear"], None
        if part == "rear" and isinstance(target, UnitTarget) and (rear := old_rear(state, unit)):
            return rear, None
        if part is None and isinstance(target, UnitTarget) and len(halves(play.start, unit)) == 2:
            name = train_id(unit)
            raise Ambiguous("9.03", f"Say which half you fire at: {name} front or {name} rear.")
        if part in (None, "front", "rear"):
            return unit, None
    blind = kind.kind == "unknown" or play.start.units.get(unit.id, unit).hidden  # face down when ordered
    if kind.kind != "ogre":
        if part and not blind:
            raise Illegal(
                "7.07",
                f"{unit.id} is {with_article(kind.name)}, which is attacked whole. Leave out `{part}`.",
            )
        return unit, part if kind.kind == "unknown" else None
    if part == "treads" or (part in kind.weapons and part != "internal"):
        return unit, part
    parts = [name for name in (*kind.weapons, "treads") if name != "internal"]
    if blind:
        return unit, "treads"
    if part is None:
        raise Ambiguous("7.13", f"Say which part of {unit.id} you fire at: {listed(parts, 'or')}.")
    stored = part == "missile" and "rack" in parts
    reason = "stores its missiles out of reach" if stored else f"has no {part}"
    raise Illegal(
        "3.042" if stored else "7.13",
        f"{capital(with_article(kind.name))} {reason}. Fire at {listed(parts, 'or')}.",
    )


@hook
def cannot_hit(play: Play, shot: Shot, target: Defender | Ground) -> Illegal | None:
    """Return the reason why this shot cannot be fired at this target, or None if it can."""
    state, unit = play.state, play.state.units[shot.unit]
    hexes = target.hexes if isinstance(target, Ground) else (on_map(target.unit),)
    if shot.weapon == "ap" and (fault := _ap_fault(play, unit, target)):
        return fault
    if isinstance(target, Defender) and submerged(state, target.unit) and not hits_under_water(state, shot):
        return Illegal(
            "7.144", f"{target.unit.id} is under water, where only howitzers and Ogre missiles reach."
        )
    if play.unsure(unit.id, "place"):
        return None
    origin, distance_of = on_map(unit), state.board.distance
    hex = min(sorted(hexes), key=partial(distance_of, origin)) if hexes[1:] else hexes[0]
    distance = distance_of(origin, hex)
    if distance > (reach := weapon_of(state, unit, shot.weapon).range):
        name = unit.id if shot.weapon in ("gun", "squad") else f"{unit.id}'s {shot.weapon}"
        what = target.name if isinstance(target, Ground) else f"{target.unit.id} in {hex}"
        gap = f"{capital(what)} is {counted(distance, 'hex', 'hexes')} from {unit.id} in {unit.hex}"
        return Illegal("7.02", f"{gap}, and {name} has a range of {reach}.")
    return line_fault(state, unit, hex) if state.type_of(unit).laser else None


@hook
def adjusted_target(play: Play, shots: tuple[Shot, ...], target: Defender | Ground) -> Defender | Ground:
    """Return the target as it defends against these shots together.

    Under the base rules it is unchanged, whoever fires at it (7.06).
    """
    return target


def open_group(play: Play, shots: list[Shot], target: Defender) -> Defender | None:
    """Return the target counter's largest group that these AP guns can still attack, or None (7.121)."""
    guns = [shot for shot in shots if shot.weapon == "ap"]
    for squads in groups_of(play.state, target.unit) if guns and target.squads else ():
        group = squad_defender(play.state, target.unit, squads)
        if not any(cannot_hit(play, shot, group) for shot in guns):
            return group
    return None


def _ap_fault(play: Play, unit: Unit, target: Defender | Ground) -> Illegal | None:
    if isinstance(target, Ground) or not any(member.soft for member in target.members):
        advice = "They hurt only infantry and targets of defense 0."
        return Futile("7.051", f"{unit.id}'s AP guns cannot hurt {target.name}. {advice}")
    if unit.activity.ap_targets and is_strafed(play.state, target, unit.activity.ap_targets):
        advice = "Put all the AP guns for one target in one line."
        return Illegal("7.051", f"{unit.id}'s AP guns may attack {target.name} only once a turn. {advice}")
    return None
