"""Ramming, and an Ogre's driving over infantry (section 6)."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.game.events import Halted, Rammed, Reduced
from pbem.game.figures import movement_points, printed_defense
from pbem.game.ground import submerged
from pbem.game.state import State
from pbem.game.trains import is_cargo
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.attack import AttackStrength, attack
from pbem.rules.combat.buildings import ram_building
from pbem.rules.combat.defense import defender
from pbem.rules.combat.infantry import lose_squad
from pbem.rules.combat.train_wrecks import crash
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import unit_named
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.routes import armed
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.terrain import step_terrain
from pbem.text import capital, with_article

RAMS_PER_TURN = 2  # 6.011
GEV_RAM_STRENGTH = 4  # 6.072


def enter_enemy_hex(play: Play, unit: Unit, ordered_step: OrderedStep, advance: Callable[[], None]) -> None:
    """Resolve a step into an enemy's hex under the ramming rules: the unit rams, or passes through.

    `advance` puts the unit into the hex. It is not called when an Ogre rams an Ogre.
    """
    state, kind = play.state, play.state.type_of(unit)
    enemies = state.enemies_at(ordered_step.hex, unit.side)
    if ordered_step.how == "ram" and not enemies:
        if kind.kind != "ogre" or not play.start.enemies_at(ordered_step.hex, unit.side):
            raise Illegal("6.01", f"There is no enemy in {ordered_step.hex} for {unit.id} to ram.")
        advance()  # an earlier line has cleared the hex
    elif ordered_step.how == "ram" or (kind.kind == "ogre" and ordered_step.how == "enter"):
        _ram(play, unit, ordered_step, enemies, advance)
    else:
        check_way_through(play, unit, ordered_step, enemies)
        advance()


def check_way_through(play: Play, unit: Unit, ordered_step: OrderedStep, enemies: list[Unit]) -> None:
    """Raise Illegal if any of these enemies keeps the unit from passing through their hex (5.03, 5.04)."""
    state, kind = play.state, play.state.type_of(unit)
    may_pass = kind.kind != "infantry" or state.scenario.uses_overruns
    for enemy in enemies:
        if (may_pass and not armed(state, enemy)) or play.unsure(enemy.id, "health"):
            continue
        there = f"{enemy.id} is in {ordered_step.hex}"
        if not may_pass:
            raise Illegal(
                "5.04", f"{there}, and infantry cannot enter an enemy's hex. Stop next to it and fire."
            )
        advice = "Go round it."
        if ordered_step.how == "through":
            advice = "To attack it, leave out `through`."
        elif not (cannot_ram(play, unit, enemy) or parted_by_water(state, unit, enemy, ordered_step)):
            advice = f"Go round it, or to ram it and lose {unit.id}, write: ram {ordered_step.hex}"
        raise Illegal("5.03", f"{there} and bars the way. {advice}")


def _ram(
    play: Play, unit: Unit, ordered_step: OrderedStep, enemies: list[Unit], advance: Callable[[], None]
) -> None:
    """Choose the target of a ram, and apply the rule for that pair of units."""
    state = play.state
    target = ram_target(play, ordered_step, within_reach(state, unit, ordered_step, enemies))
    doubtful = play.unsure(target.id, "health")
    if state.type_of(target).kind in ("train", "building"):
        ram_large_target(play, unit, target, ordered_step, advance)
    elif parted_by_water(state, unit, target, ordered_step):
        wades = (
            ordered_step.how == "enter"
            and ordered_step.hex != unit.hex
            and all(enemy.squads for enemy in enemies)
        )
        if not (wades or doubtful):  # 8.07: an Ogre and infantry share the water without combat
            raise no_ram_in_water(state, unit, target, ordered_step)
        advance()
    elif doubtful and not target.squads and takes_tread_damage(state, unit):
        advance()  # at best the hex is empty by then
        play.doubt(unit.id, "health", "place")
    elif takes_tread_damage(state, unit) and takes_tread_damage(state, target):
        _ogre_rams_ogre(play, unit, target, ordered_step)
    elif state.type_of(unit).kind == "ogre":
        _drive_over(play, unit, target, ordered_step, advance)
    elif fault := cannot_ram(play, unit, target):
        raise fault
    else:
        advance()
        if not (play.unit(unit.id).fate or play.unit(target.id).fate):
            armor_rams(play, unit, target, ordered_step)


@hook
def parted_by_water(state: State, unit: Unit, target: Unit, ordered_step: OrderedStep) -> bool:
    """Return whether water prevents this ram.

    A submerged unit neither rams nor is rammed (7.144), unless both are submerged in an overrun (8.07).
    """
    if state.terrain_at(ordered_step.hex) != "water":
        return False
    if unit.hex != ordered_step.hex:
        step = step_terrain(
            state, unit, None if ordered_step.adrift else unit.hex, ordered_step.hex, ordered_step.dive
        )
        unit = replace(unit, hex=ordered_step.hex, under=step.under)
    below = [submerged(state, unit), submerged(state, target)]
    return any(below) and not (all(below) and state.scenario.uses_overruns)


def within_reach(state: State, unit: Unit, ordered_step: OrderedStep, enemies: list[Unit]) -> list[Unit]:
    """Return the enemies to choose a ram's target from.

    If the order names no target, those that water protects are left out, unless no others are there.
    """
    if ordered_step.target or not enemies[1:]:
        return enemies
    return [enemy for enemy in enemies if not parted_by_water(state, unit, enemy, ordered_step)] or enemies


def no_ram_in_water(state: State, unit: Unit, target: Unit, ordered_step: OrderedStep) -> Illegal:
    """Return the error for a ram that water prevents (7.144)."""
    why = f"{target.id} is" if submerged(state, target) else f"{unit.id} would be"
    return Illegal("7.144", f"{why} under water in {ordered_step.hex}, so {unit.id} cannot ram {target.id}.")


def takes_tread_damage(state: State, unit: Unit) -> bool:
    """Return whether the unit is an Ogre (6.05), or a Superheavy with treads on its record sheet (13.07)."""
    return state.type_of(unit).kind == "ogre" or bool(unit.treads)


def _drive_over(
    play: Play, ogre: Unit, target: Unit, ordered_step: OrderedStep, advance: Callable[[], None]
) -> None:
    """Move an Ogre into a hex of smaller enemies, ramming one vehicle and reducing any infantry."""
    if not target.squads:
        enemies = play.state.enemies_at(ordered_step.hex, ogre.side)
        _check_limit(
            ogre, RAMS_PER_TURN, ordered_step, passable=not any(armed(play.state, e) for e in enemies)
        )
    elif ordered_step.hex == ogre.hex and not ogre.weapons.get("ap"):
        raise Illegal(
            "6.06", f"{ogre.id} has no AP guns left, so staying in {ordered_step.hex} kills nothing."
        )
    advance()
    if not target.squads and not any(play.unit(unit.id).fate for unit in (ogre, target)):
        ogre_rams(play, ogre, target, ordered_step)
    reduce_infantry(play, play.unit(ogre.id), ordered_step)


def ram_target(play: Play, ordered_step: OrderedStep, enemies: list[Unit]) -> Unit:
    """Return the one target of a ram: the unit named, or else an Ogre, or else the most valuable vehicle."""
    state = play.state
    if ordered_step.target and (named := unit_named(play, ordered_step.target, own=False)) in enemies:
        return named
    if ordered_step.target and not named.fate:
        raise Illegal("6.01", f"{named.id} is not an enemy in {ordered_step.hex}.")
    ranked = [enemy for enemy in enemies if not is_cargo(state, enemy)]
    return max(ranked, key=lambda enemy: (not enemy.squads, state.type_of(enemy).points))


def ram_large_target(
    play: Play, unit: Unit, target: Unit, ordered_step: OrderedStep, advance: Callable[[], None]
) -> None:
    """Ram a train or a building, which is allowed even where overruns are used (9.05, 11.043)."""
    kind = play.state.type_of(unit)
    if parted_by_water(play.state, unit, target, ordered_step):
        raise no_ram_in_water(play.state, unit, target, ordered_step)
    if target.sp:
        if kind.kind == "ogre":
            _check_limit(unit, 1, ordered_step)
        ram_building(play, unit, target, advance)
        return
    if kind.kind not in ("ogre", "armor"):
        raise Illegal("9.05", f"Only Ogres and armor units can ram the train, and {unit.id} is neither.")
    _check_limit(unit, RAMS_PER_TURN, ordered_step)
    advance()
    if not (play.unit(unit.id).fate or play.unit(target.id).fate):  # a mine may have come first
        crash(play, play.unit(unit.id), target)


def _check_limit(unit: Unit, most: int, ordered_step: OrderedStep, passable: bool = False) -> None:
    if unit.activity.rams >= most:
        advice = (
            f"To pass, write: through {ordered_step.hex}" if passable else f"Keep out of {ordered_step.hex}."
        )
        raise Illegal("6.011", f"{unit.id} may ram twice in a turn, or an Ogre once, and no more. {advice}")


@hook
def ogre_rams(play: Play, ogre: Unit, target: Unit, ordered_step: OrderedStep) -> None:
    """Resolve an Ogre's ram on armor (6.02) or a command post (6.03)."""
    state, kind = play.state, play.state.type_of(target)
    helpless = kind.kind != "armor" or target.disabled or target.stuck or not movement_points(state, target)
    roll = None if helpless else play.roll()
    play.emit(Rammed(ogre.id, target.id, ordered_step.hex, roll))
    if helpless or (roll and roll.total > 3):
        damage.destroy(play, target.id)
    elif roll:
        damage.disable(play, target.id)
    else:
        play.doubt(target.id, "health")
    cost = printed_defense(state, target) if kind.kind == "cp" else kind.treads_to_ram
    damage.lose_treads(play, ogre.id, cost, by=target.side)


