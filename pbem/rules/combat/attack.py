"""Resolving an attack: the odds, the die, the result and the loss (7.10, 7.11)."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pbem.game.events import Attacked, AttackKind, Roll, Shot
from pbem.game.scenario.tables import Outcome
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.infantry import lose_squad
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.odds import AUTOMATIC, TREAD_ODDS, column, odds_of
from pbem.rules.engine.play import Play

MISSILES = ("missile", "rack")


class AttackStrength(Struct, frozen=True):
    """The shots and the strength with which one attack is made."""

    shots: tuple[Shot, ...]
    hard: float  # the strength against any target
    ap: float = 0  # the AP guns' strength, which counts only against soft targets (7.051)
    kind: AttackKind = "fire"
    odds: str | None = None  # set if a rule fixes the odds. `hard` is then the treads or SP at stake
    by: str | None = None  # the side that scores, for an attack with no shots

    def against(self, target: Defender) -> float:
        """Return the attack strength that counts against this target."""
        return self.hard + self.ap * target.soft

    def odds_against(self, target: Defender) -> str | None:
        """Return the odds against this target, or None if the attack is too weak to have any effect."""
        if self.odds:
            return self.odds
        strength = self.against(target) if self.ap else self.hard
        if target.part == "treads":
            return TREAD_ODDS if strength >= 1 else None
        return odds_of(strength, target.defense)

    def can_hurt(self, target: Defender) -> bool:
        """Return whether the attack is strong enough to have an effect on the target or its riders."""
        return bool(self.odds_against(target) or (target.riders and self.odds_against(target.riders)))


def results(state: State, odds: str, target: Defender, kind: AttackKind = "fire") -> tuple[Outcome, ...]:
    """Return what each face of the die would do to this target, before any die modifier."""
    type = state.type_of(target.unit)
    faces = _counted_as(state, column(state, odds), target, kind)
    if type.kind in ("ogre", "train", "building") or (
        type.kind == "cp" and (kind == "blast" or not type.move)
    ):
        return _only_kills(faces)  # 3.05, 7.11, 7.131, 10.04
    return faces


@lru_cache(maxsize=256)
def _only_kills(faces: tuple[Outcome, ...]) -> tuple[Outcome, ...]:
    return tuple("X" if face == "X" else "NE" for face in faces)


def _counted_as(
    state: State, faces: tuple[Outcome, ...], target: Defender, kind: AttackKind
) -> tuple[Outcome, ...]:
    """Return a column of the table, as shelter and the kind of attack change its results."""
    if target.sheltered:  # 7.142
        return (*("NE",) * 5, faces[5])
    # An X counts as a D, and a D as nothing (7.111). Spillover still destroys a unit of defense 0, as any
    # attack does (3.05), but reaction fire only disables it.
    if kind == "reaction" or (kind == "spillover" and target.defense):
        return tuple("D" if face == "X" else "NE" for face in faces)
    if kind == "overrun" and state.type_of(target.unit).kind != "ogre":  # 7.112
        return tuple("NE" if face == "NE" else "X" for face in faces)
    return faces


@hook
def die_modifier(state: State, force: AttackStrength, target: Defender) -> int:
    """Return the number added to the attack's die, which is 0 unless an option changes it.

    A total under 1 misses. An automatic result has no die to modify.
    """
    return 0


def modified_results(state: State, force: AttackStrength, odds: str, target: Defender) -> tuple[Outcome, ...]:
    """Return what each face of the die would do to this target, with the die modifier applied."""
    modifier = 0 if odds == AUTOMATIC else die_modifier(state, force, target)
    return shifted(results(state, odds, target, force.kind), modifier)


def shifted(faces: tuple[Outcome, ...], modifier: int) -> tuple[Outcome, ...]:
    """Return the results for each face of the die once `modifier` is added to the roll."""
    if not modifier:
        return faces
    return tuple("NE" if face + modifier < 0 else faces[min(face + modifier, 5)] for face in range(6))


def needs_die(force: AttackStrength, target: Defender) -> bool:
    """Return whether the attack needs a roll: its odds on the target or its riders are from 1-2 to 4-1."""
    return any(force.odds_against(member) not in (None, AUTOMATIC) for member in target.members)


@hook
def attack(play: Play, force: AttackStrength, target: Defender) -> None:
    """Resolve one attack. One roll applies to the target and any riders, each at its own odds (5.112)."""
    members, rolled = [], False
    for member in target.members:
        if odds := force.odds_against(member):
            members.append((member, odds))
            rolled |= odds != AUTOMATIC
    if not members:
        return
    if play.scenario.has_secrets:
        reveal(play, map(play.unit, target.counters))
    roll = play.roll() if rolled else None
    by = play.state.units[force.shots[0].unit].side if force.shots else force.by
    modifier = die_modifier(play.state, force, target) if roll else 0
    for index, (member, odds) in enumerate(members):
        share, plus = replace(force, shots=()) if index else force, modifier * (odds != AUTOMATIC)
        play.emit(_attacked(play.state, share, member, odds, roll, plus))
        if roll or not rolled:
            faces = shifted(results(play.state, odds, member, force.kind), plus)
            outcome = faces[roll.dice[0] - 1 if roll else 0]
            suffer(play, member, outcome, force.against(member), by)
    for counter in target.counters if rolled and not roll else ():
        play.doubt(counter, "health")
    spend_missiles(play, force.shots, target.unit.side)


def _attacked(
    state: State, force: AttackStrength, target: Defender, odds: str, roll: Roll | None, modifier: int
) -> Attacked:
    """Return the event that reports an attack on one defender."""
    unit, face, strength = target.unit, roll.dice[0] - 1 if roll else 0, force.against(target)
    assert unit.hex
    printed = column(state, odds)
    counted = _counted_as(state, printed, target, force.kind)
    if modifier:
        printed, counted = shifted(printed, modifier), shifted(counted, modifier)
    outcome, effect = printed[face], counted[face]
    return Attacked(
        force.shots,
        unit.id,
        unit.hex,
        strength,
        0 if force.odds else strength if target.part == "treads" else target.defense,
        odds,
        outcome,
        roll,
        target.part,
        target.squads and tuple(counter for counter in dict.fromkeys(target.squads) if counter != unit.id),
        force.kind,
        None if effect == outcome else effect,
        modifier,
    )


def strike(
    play: Play, target: Defender, odds: str, kind: AttackKind, stake: int = 0, by: str | None = None
) -> None:
    """Make an attack whose odds a rule fixes. `stake` is the treads or SP that a hit takes."""
    attack(play, AttackStrength((), stake, kind=kind, odds=odds, by=by), target)


def weapons_as_targets(state: State, ogre: Unit) -> list[Defender]:
    """Return a separate target for each weapon that the Ogre has left."""
    weapons = state.scenario.tables.weapons
    return [Defender(ogre, 0, weapon) for weapon in weapons for _ in range(ogre.weapons.get(weapon, 0))]


def strike_weapons(play: Play, ogre: Unit, odds: str, kind: AttackKind, by: str | None = None) -> None:
    """Attack each of an Ogre's weapons separately, at fixed odds (9.05, 13.021)."""
    for weapon in weapons_as_targets(play.state, ogre):
        if not play.unit(ogre.id).fate:
            strike(play, weapon, odds, kind, by=by)


