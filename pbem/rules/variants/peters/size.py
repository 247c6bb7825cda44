"""Peters' size classes, which differ from the rulebook's for the smaller vehicles."""

from pbem.game.state import State
from pbem.game.units import Unit

ENGINEERS = "CE"
_SIZES = dict.fromkeys(("LT", "GEVPC", "TRUCK", "HT", "CP", "MCP"), 2)


def size_of(state: State, unit: Unit) -> int:
    """Return the unit's size class, from 1 to 9, or 0 for a building, a train or an unknown counter."""
    return _SIZES.get(unit.type) or state.type_of(unit).size


def is_vehicle(state: State, unit: Unit) -> bool:
    """Whether the unit is an armor unit, a truck, an Ogre or a mobile command post."""
    kind = state.type_of(unit)
    return kind.kind in ("armor", "transport", "ogre") or (kind.kind == "cp" and kind.move > 0)
