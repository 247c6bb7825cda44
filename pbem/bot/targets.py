"""Lists a side's guns and their targets, with what a hit on each target is worth in victory points."""

from dataclasses import dataclass
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.bot.goals import Goals
from pbem.bot.ground_targets import GroundObjective, points_for
from pbem.game import ground
from pbem.game.figures import armament, ignores_disabling, printed_defense, weapon_of
from pbem.game.state import State
from pbem.game.trains import REAR, halves, moving
from pbem.game.units import Unit
from pbem.rules.combat.defense import defender, defense_of
from pbem.rules.combat.firers import cannot_fire, unfired

TREAD_WORTH = 1.3  # in victory points
_DISABLED_WORTH = 0.5  # the worth of a D result, as a share of a kill
_FACE_DOWN_DEFENSE = 2  # a guess


class Gun(NamedTuple):
    """The smallest thing that the computer fires: an Ogre's weapon, a tank's gun, or a counter's squads."""

    unit: str
    weapon: str
    hex: Hex
    attack: int
    range: int


@dataclass(eq=False)
class BotTarget:
    """A target: a unit, one kind of part of an Ogre, or a feature of the map."""

    name: str  # as an order writes it
    hex: Hex
    defense: float
    worth: float
    left: float = 1  # how much of it is expected to be there after the attacks chosen so far
    soft: bool = False  # AP guns can hurt it (7.051)
    lesser: float = 0  # what a D is worth, as a share of a kill
    wear: float = 0  # for treads and buildings: how much each point of strength is expected to destroy
    unit: Unit | None = None
    site: GroundObjective | None = None
    tried: bool = False  # an earlier order may have destroyed it


def name_of(view: State, unit: Unit) -> str:
    """Return the name that an order uses for the unit: its id, with "front" for a train's front half."""
    front = view.type_of(unit).kind == "train" and unit.id + REAR in view.units
    return f"{unit.id} front" if front else unit.id


def guns_of(view: State, unit: Unit) -> list[Gun]:
    """Return the guns that the unit can still fire this turn."""
    if unit.hex is None or unit.disabled or unit.drained == view.turn or cannot_fire(view, unit):
        return []
    guns = []
    for weapon, count in unfired(view, unit).items():
        figures = weapon_of(view, unit, weapon)
        together = count if weapon == "squad" else 1
        gun = Gun(unit.id, weapon, unit.hex, figures.attack * together, figures.range)
        guns += [gun] * (count // together)
    return guns


def site_mark(site: GroundObjective) -> BotTarget:
    """Return a ground target as a `BotTarget`."""
    place = site.ground
    name = f"{place.feature} {place.place}"
    return BotTarget(name, place.hexes[0], place.defense, site.worth, lesser=site.lesser, site=site)


def targets_on(view: State, goals: Goals, foe: Unit) -> list[BotTarget]:
    """Return the targets that an enemy unit offers: itself, each kind of part if it is an Ogre, or none."""
    kind, hex = view.type_of(foe), foe.hex
    if hex is None or foe.riding or _spared(view, goals, foe, hex):
        return []
    if kind.kind == "ogre":
        return _parts(view, foe, hex)
    name, worth = name_of(view, foe), goals.worth(foe)
    if kind.kind == "unknown":
        return [BotTarget(name, hex, _FACE_DOWN_DEFENSE, worth, lesser=_DISABLED_WORTH, unit=foe)]
    if foe.sp:
        wear = 1 if view.terrain_at(hex) in ("town", "forest") else 2  # cover halves the damage (11.041)
        return [BotTarget(name, hex, 0, worth / foe.sp, foe.sp, wear=wear, unit=foe)]
    if foe.squads:
        lesser = 1 / foe.squads
    else:
        lesser = 0 if ignores_disabling(view, foe) else 1 if foe.disabled else _DISABLED_WORTH
    worth += sum(map(goals.worth, view.riders(foe))) if kind.carries else 0
    soft = bool(foe.squads) or not printed_defense(view, foe)
    return [BotTarget(name, hex, defense_of(view, foe), worth, 1, soft, lesser, unit=foe)]


def _spared(view: State, goals: Goals, foe: Unit, hex: Hex) -> bool:
    """Whether to hold fire at an enemy, because the order could be wasted or could cost points."""
    if foe.squads:  # stacked infantry regroups after each attack (7.121), so only the first counter is sure
        if foe != next(u for u in view.enemies_at(hex, goals.side) if u.squads and not u.riding):
            return True
    elif view.type_of(foe).kind == "train" and moving(foe) and foe != halves(view, foe)[0]:
        return True  # a moving train's rear is destroyed with its front (9.03)
    return ground.river_bridge(view, hex) and points_for(goals, "river bridge", hex) < 0


def _parts(view: State, ogre: Unit, hex: Hex) -> list[BotTarget]:
    marks = []
    if ogre.treads:
        wear = 1 / 6 if defender(view, ogre, "treads").sheltered else 1 / 3  # 7.132, 7.142
        marks.append(BotTarget(f"{ogre.id} treads", hex, 0, TREAD_WORTH, ogre.treads, wear=wear, unit=ogre))
    for part, count in armament(view, ogre).items():
        weapon = weapon_of(view, ogre, part)
        worth = max(weapon.points, weapon.attack)
        marks.append(
            BotTarget(f"{ogre.id} {part}", hex, defense_of(view, ogre, part), worth, count, unit=ogre)
        )
    return marks
