"""What a side can set up: each piece, what pays for it, and which hexes are alike to the rules."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game import ground
from pbem.game.scenario.forces import Given, GivenType, Setup
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit, new_unit
from pbem.report.document.phrases import printed_figures
from pbem.rules.engine.play import Play
from pbem.rules.setup.placement import SideSetup

_SUMS = {"armor": "armor units", "infantry": "squads", "points": "points"}
_MARKERS = {"DUMMY": "dummies", "MINE": "mines", "ROAD MINE": "mines", "CRATER": "craters"}


class Purse(Struct, frozen=True):
    """A budget, or a stock of free pieces."""

    kind: Literal["given", "veterans", "budget", "markers"]
    label: str
    total: float
    left: float

    @property
    def owed(self) -> bool:
        """Whether all of it must be placed."""
        return self.kind in ("given", "veterans")


class Way(Struct, frozen=True):
    """One way to get a piece."""

    purse: str
    cost: float
    open: bool  # the purse can still pay
    given: Given | None = None
    budget: str | None = None


class Piece(Struct):
    """A counter or marker that can be placed or reserved. Its ways are in the order that the judge tries."""

    code: str
    words: str  # for it in a `place` line
    squads: int
    reserve: bool
    name: str
    unit: Unit | None  # None for a mine or a crater
    ways: list[Way]

    @property
    def key(self) -> str:
        return "reserve " * self.reserve + self.words

    @property
    def way(self) -> Way | None:
        """The first way that is still open."""
        return next((way for way in self.ways if way.open), None)


class Stock:
    """A side's purses and pieces, at some point in its set-up."""

    def __init__(self, play: Play, side_setup: SideSetup) -> None:
        self._play, self._side_setup, self._types = play, side_setup, play.scenario.tables.units
        self.purses: dict[str, Purse] = {}
        self.pieces: dict[str, Piece] = {}
        self._stock_given()
        self._stock_veterans()
        self._stock_budgets()
        self._stock_markers()

    def _stock_given(self) -> None:
        for number, given in enumerate(self._side_setup.setup.given):
            left = sum(one is given for one in self._side_setup.owed)
            name = given.title or self._types[given.type].name
            self.purses[purse := f"given {number}"] = Purse("given", name, given.count, left)
            kinds: list[GivenType] = [given, *filter(None, [given.instead])]
            for one in kinds:
                unit = self._unit(one.type).with_figures(defense=one.defense, sp=one.sp)
                squads = int(self._types[one.type].kind == "infantry")
                unit = replace(unit, title=given.title, squads=squads)
                self._add(one.type, unit, Way(purse, 1, bool(left), given=given))

    def _stock_veterans(self) -> None:
        now = self._side_setup.veterans
        start = SideSetup(self._play).veterans if now.units else now
        at_first, still = (
            Counter(one.units[id].type for id in one.unplaced) + one.squads for one in (start, now)
        )
        for code, total in at_first.items():
            purse = f"surviving {code}"
            self.purses[purse] = Purse("veterans", purse, total, still[code])
            for squads in range(min(total, COUNTER_SQUADS), 0, -1) if start.squads[code] else (0,):
                unit = now.next_of(code) or self._unit(code, squads)
                self._add(code, unit, Way(purse, squads or 1, (squads or 1) <= still[code]))

    def _stock_budgets(self) -> None:
        budgets = self._side_setup.budgets
        for name, budget in budgets.budgets.items():
            for code in budget.types:
                for squads in range(COUNTER_SQUADS, 0, -1) if self._types[code].kind == "infantry" else (0,):
                    sum, cost = budgets.cost(name, code, squads)
                    if cost > (total := float(getattr(budget, sum))):
                        continue
                    label = _SUMS[sum] + (f" ({name})" if name else "")
                    self.purses[purse := f"{sum} {name}"] = Purse(
                        "budget", label, total, budgets.left[name, sum]
                    )
                    unit = self._unit(code, squads)
                    way = Way(purse, cost, not budgets.cannot_pay(name, code, squads), budget=name)
                    self._add(code, unit.with_figures(sp=budget.sp if unit.sp else None), way, budget.reserve)

    def _stock_markers(self) -> None:
        start, state = self._play.start, self._play.state
        used = {
            "dummies": sum(unit.type == "DUMMY" for id, unit in state.units.items() if id not in start.units),
            "mines": sum(state.mines.values()) - sum(start.mines.values()),
            "craters": sum(start.terrain.get(hex) != damage for hex, damage in state.terrain.items()),
        }
        for code, name in _MARKERS.items():
            possible = code != "ROAD MINE" or state.board.road_hexes or state.board.rail_hexes
            if (total := getattr(self._side_setup.setup, name)) and possible:
                self.purses[name] = Purse("markers", name, total, total - used[name])
                unit = self._unit(code) if code in self._types else None
                self._add(code, unit, Way(name, 1, used[name] < total))

    def _unit(self, code: str, squads: int = 0) -> Unit:
        kind = self._types[code]
        unit = new_unit(kind, kind.stem or code, self._play.side, code, None)
        return unit.with_figures(squads=squads or None)

    def _add(self, code: str, unit: Unit | None, way: Way, reserve: bool = False) -> None:
        squads, title = (unit.squads, unit.title) if unit else (0, "")
        name = self._types[code].name if unit else code.capitalize()
        piece = Piece(
            code, words_for(self._side_setup.setup, code, title, squads), squads, reserve, name, unit, []
        )
        piece = self.pieces.setdefault(piece.key, piece)
        if way.open and not piece.way:
            piece.unit = unit
        piece.ways.append(way)


def words_for(setup: Setup, code: str, title: str, squads: int) -> str:
    """Return a piece's words in a `place` line. Only its title tells one given CP from another."""
    shared = title and sum(given.type == code for given in setup.given) > 1
    return title.upper() if shared else f"{squads} {code}" if squads else code


def figures_of(view: State, unit: Unit) -> str:
    """Return the figures that the unit starts with, which a scenario may have raised above its type's."""
    kind = view.type_of(unit)
    printed = printed_figures(kind if unit.defense is None else replace(kind, defense=unit.defense))
    return ", ".join(filter(None, (printed, f"{unit.sp} SP" * bool(unit.sp))))


def alike(view: State, hexes: Iterable[Hex], *areas: Iterable[Hex]) -> list[list[Hex]]:
    """Group hexes by terrain, units, zones and these areas, so that only one of each need be tried."""
    board, scenario, hexes = view.board, view.scenario, list(hexes)
    marked = [*map(scenario.zone, scenario.zones), board.road_hexes, board.rail_hexes, *areas]
    marks = dict.fromkeys(board.spots, 0)
    for bit, area in enumerate(marked):
        for hex in area:
            marks[hex] |= 1 << bit
    ways, groups = board.road_hexes | board.rail_hexes, dict[object, list[Hex]]()
    held = {unit.hex for unit in view.units.values()}
    for hex in hexes:
        way = hex in ways and (ground.has_way(view, hex), ground.river_bridge(view, hex))
        there = tuple((unit.side, unit.type, unit.squads) for unit in view.at(hex)) if hex in held else ()
        lie = (view.terrain_at(hex), board.terrain[hex], way, marks[hex], there)
        groups.setdefault(lie, []).append(hex)
    return list(groups.values())