def spend_missiles(play: Play, shots: tuple[Shot, ...], enemy: str | None = None) -> None:
    """Give the enemy points for each Ogre missile fired, and destroy an Ogre that this leaves helpless."""
    for shot in shots:
        if shot.weapon in MISSILES:
            points = shot.count * play.scenario.tables.weapons["missile"].points
            damage.score(play, play.unit(shot.unit), points, enemy)
            damage.destroy_if_helpless(play, shot.unit)


@hook
def suffer(play: Play, target: Defender, outcome: Outcome, strength: float, by: str | None) -> None:
    """Apply an attack's result to its target. `strength` is the treads or SP that a hit takes."""
    unit = target.unit
    if outcome == "NE":
        return
    if target.part == "treads":
        damage.lose_treads(play, unit.id, int(strength), by)
    elif target.part:
        damage.lose_weapon(play, unit.id, target.part, by)
    elif unit.sp:
        damage.lose_structure(play, unit.id, int(strength), by)
    elif target.squads and outcome == "D":
        lose_squad(play, target.squads, by)
    elif target.squads:
        for counter, squads in Counter(target.squads).items():
            damage.lose_squads(play, counter, squads, by)
    elif outcome == "D":
        damage.disable(play, unit.id, by)
    else:
        damage.destroy(play, unit.id, by)
