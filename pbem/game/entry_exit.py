"""Where a unit may come onto the map, and where it may leave (5.12)."""

from typing import get_args

from pbem.board.hexes import Edge, Hex
from pbem.board.map import hexside_name
from pbem.game.ground import is_cut
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.text import listed


def entry_hexes(state: State, unit: Unit) -> list[Hex]:
    """Return the hexes at which a waiting unit may enter the map."""
    board, side = state.board, state.scenario.side(unit.side)
    gate = unit.gate or side.enter_zone
    if gate in board.spots:
        return _at_or_beside(state, unit, gate)
    if gate in state.scenario.zones:
        return [hex for hex in sorted(state.scenario.zone(gate)) if board.edges(hex)]
    edges = [edge for edge in get_args(Edge) if edge == gate] or side.enter
    return [hex for edge in edges for hex in board.along(edge)]


def _at_or_beside(state: State, unit: Unit, gate: Hex) -> list[Hex]:
    """Return the entry hex `gate` and, if it is blocked, the nearest free edge hex on each side of it."""

    def free(hex: Hex) -> bool:
        return not state.enemies_at(hex, unit.side) and state.terrain_at(hex) != "crater"

    if free(gate) or not (edges := state.board.edges(gate)):
        return [gate]
    row = sorted(state.board.along(edges[0]), key=state.board.spots.__getitem__)
    before, after = row[: row.index(gate)], row[row.index(gate) + 1 :]
    return [gate, *[*filter(free, reversed(before))][:1], *[*filter(free, after)][:1]]


def entry_in_words(state: State, unit: Unit) -> str:
    """Return a phrase that says where the unit enters, such as "on the south edge"."""
    scenario, side = state.scenario, state.scenario.side(unit.side)
    gate = unit.gate or side.enter_zone
    if gate in state.board.spots:
        return f"at {listed(entry_hexes(state, unit), 'or')}"
    if gate in scenario.zones:
        return f"by the map's edge in {scenario.zones[gate].about or f'the {gate} area'}"
    return f"on the {gate or listed(side.enter, 'or')} edge"


def escape_edges(state: State, unit: Unit, hex: Hex) -> list[Edge]:
    """The edges by which this unit could escape from this hex."""
    scenario, side = state.scenario, state.scenario.side(unit.side)
    if unit.type in side.stay or not (edges := state.board.edges(hex)):
        return []
    open = set(side.escape)
    for way in side.ways_out:
        if (not way.types or unit.type in way.types) and (not way.zone or hex in scenario.zone(way.zone)):
            open.update(way.edges)
    return [edge for edge in edges if edge in open]


def escape_in_words(state: State, side_name: str) -> str:
    """A sentence on how a side's units may escape."""
    scenario, side = state.scenario, state.scenario.side(side_name)
    ways = [f"by the {listed(side.escape, 'or')} edge"] if side.escape else []
    for way in side.ways_out:
        where = f"by the {listed(way.edges, 'or')} edge" if len(way.edges) < 4 else "by any edge"
        zone = way.zone and f" in {scenario.zones[way.zone].about or f'the {way.zone} area'}"
        ways.append(where + zone + (f" ({listed(way.types)} only)" if way.types else ""))
    if not ways:
        return "You have no edge to escape by."
    return f"Your units escape {', or '.join(ways)}." + (
        f" {listed(side.stay)} may not." if side.stay else ""
    )


def cut_ahead(state: State, origin: Hex | None, hex: Hex) -> bool:
    """Whether a train that went from `origin` into the hex would run off the rails (9.024)."""
    return is_cut(state, hex) or bool(origin and state.damage_at(hexside_name((origin, hex))))


def rails_open_to(state: State, half: Unit) -> set[Hex]:
    """The hexes that a train on the map can still reach, forwards or backwards."""
    board, found = state.board, {half.hex} if half.hex else set()
    frontier = list(found)
    while frontier:
        here = frontier.pop()
        for hex in board.neighbours(here):
            if hex not in found and frozenset((here, hex)) in board.rails and not cut_ahead(state, here, hex):
                found.add(hex)
                frontier.append(hex)
    return found


def is_trapped(state: State, half: Unit) -> bool:
    """Whether this is a train on the map with no uncut track to any hex that it could escape from.

    If the scenario gives it no such hex, the train is trapped when it can reach no other hex at all.
    """
    if half.hex is None or state.type_of(half).kind != "train":
        return False
    reached = rails_open_to(state, half)
    exits = {hex for hex in state.board.rail_hexes if escape_edges(state, half, hex)}
    return not reached & exits if exits else len(reached) == 1
