"""The order pad's tables for a set-up: each piece, what pays for it, and where it may go."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pbem.board.hexes import Hex
from pbem.game import ground
from pbem.game.figures import printed_strength
from pbem.game.scenario.forces import Given, Setup
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit, new_unit
from pbem.orders.model import Place, Reserve
from pbem.orders.sheet import read_sheet
from pbem.report.document.phrases import printed_figures
from pbem.report.pages.board_drawing import BoardDrawing
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.setup.budgets import Budgets, area
from pbem.rules.setup.placement import SideSetup
from pbem.rules.setup.sample_setup import draft_setup

_SUMS = {"armor": "armor units", "infantry": "squads", "points": "points"}


def bulk(view: State, unit: Unit) -> int:
    """Return the room that a unit takes in a hex, counted in squads (5.02, 9.023, 11.05)."""
    return 0 if view.type_of(unit).kind in ("train", "building") else unit.squads or COUNTER_SQUADS


class SetupTables:
    """Builds one side's set-up tables.

    A piece is a counter or marker that can be placed, and a purse is a budget or stock that pays for pieces.
    An offer is one way to get a piece: a purse, a cost and an area. A piece's offers are in the order in
    which the judge uses them.
    """

    def __init__(self, view: State, side: str, board_drawing: BoardDrawing) -> None:
        self._view, self._side, self._board_drawing = view, side, board_drawing
        self._setup = view.scenario.side(side).setup or Setup()
        self._purses: dict[str, dict[str, Any]] = {}
        self._pieces: dict[str, dict[str, Any]] = {}
        self._areas: list[str] = []
        self._alike: dict[object, list[Hex]] = {}
        zones = [view.scenario.zone(name) for name in view.scenario.zones]
        for hex in board_drawing.hexes:
            ways = (ground.has_way(view, hex), ground.river_bridge(view, hex), hex in view.board.rail_hexes)
            lie = (view.terrain_at(hex), view.board.terrain[hex], ways, hex if view.at(hex) else "")
            self._alike.setdefault((lie, *(hex in zone for zone in zones)), []).append(hex)

    def data(self) -> dict[str, Any]:
        """Return the set-up tables, with a sample set-up, for the pad's script."""
        self._stock_given()
        self._stock_veterans()
        self._stock_budgets()
        self._stock_markers()
        scenario = self._view.scenario
        return {
            "purses": self._purses,
            "pieces": self._pieces,
            "areas": self._areas,
            "limits": [
                {"name": zone, "most": most, "area": self._board_drawing.area(scenario.zone(zone))}
                for zone, most in self._setup.strength_limits.items()
            ],
            "schedules": [
                {"unit": spec.id, "turns": list(range(spec.turn or 1, spec.latest + 1))}
                for spec in scenario.side(self._side).units
                if spec.latest
            ],
            "sample": list(self._sample()),
        }

    def _stock_given(self) -> None:
        for number, given in enumerate(self._setup.given):
            name = given.title or self._view.scenario.tables.units[given.type].name
            self._purses[purse := f"given {number}"] = {"label": name, "total": given.count, "owed": True}
            for code in (given.type, *([given.instead.type] if given.instead else [])):
                terms = {"apart": given.apart, "single": given.one_per_hex and "given", "binding": True}
                self._offer(code, 0, False, purse, 1, self._legal(code, 0, given), **terms)

    def _stock_veterans(self) -> None:
        veterans = SideSetup(Play(self._view, self._side, None)).veterans
        for code, total in (
            Counter(veterans.units[id].type for id in veterans.unplaced) + veterans.squads
        ).items():
            purse = f"surviving {code}"
            self._purses[purse] = {"label": purse, "total": total, "owed": True}
            for squads in range(min(total, COUNTER_SQUADS), 0, -1) if veterans.squads[code] else (0,):
                hexes = self._legal(code, squads)
                self._offer(code, squads, False, purse, squads or 1, hexes, limited=True)

    def _stock_budgets(self) -> None:
        scenario = self._view.scenario
        budgets = Budgets(scenario, self._setup)
        for name, budget in budgets.budgets.items():
            for code in budget.types:
                infantry = scenario.tables.units[code].kind == "infantry"
                legal = set() if budget.reserve else self._legal(code, int(infantry))
                hexes = legal & (area(scenario, budgets.zones(name, code)) or legal)
                for squads in range(COUNTER_SQUADS, 0, -1) if infantry else (0,):
                    sum, cost = budgets.cost(name, code, squads)
                    if cost > (total := budgets.left[name, sum]):
                        continue
                    label = _SUMS[sum] + (f" ({name})" if name else "")
                    self._purses[key := f"{sum} {name}"] = {"label": label, "total": total}
                    terms = {"most": budget.most.get(code), "single": budget.one_per_hex and f"budget {name}"}
                    self._offer(code, squads, budget.reserve, key, cost, hexes, limited=True, **terms)

    def _stock_markers(self) -> None:
        for code, name in (
            ("DUMMY", "dummies"),
            ("MINE", "mines"),
            ("ROAD MINE", "mines"),
            ("CRATER", "craters"),
        ):
            if (total := getattr(self._setup, name)) and (hexes := self._legal(code, 0)):
                self._purses[name] = {"label": name, "total": total}
                self._offer(code, 0, False, name, 1, hexes)

    def _legal(self, code: str, squads: int, given: Given | None = None) -> set[Hex]:
        """Return the hexes in which a piece may be placed.

        Hexes with the same terrain and zones are alike, so only one of each group is tried.
        """
        found = set()
        for hexes in self._alike.values():
            side_setup = SideSetup(play := Play(self._view, self._side, None))
            side_setup.owed = [given] if given else []
            try:
                side_setup.place_one(play, code, hexes[0], squads)
            except Illegal:
                continue
            found.update(hexes)
        return found

    def _offer(
        self,
        code: str,
        squads: int,
        reserve: bool,
        purse: str,
        cost: float,
        hexes: set[Hex],
        **terms: object,
    ) -> None:
        if (zone := self._board_drawing.area(hexes)) not in self._areas:
            self._areas.append(zone)
        piece = self._pieces.setdefault(_key(code, squads, reserve), self._piece(code, squads, reserve))
        piece["offers"].append({"purse": purse, "cost": cost, "area": self._areas.index(zone), **terms})

    def _piece(self, code: str, squads: int, reserve: bool) -> dict[str, Any]:
        view, words = self._view, _key(code, squads, False)
        piece = {"code": code, "words": words, "squads": squads, "reserve": reserve, "offers": []}
        if not (kind := view.scenario.tables.units.get(code)):
            return piece | {"about": code.capitalize(), "bulk": 0, "fills": code == "CRATER", "strength": 0}
        unit = new_unit(kind, code, self._side, code, None).with_figures(squads=squads or None)
        return piece | {
            "about": ": ".join(filter(None, (kind.name, printed_figures(kind)))),
            "face": self._board_drawing.face(view, unit),
            "bulk": bulk(view, unit),
            "strength": printed_strength(view, unit),
        }

    def _sample(self) -> Iterator[dict[str, Any]]:
        """Yield the pieces and hexes of the sample set-up that the first report suggests."""
        tables = self._view.scenario.tables
        # The sample calls a type by the scenario's own word for it, as JEEP for GEV.
        for order in read_sheet("\n".join(draft_setup(self._view, self._side))).orders:
            if isinstance(order, Place):
                piece = _key(tables.type_named(order.what) or order.what, order.count or 0, False)
                yield from ({"piece": piece, "hex": hex} for hex in order.hexes)
            for count, word in order.units if isinstance(order, Reserve) else ():
                code = tables.type_named(word) or word
                full, rest = divmod(count, COUNTER_SQUADS)
                sizes = [COUNTER_SQUADS] * full + [rest] * bool(rest)
                for squads in sizes if tables.units[code].kind == "infantry" else [0] * count:
                    yield {"piece": _key(code, squads, True), "hex": None}


def _key(code: str, squads: int, reserve: bool) -> str:
    return "reserve " * reserve + (f"{squads} {code}" if squads else code)
