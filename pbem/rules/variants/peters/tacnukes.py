"""Tacnukes: attacks that cover an area, their template, in place of spillover (7.12), and leave craters."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import OptionApplied, Shot
from pbem.game.figures import weapon_of
from pbem.game.ground import submerged
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.attack import AttackStrength
from pbem.rules.combat.buildings import harm_to
from pbem.rules.combat.defense import Defender, defender
from pbem.rules.combat.demolition import Ground, attack_ground
from pbem.rules.combat.fire import land
from pbem.rules.combat.firers import strength_of
from pbem.rules.combat.spillover import attack_each, bystanders, others_in
from pbem.rules.engine.hiding import reveal_enemies
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Play
from pbem.rules.variants.peters import road_fire, roads  # noqa: F401 (templates must wrap its attacks)
from pbem.text import listed

OPTION = "peters-tacnukes"
COVER = ("forest", "swamp", "town", "rubble")


class Nuke(NamedTuple):
    """A tacnuke: the shots of one attack that have a template. `size` is the template's, from 1 to 3."""

    shots: tuple[Shot, ...]
    strength: int
    size: int
    side: str
    ranges: tuple[tuple[Hex, int], ...]  # where each weapon stood, and how far it reaches
    scattered: bool = False


def template_size(state: State, shot: Shot) -> int:
    """Return the size of a shot's template, from 1 to 3, by the strength of one weapon or squad.

    AP guns and lasers have no template, and give 0.
    """
    unit = state.units[shot.unit]
    if shot.weapon == "ap" or state.type_of(unit).laser:
        return 0
    strength = weapon_of(state, unit, shot.weapon).attack
    return 1 + (strength >= 4) + (strength >= 6)


def nuke_of(state: State, shots: Iterable[Shot]) -> Nuke | None:
    """Return the tacnuke that these shots make, or None if none of them has a template.

    Combined fire has the template of its largest weapon.
    """
    if not (shots := tuple(shot for shot in shots if template_size(state, shot))):
        return None
    units = [state.units[shot.unit] for shot in shots]
    return Nuke(
        shots,
        sum(strength_of(state, shot) for shot in shots),
        max(template_size(state, shot) for shot in shots),
        units[0].side,
        tuple((on_map(u), weapon_of(state, u, s.weapon).range) for u, s in zip(units, shots, strict=True)),
    )


def covered(state: State, nuke: Nuke, centre: Hex) -> list[Hex]:
    """Return the hexes under the template, the centre first."""
    return [centre, *(sorted(state.board.neighbours(centre)) if nuke.size == 3 else ())]


@bystanders.replace(OPTION)
def _no_spillover(play: Play, hex: Hex, shots: tuple[Shot, ...], target: Defender | None) -> list[Defender]:
    return []


@land.modify(OPTION)
def _land(rule: Callable[..., None], play: Play, force: AttackStrength, target: Defender) -> None:
    if nuke := nuke_of(play.state, force.shots):
        burst(play, nuke, on_map(target.unit), target, lambda: rule(play, force, target))
    else:
        rule(play, force, target)


@attack_ground.modify(OPTION)
def _attack_ground(rule: Callable[..., None], play: Play, shots: tuple[Shot, ...], target: Ground) -> None:
    """Give fire at the ground its template.

    Fire at a bridge, or from within the hex, is demolition and has none (13.013, 13.02).
    """
    distant = all(play.unit(shot.unit).hex not in target.hexes for shot in shots)
    if distant and target.feature != "bridge" and (nuke := nuke_of(play.state, shots)):
        burst(play, nuke, target.hexes[0], target, lambda: rule(play, shots, target))
    else:
        rule(play, shots, target)


