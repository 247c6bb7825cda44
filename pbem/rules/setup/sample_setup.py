"""Writing a legal set-up automatically, as the sample in a first report or for the computer player."""

from collections.abc import Iterator
from itertools import groupby

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.setup.budgets import area
from pbem.rules.setup.placement import SideSetup
from pbem.rules.setup.setup_choices import SampleChoices, SetupChoices

_HEXES_IN_A_LINE = 6  # so that no mail program wraps it
_RANKED = 300_000  # once this many hexes have been ranked, rankings are reused to save time


def draft_setup(view: State, side: str, choices: SetupChoices | None = None) -> list[str]:
    """Return the lines of a legal set-up that spends every budget. Each is tried against the rules."""
    choices = choices or SampleChoices(view, side)
    draft = _Draft(view, side, choices)
    draft.write()
    turns = [
        f"schedule {unit.id} turn {choices.entry_turn(unit.turn or 1, unit.latest)}"
        for unit in view.scenario.side(side).units
        if unit.latest
    ]
    return [*draft.repairs, *draft.lines(), *turns] or ["pass"]


class _Draft:
    """A set-up being written, each choice of which is tried in a check."""

    def __init__(self, view: State, side: str, choices: SetupChoices) -> None:
        self.play, self.choices = Play(view, side, None), choices
        self.side_setup = SideSetup(self.play)
        self.placed: list[tuple[str, Hex]] = []
        self.reserved: list[tuple[str, int]] = []
        self._ranked = 0
        self._rankings: dict[tuple[str, tuple[str, ...]], Iterator[Hex]] = {}
        self.repairs = self.side_setup.veterans.mend_all(self.play)

    def write(self) -> None:
        side_setup, setup = self.side_setup, self.side_setup.setup
        for given in list(side_setup.owed):
            self._place(given.type, 0, () if given.anywhere else given.zones or setup.zones)
        for id in list(side_setup.veterans.unplaced):
            self._place(side_setup.veterans.units[id].type, 0, setup.zones)
        for code, left in side_setup.veterans.squads.items():
            for first in range(0, left, COUNTER_SQUADS):
                squads = min(left - first, COUNTER_SQUADS)
                if not self._place(code, squads, setup.zones):  # single squads may still fit
                    for _ in range(squads):
                        self._place(code, 1, setup.zones)
        for name in side_setup.budgets.budgets:
            told = len(self.placed)
            for infantry in (False, True):
                self._spend(name, infantry)
            self.placed[told:] = sorted(self.placed[told:], key=lambda pair: pair[0][::-1])
        for what, count in (("DUMMY", setup.dummies), ("MINE", setup.mines), ("CRATER", setup.craters)):
            for _ in range(count):
                if not self._place(what, 0, setup.zones if what == "DUMMY" else ()):
                    break

    def _spend(self, name: str, infantry: bool) -> None:
        """Spend one budget on infantry, or on the other types, until it can buy or place no more."""
        budgets, units = self.side_setup.budgets, self.play.scenario.tables.units
        budget = budgets.budgets[name]
        stock = [code for code in budget.types if (units[code].kind == "infantry") == infantry]
        stock = [code for code in stock if budgets.cost(name, code, 0)[1]]
        # Points buy either kind, so some are kept back for infantry.
        kept = (
            budget.points
            / 3
            * (not infantry and any(units[code].kind == "infantry" for code in budget.types))
        )
        while codes := [code for code in stock if not budgets.cannot_pay(name, code, 0)]:
            if kept and budgets.left[name, "points"] <= kept:
                return
            code = self.choices.pick(codes)
            sizes = (
                size for size in range(COUNTER_SQUADS, 0, -1) if not budgets.cannot_pay(name, code, size)
            )
            squads = next(sizes) if infantry else 0
            if budget.reserve:
                self.side_setup.reserve_one(self.play, code, squads)
                self.reserved.append((code, squads or 1))
            elif not self._place(code, squads, budgets.zones(name, code)):
                stock.remove(code)

    def _place(self, what: str, squads: int, zones: tuple[str, ...]) -> bool:
        """Place a counter in the best hex that the rules allow, and return whether there was one."""
        for hex in self._hexes(what, zones):
            try:
                self.side_setup.place_one(self.play, what, hex, squads)
            except Illegal:
                continue
            self.placed.append((f"{squads} {what}" if squads else self._called(what), hex))
            return True
        return False

    def _hexes(self, what: str, zones: tuple[str, ...]) -> Iterator[Hex]:
        state = self.play.state
        if self._ranked > _RANKED:
            yield from self._rankings.get((what, zones), ())
        hexes = sorted(area(state.scenario, zones) or state.board.spots)
        self._ranked += len(hexes)
        self._rankings[what, zones] = iter(self.choices.rank(what, hexes, state))
        yield from self._rankings[what, zones]

    def _called(self, code: str) -> str:
        """Return the word for a type in this scenario's orders: its own id prefix, or else its code."""
        kind = self.play.scenario.tables.units.get(code)
        return kind.stem if kind and kind.stem else code

    def lines(self) -> Iterator[str]:
        for what, pairs in groupby(self.placed, key=lambda pair: pair[0]):
            hexes = [hex for _, hex in pairs]
            for start in range(0, len(hexes), _HEXES_IN_A_LINE):
                yield f"place {what} at {' '.join(hexes[start : start + _HEXES_IN_A_LINE])}"
        totals: dict[str, int] = {}
        for code, count in self.reserved:
            totals[code] = totals.get(code, 0) + count
        yield from (f"reserve {count} {self._called(code)}" for code, count in totals.items())