def _ogre_rams_ogre(play: Play, ogre: Unit, target: Unit, ordered_step: OrderedStep) -> None:
    _check_limit(ogre, 1, ordered_step)
    if ogre.hex is None:
        raise Illegal(
            "6.05", f"{ogre.id} needs a hex to stop in when it rams. Enter the map beside {target.id}."
        )
    collide(play, ogre, target)
    if not play.unit(ogre.id).fate:
        play.emit(Halted(ogre.id, "6.05"))


def collide(play: Play, ogre: Unit, target: Unit, counts: bool = True) -> None:
    """Take treads from both Ogres when one rams the other (6.05).

    `counts` says whether the ram counts towards the limit for the turn (6.011).
    """
    _knock_treads(play, ogre, target, counts)
    larger = play.state.type_of(target).size > play.state.type_of(ogre).size
    damage.lose_treads(play, ogre.id, 5 if larger else 3, by=target.side)


def _knock_treads(play: Play, unit: Unit, ogre: Unit, counts: bool = True) -> None:
    """Take from an Ogre the treads that it loses when this unit rams it."""
    assert ogre.hex
    kind = play.state.type_of(unit)
    roll = play.roll(kind.ram_dice) if kind.ram_dice else None
    play.emit(Rammed(unit.id, ogre.id, ogre.hex, roll, counts))
    if kind.ram_dice and not roll:
        play.doubt(ogre.id, "health")
    else:
        damage.lose_treads(play, ogre.id, roll.total if roll else kind.ram_treads, by=unit.side)