@hook
def burst(
    play: Play, nuke: Nuke, centre: Hex, target: Defender | Ground | None, strike: Callable[[], None]
) -> None:
    """Attack everything under a tacnuke's template.

    `strike` makes the attack on the target. Then come the target's building, the rest of its hex, the hexes
    around, and the roads.
    """
    state, hexes = play.state, covered(play.state, nuke, centre)
    aim = _unit_aimed_at(state, target)
    for hex in hexes:
        reveal_enemies(play, hex, nuke.side)
    inner = exposed(state, nuke, centre, aim) if nuke.size > 1 else []
    outer = [
        replace(other, defense=other.defense or int(state.terrain_at(hex) in COVER))
        for hex in hexes[nuke.size > 1 :]
        for other in others_in(state, hex, nuke.shots, aim)
    ]
    with play.during(OPTION):
        strike()
        if aim and aim.squads and (building := next((unit for unit in state.at(centre) if unit.sp), None)):
            hit_building(play, nuke, building)
        _hit(play, full_strength_force(nuke), inner, "hits {} at full strength")
        _hit(
            play,
            AttackStrength((), max(1, nuke.strength // 2), kind="spillover", by=nuke.side),
            outer,
            "spills onto {}",
        )
    # A road that was the target has already made its saving roll.
    for hex in hexes[isinstance(target, Ground) and target.feature == "road" :]:
        roads.shell_road(play, hex)


def _unit_aimed_at(state: State, target: Defender | Ground | None) -> Defender | None:
    """Return the unit that the attack is aimed at, if any.

    A disabled vehicle that its owner clears by fire is a `Ground` whose `feature` ends with the vehicle's id.
    """
    if not isinstance(target, Ground):
        return target
    unit = state.units.get(target.feature.split()[-1])
    return Defender(unit, target.defense) if unit else None


def full_strength_force(nuke: Nuke) -> AttackStrength:
    """Return the tacnuke's full-strength attack on a unit that it was not aimed at."""
    return AttackStrength((), nuke.strength, kind="area", by=nuke.side)


def exposed(state: State, nuke: Nuke, hex: Hex, target: Defender | None = None) -> list[Defender]:
    """Return everything in the hex, but the target, that a full-strength hit can hurt.

    An Ogre is hit on its treads.
    """
    found = [
        other if other.squads else defender(state, other.unit)  # a truck's D1 is for spillover alone (3.03)
        for other in others_in(state, hex, nuke.shots, target)
    ]
    spared = {shot.unit for shot in nuke.shots} | ({target.unit.id} if target else set())
    for unit in state.at(hex):
        kind = state.type_of(unit).kind
        large = kind == "train" or (kind == "ogre" and unit.treads)
        if large and unit.id not in spared and not submerged(state, unit):
            found.append(defender(state, unit, "treads" if kind == "ogre" else None))
    return found


def hit_building(play: Play, nuke: Nuke, building: Unit) -> None:
    play.emit(OptionApplied(OPTION, f"The tacnuke hits {building.id}."))
    damage.lose_structure(play, building.id, harm_to(play.state, nuke.shots, building), by=nuke.side)


def _hit(play: Play, force: AttackStrength, victims: list[Defender], words: str) -> None:
    """Attack each victim, and name them in a check's note. `words` has a {} for their names."""
    if caught := [one for one in victims if any(map(force.odds_against, one.members))]:
        names = (one.name + " (yours)" * (one.unit.side == play.side) for one in caught)
        play.note(f"The tacnuke {words.format(listed(dict.fromkeys(names)))}.")
    attack_each(play, force, victims)


@burst.modify("peters-craters")
def _crater(
    rule: Callable[..., None],
    play: Play,
    nuke: Nuke,
    centre: Hex,
    target: Defender | Ground | None,
    strike: Callable[[], None],
) -> None:
    rule(play, nuke, centre, target, strike)
    if nuke.size > 1 and roads.has_road(play.state, centre):
        play.emit(OptionApplied("peters-craters", f"A crater blocks the road in {centre}.", hex=centre))
        roads.block(play, centre, "crater")
