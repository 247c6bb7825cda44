"""Choosing the attacks in a fire round of an overrun: which weapons fire, and at what (8.02, 8.04).

Unless the player has listed targets, each shot goes where it can expect the most victory points. Shots
combine only to reach 1-1, an Ogre's weapons come before its treads, and buildings come last.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from pbem.game.events import Shot
from pbem.game.figures import armament
from pbem.game.ground import submerged
from pbem.game.state import State
from pbem.game.units import Unit, id_order
from pbem.rules.combat import damage
from pbem.rules.combat.attack import MISSILES, AttackStrength, die_modifier, modified_results
from pbem.rules.combat.defense import Defender, defender, squad_defender
from pbem.rules.combat.firers import WEAPONS, cannot_fire, hits_under_water, strength_of, unfired
from pbem.rules.engine.hooks import hook


class Volley(NamedTuple):
    """One attack in an overrun."""

    force: AttackStrength
    target: Defender


@hook
def weapons_of(state: State, unit: Unit) -> list[Shot]:
    """Return a shot for each weapon that the unit can use in an overrun. A rack fires once a turn (8.053)."""
    arms = armament(state, unit) | {"rack": unfired(state, unit).get("rack", 0)}
    if state.type_of(unit).kind == "cp":
        arms["gun"] = 1
    if submerged(state, unit):  # 8.07
        arms = {weapon: arms.get(weapon, 0) for weapon in MISSILES}
    elif cannot_fire(state, unit):
        arms = {}
    return [Shot(unit.id, weapon, 1) for weapon in WEAPONS for _ in range(arms.get(weapon, 0))]


@hook
def overrun_strength(state: State, shot: Shot, target: Unit) -> float:
    """Return a shot's strength in an overrun (8.02, 12.09), halved against a submerged target (7.144)."""
    unit = state.units[shot.unit]
    kind = state.type_of(unit)
    doubled = kind.kind in ("infantry", "ogre") or shot.weapon == "ap" or kind.laser
    strength = 1 if kind.kind == "cp" else strength_of(state, shot) * (2 if doubled else 1)
    return strength / (2 if unit.disabled else 1) / (2 if submerged(state, target) else 1)


def targets_among(state: State, units: list[Unit], cover: bool) -> Iterator[Defender]:
    """Yield the targets that these units offer in an overrun, where each squad defends alone (7.121, 8.04).

    Buildings are left out.
    """
    for unit in units:
        if unit.riding or unit.sp:
            continue
        if state.type_of(unit).kind == "ogre":
            parts = [part for part in state.scenario.tables.weapons if unit.weapons.get(part)]
            yield from (
                defender(state, unit, part, cover) for part in (*parts, *["treads"] * bool(unit.treads))
            )
        elif unit.squads:
            yield squad_defender(state, unit, (unit.id,), cover)
        else:
            vehicle = defender(state, unit, None, cover)
            yield (
                replace(vehicle, riders=riders_singly(state, vehicle.riders, cover))
                if vehicle.riders
                else vehicle
            )


@hook
def riders_singly(state: State, riders: Defender, cover: bool) -> Defender:
    """Return a vehicle's riders as a target with the defense of one squad, not of the whole group.

    Squads that stay on or in a vehicle share its roll (8.061), but each defends alone.
    """
    each = (squad_defender(state, state.units[id], (id,), cover).defense for id in riders.squads)
    return replace(riders, defense=max(each))


def rank(state: State, unit: Unit, part: str | None, priorities: tuple[str, ...]) -> int:
    """Return the index of this target in a player's priorities, or their length if it is not listed."""
    kind = "OGRE" if state.type_of(unit).kind == "ogre" else unit.type
    names = {unit.id, unit.alias, unit.type, kind, part, f"{unit.id} {part}", f"{unit.alias} {part}"}
    return next((index for index, name in enumerate(priorities) if name in names), len(priorities))


