"""The order pad's tables for a set-up: each piece, what pays for it, and where it may go."""

from typing import Any

from pbem.board.hexes import Hex
from pbem.game.figures import printed_strength
from pbem.game.state import State
from pbem.orders.sheet import read_sheet
from pbem.report.pages.board_drawing import BoardDrawing
from pbem.report.table.setup.lineup import Lineup
from pbem.report.table.setup.shop import name_of
from pbem.report.table.setup.stock import Piece, Stock, Way, alike, figures_of, words_for
from pbem.report.table.unit_types import bulk
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.setup.budgets import area
from pbem.rules.setup.placement import SideSetup
from pbem.rules.setup.sample_setup import draft_setup


class SetupTables:
    """Builds one side's set-up tables.

    The pad cannot ask the rules, so each way to get a piece becomes an offer with its area and its limits.
    """

    def __init__(self, view: State, side: str, board_drawing: BoardDrawing) -> None:
        self._view, self._side, self._board_drawing = view, side, board_drawing
        self._start = SideSetup(play := Play(view, side, None))
        self._stock = Stock(play, self._start)
        self._alike = alike(view, board_drawing.hexes)
        self._areas: list[str] = []
        self._tried: dict[
            tuple[str, int], set[Hex]
        ] = {}  # by type, and what gives the piece if anything does

    def data(self) -> dict[str, Any]:
        """Return the set-up tables, with a sample set-up, for the pad's script."""
        view, scenario = self._view, self._view.scenario
        lines, setup = draft_setup(view, self._side), self._start.setup
        sample = Lineup(view, self._side, lines, read_sheet("\n".join(lines)).orders)
        keys = (
            "reserve " * (not one.hex) + words_for(setup, unit.type, unit.title, unit.squads)
            if (unit := one.unit)
            else one.words
            for one in sample.laid
        )
        return {
            "purses": {
                key: {"label": purse.label, "total": purse.total} | ({"owed": True} if purse.owed else {})
                for key, purse in self._stock.purses.items()
            },
            "pieces": {key: self._piece(piece) for key, piece in self._stock.pieces.items()},
            "areas": self._areas,
            "limits": [
                {"name": zone, "most": most, "area": self._board_drawing.area(scenario.zone(zone))}
                for zone, most in self._start.setup.strength_limits.items()
            ],
            "schedules": [
                {"unit": spec.id, "turns": list(range(spec.turn or 1, spec.latest + 1))}
                for spec in scenario.side(self._side).units
                if spec.latest
            ],
            "sample": [{"piece": key, "hex": one.hex} for key, one in zip(keys, sample.laid, strict=True)],
        }

    def _piece(self, piece: Piece) -> dict[str, Any]:
        view, unit, offers = self._view, piece.unit, [self._offer(piece, way) for way in piece.ways]
        data = {name: getattr(piece, name) for name in ("code", "words", "squads", "reserve")} | {
            "name": name_of(piece),
            "offers": offers,
        }
        if not unit:
            return data | {"about": piece.name, "bulk": 0, "fills": piece.code == "CRATER", "strength": 0}
        return data | {
            "about": ": ".join(filter(None, (piece.name, figures_of(view, unit)))),
            "face": self._board_drawing.face(view, unit),
            "bulk": bulk(view, unit),
            "strength": printed_strength(view, unit),
        }

    def _offer(self, piece: Piece, way: Way) -> dict[str, Any]:
        hexes = set() if piece.reserve else self._legal(piece, way)
        terms: dict[str, object] = (
            {"limited": True} if self._stock.purses[way.purse].kind != "markers" else {}
        )
        if given := way.given:
            terms = {"apart": given.apart, "single": given.one_per_hex and "given", "binding": True}
        elif way.budget is not None:
            budgets = self._start.budgets
            budget = budgets.budgets[way.budget]
            hexes &= area(self._view.scenario, budgets.zones(way.budget, piece.code)) or hexes
            terms |= {
                "most": budget.most.get(piece.code),
                "single": budget.one_per_hex and f"budget {way.budget}",
            }
        if (zone := self._board_drawing.area(hexes)) not in self._areas:
            self._areas.append(zone)
        return {"purse": way.purse, "cost": way.cost, "area": self._areas.index(zone), **terms}

    def _legal(self, piece: Piece, way: Way) -> set[Hex]:
        """Return the hexes in which the piece could be the first to be placed."""
        if (key := (piece.code, id(way.given))) in self._tried:
            return set(self._tried[key])
        found = self._tried[key] = set()
        for hexes in self._alike:
            side_setup = self._start.copy()
            side_setup.owed = [way.given] if way.given else []
            try:
                side_setup.place_one(
                    Play(self._view, self._side, None), piece.code, hexes[0], min(piece.squads, 1)
                )
            except Illegal:
                continue
            found.update(hexes)
        return set(found)
