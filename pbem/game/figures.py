"""A unit's present figures, as its counter or record sheet would show them."""

from pbem.game.scenario.tables import Weapon
from pbem.game.state import State
from pbem.game.units import Unit

DAMAGED_LASER = 10  # a laser with this many structure points or fewer cannot fire (12.07)


def movement_points(state: State, unit: Unit) -> int:
    """The printed move, which for an Ogre falls with its treads (3.042, 5.06)."""
    kind = state.type_of(unit)
    return -(-unit.treads * kind.move // kind.treads) if kind.treads else kind.move


def printed_defense(state: State, unit: Unit) -> int:
    """Return the unit's defense before terrain (7.03). Infantry has a point for each squad (3.02)."""
    if unit.defense is not None:
        return unit.defense
    kind = state.type_of(unit)
    return kind.defense * unit.squads if kind.kind == "infantry" else kind.defense


def armament(state: State, unit: Unit) -> dict[str, int]:
    """How many of each weapon the unit could fire in a turn: an Ogre's by name, else "gun" or "squad"."""
    kind = state.type_of(unit)
    arms = {}
    if kind.attack:
        weapon, count = ("squad", unit.squads) if kind.kind == "infantry" else ("gun", kind.guns)
        arms[weapon] = count
        if count and not unit.weapons:
            return arms
    arms |= unit.weapons
    stored = arms.pop("internal", 0)
    if "rack" in arms:
        arms["rack"] = min(arms["rack"], stored)  # 7.053: a rack needs a stored missile to fire
    return arms if all(arms.values()) else {weapon: count for weapon, count in arms.items() if count}


def damaged_laser(state: State, unit: Unit) -> bool:
    """Whether the unit is a laser that is too damaged to fire (12.07)."""
    return bool(state.type_of(unit).laser) and unit.sp <= DAMAGED_LASER


def weapon_of(state: State, unit: Unit, weapon: str) -> Weapon:
    """The figures of one of the weapons that `armament` names."""
    if weapon in ("gun", "squad"):
        kind = state.type_of(unit)
        return Weapon(weapon, kind.attack, kind.range, 0, 0)
    return state.scenario.tables.weapons[weapon]


def printed_strength(state: State, unit: Unit) -> int:
    """Return the unit's attack strength for set-up limits and victory. AP guns count only on an Ogre."""
    arms = armament(state, unit)
    if state.type_of(unit).kind != "ogre":
        arms.pop("ap", None)
    return sum(weapon_of(state, unit, weapon).attack * count for weapon, count in arms.items())


def ignores_disabling(state: State, unit: Unit) -> bool:
    """Return whether a D result does nothing to the unit (3.05, 7.131, 9.03)."""
    kind = state.type_of(unit)
    return kind.kind in ("ogre", "train") or (kind.kind == "cp" and not kind.move)
