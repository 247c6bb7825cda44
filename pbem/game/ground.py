"""The condition of roads, railroads and bridges in play, and who is in the water (2.03, 13.013, 13.02)."""

from pbem.board.hexes import Hex
from pbem.board.map import hexside_name
from pbem.game.state import State
from pbem.game.units import Unit


def is_cut(state: State, hex: Hex) -> bool:
    """Whether any road or railroad through the hex is cut."""
    return state.damage_at(hex) is not None or state.board.terrain[hex] in ("rubble", "crater")


def has_way(state: State, hex: Hex) -> bool:
    """Whether an uncut road or railroad runs through the hex."""
    board = state.board
    return (hex in board.road_hexes or hex in board.rail_hexes) and not is_cut(state, hex)


def road_between(state: State, a: Hex, b: Hex) -> bool:
    """Whether an uncut road joins two adjacent hexes."""
    return frozenset((a, b)) in state.board.roads and _whole(state, a, b)


def rail_between(state: State, a: Hex, b: Hex) -> bool:
    """Whether an uncut railroad joins two adjacent hexes."""
    return frozenset((a, b)) in state.board.rails and _whole(state, a, b)


def _whole(state: State, a: Hex, b: Hex) -> bool:
    return not (is_cut(state, a) or is_cut(state, b) or state.damage_at(hexside_name((a, b))))


def has_printed_link(state: State, a: Hex, b: Hex) -> bool:
    """Whether the map prints a road or railroad between the hexes, whatever has become of it."""
    link = frozenset((a, b))
    return link in state.board.roads or link in state.board.rails


def stream_bridge(state: State, a: Hex, b: Hex) -> bool:
    """Whether a bridge stands over a stream between the hexes, even if the road on either side is cut."""
    over_stream = frozenset((a, b)) in state.board.streams and has_printed_link(state, a, b)
    return over_stream and not state.damage_at(hexside_name((a, b)))


def river_bridge(state: State, hex: Hex) -> bool:
    """Whether a river bridge stands in the hex."""
    return state.board.terrain[hex] == "water" and has_way(state, hex)


def fallen_bridge(state: State, hex: Hex) -> bool:
    """Whether the hex holds a river bridge that is down."""
    return state.board.terrain[hex] == "water" and state.damage_at(hex) is not None


def in_water(state: State, unit: Unit) -> bool:
    """Whether the unit is in or on the water, not on a bridge over it. A rider is where its carrier is."""
    if unit.hex is None or state.terrain_at(unit.hex) != "water":
        return False
    return unit.under or not river_bridge(state, unit.hex)


def submerged(state: State, unit: Unit) -> bool:
    """Whether the unit is an Ogre or a Superheavy in the water (7.144)."""
    return unit.hex in state.board.water and state.type_of(unit).mobility == "ogre" and in_water(state, unit)


def swimming(state: State, unit: Unit) -> bool:
    """Whether the unit is regular infantry in the water, and not riding a hovercraft (5.081)."""
    afloat = unit.riding is not None and not submerged(state, state.units[unit.riding])
    return state.type_of(unit).mobility == "infantry" and not afloat and in_water(state, unit)
