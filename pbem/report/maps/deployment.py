"""Where units may be set up, enter and leave."""

from typing import cast, get_args

from msgspec import Struct

from pbem.board.hexes import Edge, Hex
from pbem.game.entry_exit import entry_hexes
from pbem.game.scenario.forces import Setup
from pbem.game.state import State
from pbem.game.units import Unit


class Area(Struct, frozen=True):
    """A zone in which a side has yet to set up."""

    side: str
    name: str  # empty for the whole map
    hexes: frozenset[Hex]
    limit: int | None  # the most attack strength that may be placed in it

    @property
    def label(self) -> str:
        limit = "" if self.limit is None else f": at most {self.limit} attack strength"
        return f"{self.name} zone{limit}"

    @property
    def caption(self) -> str:
        return f"{self.side} sets up in the {self.label}" if self.name else f"{self.side} sets up anywhere"


class Gate(Struct, frozen=True):
    """A map edge by which a side enters or can escape. `verb` says which."""

    side: str
    edge: Edge
    verb: str


def areas(view: State) -> list[Area]:
    """Return the zones in which sides have yet to set up, in drawing order.

    Where zones overlap, those of an awaited side come out on top, and then those with a strength limit.
    """
    found: list[Area] = []
    if view.phase != "setup" or view.result:
        return found
    for side in view.scenario.sides:
        if side.setup and (side.name in view.awaiting or side.name not in view.played):
            found += _areas_of(view, side.name, side.setup)
    found.sort(key=lambda area: (area.side in view.awaiting, area.limit is not None))
    return [area for area in found if area.hexes]


def _areas_of(view: State, side: str, setup: Setup) -> list[Area]:
    placers = [budget for budget in setup.budgets.values() if not budget.reserve]
    zones = [budget.zones for budget in placers]
    zones += [given.zones or setup.zones for given in setup.given if not given.anywhere]
    limits = setup.strength_limits
    names = dict.fromkeys((*(name for some in zones for name in some), *limits))
    whole = [Area(side, "", frozenset(view.board.spots), None)] * (() in zones)
    found = [Area(side, name, view.scenario.zone(name), limits.get(name)) for name in names]
    return whole + sorted(found, key=lambda area: -len(area.hexes))


def waiting(view: State) -> list[Unit]:
    """Return the units of all sides that are waiting to enter the map."""
    return [unit for side in view.scenario.side_names for unit in view.force(side) if unit.hex is None]


def gates(view: State) -> list[Gate]:
    """Return the edges by which waiting units enter, and those by which a side on the map can escape."""
    found: list[Gate] = []
    for side in () if view.result else view.scenario.sides:
        force = list(view.force(side.name))
        kinds = {(unit.gate, unit.type, unit.hex is None): unit for unit in force}.values()
        entries = [_edge_of(view, entry_hexes(view, unit)) for unit in kinds if unit.hex is None]
        found += [Gate(side.name, edge, "enters") for edge in dict.fromkeys(entries) if edge]
        if any(unit.hex for unit in force):
            exits = (
                *side.escape,
                *(edge for way in side.ways_out if len(way.edges) < 4 for edge in way.edges),
            )
            found += [
                Gate(side.name, edge, "can escape") for edge in dict.fromkeys(exits) if edge not in entries
            ]
    return found


def _edge_of(view: State, hexes: list[Hex]) -> Edge | None:
    """Return the edge of which these hexes make up half or more. Narrower entries are given only in words."""
    for edge in get_args(Edge):
        along = view.board.along(edge)
        if 2 * len(set(along) & set(hexes)) >= len(along):
            return cast(Edge, edge)
    return None
