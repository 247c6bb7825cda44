"""The state of a game. A side's view of it is the same type."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Literal, TypeAlias

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.board.map import Damage, Terrain, board_of
from pbem.game.scenario.model import Scenario
from pbem.game.scenario.tables import BUILDING, BUILDING_TYPE, UNKNOWN_TYPE, UnitType
from pbem.game.units import COUNTER_SQUADS, Unit, id_order

Phase: TypeAlias = Literal["setup", "movement", "fire", "second movement"]
Marker: TypeAlias = int | str | tuple[str, ...]


_FIELDS = (
    *("scenario", "turn", "phase", "order", "awaiting", "played", "resigned", "overruns", "blasts"),
    *("launched", "result", "units", "points", "conceded", "terrain", "mines", "offboard", "standing"),
    *("markers", "began", "_stacks"),
)
_compared = attrgetter("board.spec", *_FIELDS)


NO_RESULT = "no result"
"""The level of a game that the moderator has ended with no score for anyone. It is not a draw."""


class Result(Struct, frozen=True):
    """How a game ended: the winning side, if any, and the level of victory."""

    winner: str | None
    level: str


class State:
    """A game's position at one moment, or a side's view of it.

    Only `pbem.game.apply` changes a state. The values in it are immutable, so a copy is cheap.
    """

    __slots__ = ("board", "_types", *_FIELDS)

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.board = board_of(scenario.map)  # a moderator's correction may put another in its place
        self._types = scenario.tables.units
        self.turn = 0  # 0 during set-up; every side has a turn 1, a turn 2...
        self.phase: Phase = "setup"
        self.order = scenario.side_names  # the sides, in turn order
        self.awaiting: tuple[str, ...] = ()  # the sides whose orders are due
        self.played: frozenset[str] = frozenset()  # the sides that have played a sheet
        self.resigned: frozenset[str] = frozenset()
        self.units: dict[str, Unit] = {}
        self.points = dict.fromkeys(scenario.side_names, 0)
        self.conceded: dict[str, int] = {}  # the points scored against each unit so far
        self.terrain: dict[str, Damage] = {}  # the hexes, and stream bridges, that play has changed
        self.mines: dict[tuple[str, Hex, bool], int] = {}  # by side, hex, and whether on the road
        self.offboard = {side.name: side.missiles for side in scenario.sides}  # cruise missiles left
        self.began: dict[str, Hex] = {}  # where each unit that has moved in this turn started or entered
        self.overruns: tuple[Hex, ...] = ()  # the hexes overrun in this turn
        self.blasts: tuple[Hex, ...] = ()  # where cruise missiles have exploded in this turn
        self.launched = False  # whether a cruise missile has been launched in this turn
        self.standing: dict[tuple[str, str], tuple[str, ...]] = {}  # standing orders, by side and subject
        self.markers: dict[str, Marker] = {}  # an option's own state
        self.result: Result | None = None
        self._stacks: dict[Hex, tuple[str, ...]] = {}

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, State) and _compared(self) == _compared(other))

    def copy(self) -> "State":
        twin = object.__new__(State)
        twin.scenario, twin.board, twin._types = self.scenario, self.board, self._types
        twin.turn, twin.phase, twin.order, twin.awaiting = self.turn, self.phase, self.order, self.awaiting
        twin.played, twin.resigned, twin.result = self.played, self.resigned, self.result
        twin.overruns, twin.blasts, twin.launched = self.overruns, self.blasts, self.launched
        twin.units, twin._stacks, twin.began = self.units.copy(), self._stacks.copy(), self.began.copy()
        twin.points, twin.conceded = self.points.copy(), self.conceded.copy()
        twin.terrain, twin.mines, twin.offboard = self.terrain.copy(), self.mines.copy(), self.offboard.copy()
        twin.standing, twin.markers = self.standing.copy(), self.markers.copy()
        return twin

    @property
    def to_move(self) -> str | None:
        """The first side whose orders are due, or None if there is none."""
        return self.awaiting[0] if self.awaiting else None

    def type_of(self, unit: Unit) -> UnitType:
        """Return the unit's type, or a placeholder type for a counter that this view cannot identify."""
        try:
            return self._types[unit.type]
        except KeyError:
            return BUILDING_TYPE if unit.type == BUILDING else UNKNOWN_TYPE

    def damage_at(self, place: str) -> Damage | None:
        """What has happened to a hex or a stream bridge, before the game or during it."""
        return self.terrain.get(place) or self.board.damage.get(place)

    def terrain_at(self, hex: Hex) -> Terrain:
        """Return the hex's terrain, as damage has left it."""
        board = self.board
        if hex not in self.terrain and hex not in board.damage:
            return board.terrain[hex]
        damage, printed = self.damage_at(hex), board.terrain[hex]
        if damage == "rubble" or damage == "crater":
            return damage
        return "swamp" if damage and printed == "water" else printed  # 13.021: a fallen bridge

    def at(self, hex: Hex) -> list[Unit]:
        """The units in a hex, in the order of their ids."""
        stack = self._stacks.get(hex, ())
        return [self.units[stack[0]]] if len(stack) == 1 else [*map(self.units.__getitem__, stack)]

    def crowded(self) -> set[Hex]:
        """The hexes that hold several counters, or one with more squads than a counter should have."""
        stacks = self._stacks.items()
        return {hex for hex, ids in stacks if len(ids) > 1 or self.units[ids[0]].squads > COUNTER_SQUADS}

    def near(self, hex: Hex, distance: int) -> list[Unit]:
        """Return the units within `distance` hexes, in no set order. The time does not grow with the army."""
        if len(self._stacks) < 3 * distance * (distance + 1):
            hexes = {held for held in self._stacks if self.board.distance(hex, held) <= distance}
        else:
            hexes = self.board.within([hex], distance)
        return [self.units[unit_id] for held in hexes for unit_id in self._stacks.get(held, ())]

    def enemies_at(self, hex: Hex, side: str) -> list[Unit]:
        if hex not in self._stacks:
            return []
        enemies = []
        for unit_id in self._stacks[hex]:
            unit = self.units[unit_id]
            if unit.side != side and not self.scenario.allied(side, unit.side):
                enemies.append(unit)
        return enemies

    def friends_at(self, hex: Hex, side: str) -> list[Unit]:
        return [unit for unit in self.at(hex) if self.scenario.allied(side, unit.side)]

    def riders(self, carrier: Unit) -> list[Unit]:
        if carrier.hex and self._stacks.get(carrier.hex) == (carrier.id,):
            return []
        near = self.at(carrier.hex) if carrier.hex else self.force(carrier.side)
        return [unit for unit in near if unit.riding == carrier.id]

    def force(self, side: str) -> Iterator[Unit]:
        """A side's units that are on the map or waiting to enter it."""
        return (unit for unit in self.units.values() if unit.side == side and not unit.fate)

    def enemies(self, side: str) -> Iterator[Unit]:
        """The units hostile to a side that are on the map or waiting to enter it."""
        hostile = {name for name in self.points if not self.scenario.allied(side, name)}
        return (unit for unit in self.units.values() if unit.side in hostile and not unit.fate)

    def mines_known_to(self, side: str) -> set[Hex]:
        """Return the hexes with the side's own and allied mines, or in a game with no secrets any mine."""
        secret = self.scenario.has_secrets
        return {hex for layer, hex, _ in self.mines if not secret or self.scenario.allied(layer, side)}

    def put(self, unit: Unit) -> None:
        """Add a unit, or replace the unit that has its id."""
        id, hex = unit.id, unit.hex
        before = self.units.get(id)
        self.units[id] = unit
        if before is None or before.hex != hex:
            if before and before.hex:
                self._unstack(id, before.hex)
            if hex:
                stack = self._stacks.get(hex)
                self._stacks[hex] = tuple(sorted((*stack, id), key=id_order)) if stack else (id,)

    def remove(self, unit_id: str) -> None:
        if hex := self.units.pop(unit_id).hex:
            self._unstack(unit_id, hex)

    def _unstack(self, unit_id: str, hex: Hex) -> None:
        stack = self._stacks.pop(hex)
        if len(stack) > 1:
            at = stack.index(unit_id)
            self._stacks[hex] = stack[:at] + stack[at + 1 :]
