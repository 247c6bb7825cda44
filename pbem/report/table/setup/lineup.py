"""A set-up as a draft has it: each piece with the line that placed it, and where more could go."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.game.events import Event, MineLaid, Placed, Secret, TerrainChanged
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders import model
from pbem.orders.sheet import read_sheet
from pbem.report.table.setup.stock import Stock, alike, words_for
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.groups.shorthand import settled
from pbem.rules.setup.budgets import area
from pbem.rules.setup.opening import run_setup_lines


class Laid(NamedTuple):
    """A piece that the draft places, or with no hex holds in reserve."""

    line: int  # counted from 0
    words: str
    hex: Hex | None
    unit: Unit | None  # None for a mine or a crater


class Change(NamedTuple):
    """An edit to a draft, as a `Choice` makes it."""

    drop: tuple[int, ...]
    add: tuple[str, ...]


class _WatchedPlay(Play):
    """A check that remembers which order each event came from."""

    def __init__(self, view: State, side: str) -> None:
        super().__init__(view, side, None)
        self.caused: list[tuple[model.Order, Event]] = []

    def emit(self, event: Event) -> None:
        super().emit(event)
        if self.order:
            self.caused.append((self.order, event.inner if isinstance(event, Secret) else event))


class Lineup:
    """The lines of a set-up, run by the rules. `orders` is those lines as read, as reading them is slow."""

    def __init__(self, view: State, side: str, lines: Sequence[str], orders: Sequence[model.Order]) -> None:
        self.view, self.side, self.lines = view, side, lines
        self._play = play = _WatchedPlay(view, side)
        self._all = settled(play, list(orders))
        self.orders = [
            one for one in self._all if not isinstance(one, model.Say | model.Salt | model.Standing)
        ]
        self.side_setup = run_setup_lines(play, self.orders, readable=False)
        self.state, self.problems = play.state, play.problems

    @cached_property
    def stock(self) -> Stock:
        return Stock(self._play, self.side_setup)

    @cached_property
    def laid(self) -> list[Laid]:
        return list(self._laid())

    def _laid(self) -> Iterator[Laid]:
        for order, event in self._play.caused:
            line = order.line - 1
            if isinstance(event, MineLaid):
                yield Laid(line, "ROAD " * event.road + "MINE", event.hex, None)
            elif isinstance(event, TerrainChanged):
                yield Laid(line, "CRATER", event.place, None)
            elif isinstance(event, Placed) and not (isinstance(order, model.Arm) or event.unit.riding):
                unit = event.unit
                named = unit.id in self.side_setup.veterans.units and not unit.squads
                words = (
                    unit.id if named else words_for(self.side_setup.setup, unit.type, unit.title, unit.squads)
                )
                yield Laid(line, words, unit.hex, unit)

    def change(self, *add: str, without: Laid | None = None, dropping: Sequence[model.Order] = ()) -> Change:
        """Return the edit that adds these lines, and takes out a piece or some orders.

        Whatever shared a line with those is written again.
        """
        lines = {order.line - 1 for order in dropping} | ({without.line} if without else set())
        lines |= self._standing_alone
        if not lines:
            return Change((), add)
        kept = [one for one in self.laid if one.line in lines and one is not without]
        laying = {id(order) for order, event in self._play.caused if _lays(order, event)}
        others = (one for one in self._all if one.line - 1 in lines and id(one) not in laying)
        texts = [one.text for one in others if one not in dropping and not isinstance(one, model.Pass)]
        return Change(tuple(sorted(lines)), (*_written(kept), *texts, *add))

    @cached_property
    def _standing_alone(self) -> set[int]:
        """The lines that cannot have another beside them: `pass`, and `use the sample setup`."""
        if len({order.line for order in self.orders}) != 1:
            return set()
        number = self.orders[0].line - 1
        typed = read_sheet("".join(self.lines[number : number + 1])).orders
        return {number} if any(isinstance(one, model.Pass | model.SampleSetup) for one in typed) else set()

    def after(self, change: Change) -> "Lineup":
        """Return the set-up as this edit would leave it. It can be asked about, but not edited further."""
        kept = (order for order in self._all if order.line - 1 not in change.drop)
        return Lineup(self.view, self.side, (), (*kept, *read_sheet("\n".join(change.add)).orders))

    def refusal(self, words: str, hex: Hex) -> str:
        """Return why the rules would refuse one more such piece in the hex, or "" if they would not."""
        count, _, code = words.partition(" ")
        what, squads = (code, int(count)) if count.isdigit() else (words, None)
        try:
            self.side_setup.copy().place(
                self._play.trial(), model.Place(what, (hex,), squads, line=0, text="")
            )
        except Illegal as fault:
            return fault.message
        return ""

    def free_hexes(self, words: str) -> list[Hex]:
        """Return the hexes that hold none of the draft's pieces, and could take this one."""
        board, taken = self.state.board, {one.hex for one in self.laid}
        gaps = {given.apart for given in self.side_setup.owed if given.apart}
        types = {one.type for given in self.side_setup.setup.given for one in (given, given.instead) if one}
        posts = [one.hex for one in self.laid if one.hex and one.unit and one.unit.type in types]
        near = (board.within([post], gap - 1) for gap in gaps for post in posts)
        groups = alike(self.state, (hex for hex in self._at_most(words) if hex not in taken), *near)
        return [hex for hexes in groups if not self.refusal(words, hexes[0]) for hex in hexes]

    def _at_most(self, words: str) -> Collection[Hex]:
        """Return the hexes that are worth trying, since the rules take long to explain a wrong zone."""
        setup, everywhere = self.side_setup.setup, self.state.board.spots
        placing = [budget for budget in setup.budgets.values() if not budget.reserve]
        roams = any(given.anywhere for given in setup.given) or words.split()[-1] in ("MINE", "CRATER")
        if roams or not (setup.zones and all(budget.zones for budget in placing)):
            return everywhere
        zones = {*setup.zones, *(zone for given in setup.given for zone in given.zones)}
        zones |= {zone for budget in placing for zone in (*budget.zones, *budget.also_in.values())}
        return sorted(area(self.state.scenario, tuple(zones)) or everywhere)


def _lays(order: model.Order, event: Event) -> bool:
    return isinstance(order, model.Place | model.Reserve) or isinstance(event, MineLaid)


def line_for(words: str, *hexes: Hex) -> str:
    """Return the line that places a piece in each of these hexes, or with none reserves one."""
    if hexes:
        return f"place {words} at {' '.join(hexes)}"
    return f"reserve {words}" if words.split()[0].isdigit() else f"reserve 1 {words}"


def _written(pieces: list[Laid]) -> Iterator[str]:
    for (words, placed), run in groupby(pieces, key=lambda one: (one.words, bool(one.hex))):
        hexes = [one.hex or "" for one in run]
        # `place 3 INF` is three squads in each hex, however many are listed.
        yield from [line_for(words, *hexes)] if placed else [line_for(words)] * len(hexes)