def best_volley(
    state: State,
    shots: list[Shot],
    targets: list[Defender],
    priorities: tuple[str, ...],
    ap_spent: Counter[str],
) -> Volley | None:
    """Return the best attack for the first of these shots, joined by any others that it needs; or None."""
    volleys = [volley for target in targets if (volley := _volley(state, shots, target, ap_spent))]
    volleys = [volley for volley in volleys if _may_harm(state, volley)]
    armed = {volley.target.unit.id for volley in volleys if volley.target.part not in (None, "treads")}

    def merit(volley: Volley) -> tuple[int, bool, float, tuple[str, int, str]]:
        target = volley.target
        place = min(rank(state, member.unit, member.part, priorities) for member in target.members)
        too_soon = target.part == "treads" and target.unit.id in armed
        return place, too_soon, -_expected(state, volley), id_order(target.unit.id)

    return min(volleys, key=merit, default=None)


def ap_key(shot: Shot, target: Defender) -> str:
    """Return the key under which `ap_spent` counts one unit's AP attacks on one counter in a round."""
    return f"{shot.unit} on {target.unit.id}"


@hook
def can_hit(state: State, shot: Shot, target: Defender, ap_spent: Counter[str]) -> bool:
    """Return whether this shot may be fired at this target in an overrun."""
    unit, enemy = state.units[shot.unit], target.unit
    if submerged(state, enemy) != submerged(state, unit) and (
        submerged(state, unit) or not hits_under_water(state, shot)
    ):
        return False  # 8.07
    if shot.weapon == "ap":  # 7.051: once a round on each squad
        return any(member.soft for member in target.members) and ap_spent[ap_key(shot, target)] < (
            enemy.squads or 1
        )
    if shot.weapon in MISSILES and state.type_of(enemy).kind != "ogre":
        return submerged(state, enemy) or last_weapon(state, unit, target.soft)
    return True


def last_weapon(state: State, ogre: Unit, soft: bool) -> bool:
    """Return whether the Ogre has only missiles left for such a target. Until then it saves its missiles."""
    return not any(weapon in armament(state, ogre) for weapon in ("main", "secondary", *["ap"] * soft))


def _volley(state: State, shots: list[Shot], target: Defender, ap_spent: Counter[str]) -> Volley | None:
    """Return an attack by the fewest shots that reach 1-1, or failing that 1-2; or None.

    Against treads each shot fires alone (7.132).
    """
    if not can_hit(state, shots[0], target, ap_spent):
        return None
    aimed = target.riders if target.riders and shots[0].weapon == "ap" and not target.soft else target
    able = shots[:1] if target.part == "treads" else (s for s in shots if aimed.soft or s.weapon != "ap")
    party: list[Shot] = []
    weak, strengths = None, {False: 0.0, True: 0.0}
    for shot in (shot for shot in able if can_hit(state, shot, target, ap_spent)):
        party.append(shot)
        strengths[shot.weapon == "ap"] += overrun_strength(state, shot, target.unit)
        force = AttackStrength(_merged(party), strengths[False], strengths[True], "overrun")
        if force.odds_against(aimed) and force.against(aimed) >= aimed.defense:
            return Volley(force, target)
        if not weak and any(map(force.odds_against, target.members)):
            weak = Volley(force, target)
    return weak


def _merged(shots: list[Shot]) -> tuple[Shot, ...]:
    return tuple(Shot(shot.unit, shot.weapon, count) for shot, count in Counter(shots).items())


def _may_harm(state: State, volley: Volley) -> bool:
    """Return whether any roll would harm the target.

    A die modifier can put every result out of reach, and a fight of such attacks would never end.
    """
    force, target = volley
    return die_modifier(state, force, target) >= 0 or any(
        set(modified_results(state, force, odds, member)) != {"NE"}
        for member in target.members
        if (odds := force.odds_against(member))
    )


def _expected(state: State, volley: Volley) -> float:
    """Return six times the victory points that the attack can expect to score."""
    total = 0.0
    for member in volley.target.members:
        if odds := volley.force.odds_against(member):
            unit = member.unit
            if member.part == "treads":
                points = min(int(volley.force.hard), unit.treads)
            elif member.part:
                points = state.scenario.tables.weapons[member.part].points
            else:
                points = state.type_of(unit).points * len(member.squads) or damage.worth(state, unit)
            total += points * modified_results(state, volley.force, odds, member).count("X")
    return total
