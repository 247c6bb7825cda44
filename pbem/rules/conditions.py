"""Evaluating the condition of an `if ... then` order."""

import operator
from collections.abc import Callable

from pbem.game.units import Unit
from pbem.orders.model import And, At, Compare, Condition, Not, Or
from pbem.rules.engine.hiding import is_unknown
from pbem.rules.engine.names import hex_named, unit_named
from pbem.rules.engine.play import Illegal, Play
from pbem.text import with_article

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def holds(play: Play, condition: Condition) -> bool | None:
    """Return whether the condition is true now. In a check, return None if that depends on the dice."""
    if isinstance(condition, Not):
        inner = holds(play, condition.inner)
        return None if inner is None else not inner
    if isinstance(condition, And | Or):
        parts = [holds(play, part) for part in condition.parts]  # every part, so that each name is checked
        decisive = isinstance(condition, Or)
        return decisive if decisive in parts else None if None in parts else not decisive
    unit = unit_named(play, condition.unit)
    if isinstance(condition, At):
        there = unit.hex == hex_named(play.state, condition.hex)
        return None if play.in_doubt(unit.id, "place", "health") else there
    if is_unknown(play, unit):  # nothing is known of a face-down counter until it is revealed
        return None if play.checking else False
    if isinstance(condition, Compare):
        result = _COMPARISONS[condition.operator](_count(play, unit, condition.part), condition.number)
    elif condition.part and condition.status == "disabled":
        raise Illegal(
            "7.131", f"An Ogre's parts are never disabled. Write {unit.id} {condition.part} destroyed."
        )
    elif condition.part:
        result = _count(play, unit, condition.part) == 0
    else:
        result = unit.disabled if condition.status == "disabled" else unit.fate == "destroyed"
    return None if play.in_doubt(unit.id, "health") else result


def _count(play: Play, unit: Unit, part: str) -> int:
    """Return how many squads, structure points, treads or weapons of one kind the unit has left."""
    kind = play.state.type_of(unit)
    if part == "squads" and kind.kind == "infantry":
        count = unit.squads
    elif part == "sp" and kind.kind == "building":
        count = unit.sp
    elif part == "treads" and kind.treads:
        count = unit.treads
    elif part in kind.weapons:
        count = unit.weapons[part]
    elif part == "missile" and "internal" in kind.weapons:
        count = unit.weapons["internal"]
    else:
        raise Illegal(None, f"{unit.id} is {with_article(kind.name)}, which has no {part} to test.")
    return 0 if unit.fate == "destroyed" else count