def reduce_infantry(play: Play, ogre: Unit, ordered_step: OrderedStep) -> None:
    """Destroy one enemy squad in the hex that an Ogre drives into, if the Ogre has an AP gun left (6.06)."""
    enemies = play.state.enemies_at(ordered_step.hex, ogre.side)
    infantry = [enemy for enemy in enemies if enemy.squads and not is_cargo(play.state, enemy)]
    if infantry and ogre.weapons.get("ap") and not ogre.fate:
        play.emit(Reduced(ogre.id, infantry[-1].id, ordered_step.hex))
        lose_squad(play, [unit.id for unit in infantry for _ in range(unit.squads)])


@hook
def cannot_ram(play: Play, unit: Unit, target: Unit) -> Illegal | None:
    """Return the reason why a unit other than an Ogre cannot ram this target, or None if it can."""
    kind, other = play.state.type_of(unit), play.state.type_of(target)
    if kind.kind != "armor":
        rule = "5.04" if kind.kind == "infantry" else "6.073"
        return Illegal(rule, f"Only Ogres and armor units can ram, and {unit.id} is neither.")
    if other.kind == "ogre" or (kind.mobility == "gev" and other.kind in ("armor", "unknown")):
        return None
    able = "an Ogre or an armor unit" if kind.mobility == "gev" else "an Ogre"
    return Illegal(
        "6.073",
        f"{capital(with_article(kind.name))} can ram only {able}, which {target.id} is not. "
        "Fire at it instead.",
    )


@hook
def armor_rams(play: Play, unit: Unit, target: Unit, ordered_step: OrderedStep) -> None:
    """Resolve a ram by armor on an Ogre (6.071), or by a GEV on armor (6.072). The rammer is destroyed."""
    if play.state.type_of(target).kind == "ogre":
        _knock_treads(play, unit, target)
    else:
        play.emit(Rammed(unit.id, target.id, ordered_step.hex))
        attack(play, AttackStrength((), GEV_RAM_STRENGTH), defender(play.state, target))
    damage.destroy(play, unit.id, by=target.side)
