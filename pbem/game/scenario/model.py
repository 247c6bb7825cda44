"""A scenario or position, complete in itself: its map and tables are inside it."""

from collections.abc import Mapping, Set
from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct

from pbem.board.hexes import Edge, Hex
from pbem.board.map import MapSpec
from pbem.errors import InputError
from pbem.game.scenario.forces import Alert, Hold, Reinforcements, Setup, UnitSpec, WayOut
from pbem.game.scenario.objectives import Award, Criterion, VictoryLevel
from pbem.game.scenario.option_catalogue import role_of
from pbem.game.scenario.tables import Count, Kind, Tables
from pbem.game.scenario.zones import Zone, zones_on

HIDING = frozenset(("mines", "camouflage", "dummies"))
"""The options that make secrets."""

FACE_UP = "face-up"
"""The option that does away with every secret."""


class Side(Struct, frozen=True, omit_defaults=True):
    """One side as the scenario describes it: its units, its set-up, and its ways on and off the map."""

    name: str
    team: str = ""
    objective: str = ""
    enter: tuple[Edge, ...] = ()
    escape: tuple[Edge, ...] = ()
    units: tuple[UnitSpec, ...] = ()
    setup: Setup | None = None
    mines: str = ""
    road_mines: str = ""
    missiles: Count = 0  # cruise missiles off the board (10.05)
    missiles_enter: tuple[Edge, ...] = ()  # if no edge is listed, those that its units enter by
    missile_points: Count = 12  # what the enemy scores for each of those missiles that is fired
    enter_zone: str = ""  # where its units come on, in place of whole edges
    ways_out: tuple[WayOut, ...] = ()
    stay: tuple[str, ...] = ()  # the types that may not escape
    reinforcements: Reinforcements | None = None
    hold: Hold | None = None
    alert: Alert | None = None
    # With no enemy left, the side plays on while any unit ("always") or its train ("train") can escape.
    plays_on: Literal["always", "train"] | None = None


class Scenario(Struct, frozen=True, omit_defaults=True, dict=True):
    """Everything that defines a game before play. docs/reference/scenario-format.md describes the fields."""

    rules: Literal["ogre", "gev"]
    map: MapSpec
    sides: tuple[Side, ...]  # in turn order
    tables: Tables
    id: str = ""
    title: str = ""
    summary: str = ""
    options: tuple[str, ...] = ()
    zones: dict[str, Zone] = {}
    victory: tuple[VictoryLevel, ...] = ()
    capture: bool | None = None  # whether immobile units are captured; by default, only under "gev"
    variations: dict[str, str] = {}  # options of its own, each with a line about it
    awards: tuple[Award, ...] = ()
    setup_order: tuple[str, ...] = ()  # by default, the reverse of the turn order
    screened: bool = False  # the sides set up at the same time, unseen
    roll_for_first: bool = False
    ceasefire: Count | None = None  # the turns without combat after which the sides may agree to stop
    buildings_hold: bool = True  # a side with nothing but buildings is still in the game
    markers: dict[str, str] = {}  # the options' markers that start on the map, each with its hexes
    stock: tuple[str, ...] = ()  # the only armor and infantry that a budget may buy, if any is listed
    look: Literal["classic", "ww2"] = "classic"  # the style of the map and its counters

    @cached_property
    def has_secrets(self) -> bool:
        """Whether any side can know something that another does not."""
        if FACE_UP in self.options:
            return False
        hiding = not HIDING.isdisjoint(map(role_of, self.options))
        return hiding or self.screened or any(unit.latest for side in self.sides for unit in side.units)

    @cached_property
    def _has_teams(self) -> bool:
        return any(side.team for side in self.sides)

    @cached_property
    def sudden_victories(self) -> tuple[VictoryLevel, ...]:
        """The victory levels that end the game as soon as they are met."""
        return tuple(level for level in self.victory if level.at_once)

    @cached_property
    def goals(self) -> tuple[Criterion, ...]:
        """The victory levels' tests that a unit has reached some hex."""
        return tuple(test for level in self.victory for test in level.when if test.reached)

    @cached_property
    def types(self) -> Mapping[Kind, Set[str]]:
        """The codes of the unit types of each kind."""
        found: dict[Kind, set[str]] = {kind: set() for kind in get_args(Kind)}
        for code, type in self.tables.units.items():
            found[type.kind].add(code)
        return found

    @cached_property
    def _zone_hexes(self) -> dict[str, frozenset[Hex]]:
        return zones_on(self.map, tuple(self.zones.items()))

    def zone(self, name: str) -> frozenset[Hex]:
        """Return the hexes of the zone of this name."""
        return self._zone_hexes[name]

    @property
    def uses_overruns(self) -> bool:
        """Whether the game has overruns. If not, it has ramming; no game has both (6.00)."""
        return self.rules == "gev" and "ramming" not in self.options

    @cached_property
    def side_names(self) -> tuple[str, ...]:
        return tuple(side.name for side in self.sides)

    def side(self, name: str) -> Side:
        """The side of this name, in any letter case."""
        for side in self.sides:
            if side.name == name or side.name.lower() == name.lower():
                return side
        raise InputError(f"There is no side `{name}`. The sides are: {', '.join(self.side_names)}.")

    def team_of(self, side: str) -> tuple[str, ...]:
        """Return the names of the side and its allies, in the scenario's order."""
        return tuple(name for name in self.side_names if self.allied(side, name))

    def allied(self, a: str, b: str) -> bool:
        """Whether two sides are the same side, or are in the same team (4.03)."""
        if a == b or not self._has_teams:
            return a == b
        team = self.side(a).team
        return bool(team) and team == self.side(b).team
