"""Spillover fire on the rest of a stack (7.12)."""

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Shot
from pbem.game.ground import submerged
from pbem.game.state import State
from pbem.rules.combat.attack import AttackStrength, attack
from pbem.rules.combat.defense import Defender, defender, squad_defender
from pbem.rules.combat.firers import strength_of
from pbem.rules.combat.infantry import groups, on_foot
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Play
from pbem.text import listed

# Spillover gives at most a D, which does nothing to an Ogre or a train. Buildings are exempt (11.044).
_UNTOUCHED = ("ogre", "train", "building", "unknown")


@hook
def bystanders(play: Play, hex: Hex, shots: tuple[Shot, ...], target: Defender | None) -> list[Defender]:
    """Return the defenders that these shots spill over onto. Only the G.E.V. rules have spillover."""
    return others_in(play.state, hex, shots, target) if play.scenario.rules == "gev" else []


def others_in(state: State, hex: Hex, shots: tuple[Shot, ...], target: Defender | None) -> list[Defender]:
    """Return the other defenders in the hex, friend or enemy, as grouped before the attack (7.121, 7.122)."""
    if target and not target.unit.squads and state.at(hex) == [target.unit]:
        return []
    firers = {state.units[shot.unit].riding or shot.unit for shot in shots}
    found: list[Defender] = []
    for unit in state.at(hex):
        kind = state.type_of(unit)
        if unit.riding or kind.kind in _UNTOUCHED or submerged(state, unit):
            continue
        if unit.squads:
            stack = [counter for counter in on_foot(state, unit) if counter.id not in firers]
            squads = groups(state, stack) if stack and unit is stack[0] else []
            if target and target.squads in squads:
                squads.remove(target.squads)
            found += [squad_defender(state, state.units[group[0]], group) for group in squads]
        elif unit.id not in firers and not (target and unit.id == target.unit.id):
            other = defender(state, unit)
            found.append(replace(other, defense=other.defense or int(kind.kind == "transport")))  # 3.03
    return found


def spillover_of(state: State, force: AttackStrength) -> AttackStrength:
    """Return an attack's spillover: half its strength, unrounded. Lasers add nothing to it (12.08)."""
    units = state.units
    lasers = sum(strength_of(state, shot) for shot in force.shots if state.type_of(units[shot.unit]).laser)
    by = units[force.shots[0].unit].side
    return AttackStrength((), (force.hard - lasers) / 2, force.ap / 2, "spillover", by=by)


def spill(play: Play, force: AttackStrength, others: list[Defender]) -> None:
    """Attack each of these defenders with the spillover from `force`."""
    if not others:
        return
    half = spillover_of(play.state, force)
    if caught := [other.name for other in others if any(map(half.odds_against, other.members))]:
        play.note(f"The fire spills over onto {listed(dict.fromkeys(caught))} (7.12).")
    attack_each(play, half, others)


def attack_each(play: Play, force: AttackStrength, others: list[Defender]) -> None:
    """Attack each of these defenders separately with the same force. A dummy is just revealed."""
    for other in others:
        if play.state.type_of(other.unit).kind == "dummy":
            reveal(play, [other.unit])
        # Two groups can share a counter, and an earlier roll may have emptied it.
        elif not any(play.unit(counter).fate for counter in other.counters):
            attack(play, force, other)
