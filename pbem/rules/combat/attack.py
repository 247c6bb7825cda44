"""The one pipeline that every attack goes through: odds, die, result, loss (7.10, 7.11)."""

from collections import Counter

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


class Force(Struct, frozen=True):
    """What an attack is made with."""

    shots: tuple[Shot, ...]
    hard: float
    ap: float = 0  # more strength, against soft targets alone (7.051)
    kind: AttackKind = "fire"
    odds: str | None = None  # where a rule gives them outright. `hard` is then the treads or SP at stake
    by: str | None = None  # the side that scores, if no shot says so

    def against(self, target: Defender) -> float:
        return self.hard + self.ap * target.soft

    def odds_against(self, target: Defender) -> str | None:
        strength = self.against(target)
        if self.odds or target.part != "treads":
            return self.odds or odds_of(strength, target.defense)
        return TREAD_ODDS if strength >= 1 else None


@hook
def results(state: State, odds: str, target: Defender, kind: AttackKind = "fire") -> tuple[Outcome, ...]:
    """What each face of the die would do to this target."""
    type = state.type_of(target.unit)
    faces = _counted_as(state, odds, target, kind)
    if type.kind in ("ogre", "train", "building") or (
        type.kind == "cp" and (kind == "blast" or not type.move)
    ):
        return tuple("X" if face == "X" else "NE" for face in faces)  # 3.05, 7.11, 7.131, 10.04
    return faces


def _counted_as(state: State, odds: str, target: Defender, kind: AttackKind) -> tuple[Outcome, ...]:
    faces = column(state, odds)
    if target.sheltered:  # 7.142
        return (*("NE",) * 5, faces[5])
    # 7.111. Spillover destroys a defense of 0, as any attack does (3.05); a shot on the move only stops it.
    if kind == "reaction" or (kind == "spillover" and target.defense):
        return tuple("D" if face == "X" else "NE" for face in faces)
    if kind == "overrun" and state.type_of(target.unit).kind != "ogre":  # 7.112
        return tuple("NE" if face == "NE" else "X" for face in faces)
    return faces


@hook
def die_modifier(state: State, force: Force, target: Defender) -> int:
    """What is added to the attack's die. A total under 1 misses, and an automatic result has no die."""
    return 0


def chances(state: State, force: Force, odds: str, target: Defender) -> tuple[Outcome, ...]:
    """`results`, for each face as it is rolled."""
    modifier = 0 if odds == AUTOMATIC else die_modifier(state, force, target)
    return shifted(results(state, odds, target, force.kind), modifier)


def shifted(faces: tuple[Outcome, ...], modifier: int) -> tuple[Outcome, ...]:
    if not modifier:
        return faces
    return tuple("NE" if face + modifier < 0 else faces[min(face + modifier, 5)] for face in range(6))


def needs_die(force: Force, target: Defender) -> bool:
    return any(force.odds_against(member) not in (None, AUTOMATIC) for member in target.members)


@hook
def attack(play: Play, force: Force, target: Defender) -> None:
    """One roll, read for the target and for any riders at each one's odds (5.112)."""
    members = [(member, odds) for member in target.members if (odds := force.odds_against(member))]
    if not members:
        return
    reveal(play, map(play.unit, target.counters))
    rolled = needs_die(force, target)
    roll = play.roll() if rolled else None
    by = play.unit(force.shots[0].unit).side if force.shots else force.by
    modifier = die_modifier(play.state, force, target) if roll else 0
    for index, (member, odds) in enumerate(members):
        share, plus = replace(force, shots=()) if index else force, modifier * (odds != AUTOMATIC)
        play.emit(_attacked(play.state, share, member, odds, roll, plus))
        if roll or not rolled:
            faces = shifted(results(play.state, odds, member, force.kind), plus)
            outcome = faces[roll.total - 1 if roll else 0]
            suffer(play, member, outcome, force.against(member), by)
    for counter in target.counters if rolled else ():
        play.doubt(counter, "health")
    spend_missiles(play, force.shots, target.unit.side)


def _attacked(
    state: State, force: Force, target: Defender, odds: str, roll: Roll | None, modifier: int
) -> Attacked:
    unit, face, strength = target.unit, roll.total - 1 if roll else 0, force.against(target)
    assert unit.hex
    outcome = shifted(column(state, odds), modifier)[face]
    effect = shifted(_counted_as(state, odds, target, force.kind), modifier)[face]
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
        tuple(counter for counter in dict.fromkeys(target.squads) if counter != unit.id),
        force.kind,
        None if effect == outcome else effect,
        modifier,
    )


def strike(
    play: Play, target: Defender, odds: str, kind: AttackKind, stake: int = 0, by: str | None = None
) -> None:
    """An attack whose odds a rule gives outright."""
    attack(play, Force((), stake, kind=kind, odds=odds, by=by), target)


def weapons_as_targets(state: State, ogre: Unit) -> list[Defender]:
    weapons = state.scenario.tables.weapons
    return [Defender(ogre, 0, weapon) for weapon in weapons for _ in range(ogre.weapons.get(weapon, 0))]


def strike_weapons(play: Play, ogre: Unit, odds: str, kind: AttackKind, by: str | None = None) -> None:
    """A separate attack on each of an Ogre's weapons (9.05, 13.021)."""
    for weapon in weapons_as_targets(play.state, ogre):
        if not play.unit(ogre.id).fate:
            strike(play, weapon, odds, kind, by=by)


def spend_missiles(play: Play, shots: tuple[Shot, ...], enemy: str | None = None) -> None:
    """The enemy scores for each missile fired, and the last one may leave an Ogre helpless."""
    for shot in shots:
        if shot.weapon in MISSILES:
            points = shot.count * play.scenario.tables.weapons["missile"].points
            damage.score(play, play.unit(shot.unit), points, enemy)
            damage.bury_if_helpless(play, shot.unit)


@hook
def suffer(play: Play, target: Defender, outcome: Outcome, strength: float, by: str | None) -> None:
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
