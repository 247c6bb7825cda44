"""Finding a sheet's other lines for the same unit, and the faults that only the whole sheet shows."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from itertools import filterfalse, takewhile

from pbem.orders import limits
from pbem.orders import model as m
from pbem.orders.members import action_of, members_of
from pbem.rules.engine.names import own_unit
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.rules.groups.members import id_of, units_in
from pbem.rules.groups.roster import Roster


class LineIndex:
    """Each unit's fire lines and first moves, as the sheet reads before it runs."""

    def __init__(self, play: Play, orders: list[m.Order]) -> None:
        self._play, self._orders = play, orders
        self._above_fire = {*map(id, takewhile(_is_no_attack, orders))}
        self._by_unit: dict[bool, dict[str, list[m.Order]]] = {}

    @cached_property
    def roster(self) -> Roster:
        return Roster(self._play, self._orders)

    def lines_for(self, unit_id: str, fire: bool) -> list[m.Order]:
        """Return the unit's fire lines or its moves. A line for the `rest` counts only if it has no other."""
        if fire not in self._by_unit:
            named, mopping = (defaultdict[str, list[m.Order]](list) for _ in range(2))
            moves = (line for line in self.roster.orders if _is_first_move(action_of(line)))
            for line in filterfalse(_is_no_attack, self.roster.orders) if fire else moves:
                sure = set(self.roster.ids(line))
                for id in self.roster.ids(line, with_rest=True):
                    (named if id in sure else mopping)[id].append(line)
            self._by_unit[fire] = {**mopping, **named}
        return self._by_unit[fire].get(unit_id, [])

    def has_fire_above(self, line: m.Order) -> bool:
        return id(line) not in self._above_fire

    def above(self, line: m.Order, unit_id: str, fire: bool) -> list[m.Order]:
        """Return those of `lines_for` that stand above this line."""
        place_of, place = self.roster.place_of, self.roster.place_of(line)
        if fire and not self.has_fire_above(line):
            return []
        return [*takewhile(lambda other: place_of(other) < place, self.lines_for(unit_id, fire))]


def _is_no_attack(order: m.Order) -> bool:
    return type(order) is m.Move or type(action_of(order)) is not m.Fire


def _is_first_move(order: m.Order) -> bool:
    return isinstance(order, (m.Move, m.Overrun)) and not order.second


def check_hold(play: Play, line: m.Order, index: LineIndex) -> None:
    """Check a `hold` line. It has no effect of its own, and no other line may gainsay it by name.

    A unit may still move and then hold.
    """
    hold, place_of = action_of(line), index.roster.place_of
    assert isinstance(hold, m.HoldBack)
    for unit in (own_unit(play, one) for one in index.roster.members(line) if isinstance(one, str)):
        if play.state.type_of(unit).kind == "train" and not hold.fire:
            raise Illegal("9.02", f"{unit.id} goes as far as its speed says. To slow it, write `speed`.")
        for other in index.lines_for(unit.id, hold.fire):
            names = (id_of(play, one) for one in members_of(other) if not isinstance(one, m.Group))
            if (hold.fire or place_of(other) > place_of(line)) and not other.condition and unit.id in names:
                raise Ambiguous(None, f"{unit.id} also has an order in line {other.line}. Keep one.")


def check_size(play: Play, orders: list[m.Order]) -> None:
    """Raise Illegal if the sheet's groups stand for too many units in all."""
    size = 0
    for member in (one for line in orders if isinstance(line, m.GroupOrder) for one in line.members):
        with suppress(Illegal):
            size += len(units_in(play, member)) if isinstance(member, m.Group) else 1
        if size > limits.GROUP_UNITS:
            most = f"{limits.GROUP_UNITS:,} units"
            raise Illegal(None, f"A sheet's groups may stand for {most} in all. Write fewer lines.")
