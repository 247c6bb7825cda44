"""Which units each line of a turn is for, given the sheet's other lines."""

from contextlib import suppress
from typing import NamedTuple

from pbem.game.units import Unit
from pbem.orders import model as m
from pbem.orders.members import action_of, members_of
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.rules.groups.members import id_of, units_in


class Picked(NamedTuple):
    """A unit that a group stands for. Unlike one that is named, it is passed over if it cannot act."""

    unit: Unit
    rest: bool = False  # it is also passed over if another line has it


Listed = str | m.Firer | Picked


class Roster:
    """The orders of one turn's sheet, and the units that each has been found to be for."""

    def __init__(self, play: Play, orders: list[m.Order]) -> None:
        self._play, self.orders = play, orders
        self._places: dict[int, int] = {}  # by each order's `id`; few sheets need them
        self._ids: dict[int, tuple[list[str], list[str]]] = {}  # by place: see `ids`

    def place_of(self, line: m.Order) -> int:
        self._places = self._places or {id(order): place for place, order in enumerate(self.orders)}
        return self._places[id(line)]

    def members(self, line: m.Order) -> list[Listed]:
        """Return the line's names as typed, and its groups unit by unit, without those named whole."""
        named = [one for one in members_of(line) if isinstance(one, str)]
        seen = {id_of(self._play, one) for one in named} if isinstance(line, m.GroupOrder) else set()
        found: list[Listed] = []
        for member in members_of(line):
            if not isinstance(member, m.Group):
                found.append(member)
                continue
            units = [unit for unit in self._units(line, member) if unit.id not in seen]
            seen |= {unit.id for unit in units}
            found += (Picked(unit, member.scope == "rest") for unit in units)
        return found

    def _units(self, line: m.Order, group: m.Group) -> list[Unit]:
        play, place = self._play, self.place_of(line)
        left_out = line.left_out if isinstance(line, m.GroupOrder) else ()
        units = units_in(play, m.Group() if group.scope == "they" else group, left_out)
        if group.scope != "they":
            return units
        ids = self._antecedents(place, group.count)
        return sorted((unit for unit in units if unit.id in ids), key=lambda unit: ids.index(unit.id))

    def _antecedents(self, place: int, count: int | None) -> list[str]:
        """Return the units that `they` or `both` means: those of the order above, or `both` of two orders."""
        above = self.orders[:place][:-4:-1]
        ids = [list(dict.fromkeys(self.ids(order))) for order in above]
        if ids and (len(ids[0]) == count if count else ids[0][1:] or isinstance(above[0], m.GroupOrder)):
            return ids[0]
        alike = [type(action_of(order)) is type(action_of(above[0])) for order in above]
        if count and alike[1:] in ([True], [True, False]) and len(pair := [*{*ids[1], *ids[0]}]) == count:
            return sorted(pair, key=[*ids[1], *ids[0]].index)
        raise Ambiguous(
            None, "This could be the units of the order above, or of several above. Write their ids."
        )

    def record(self, line: m.Order, ids: list[str]) -> None:
        """Remember the units that a group order came to, for `they` and `rest` in other lines."""
        self._ids[self.place_of(line)] = ids, ids

    def ids(self, line: m.Order, with_rest: bool = False) -> list[str]:
        """Return the ids that a line came to, or else those that it was for when first asked about.

        Until it has come up, `rest` is no unit, or with `with_rest` every unit that it might be.
        """
        place = self.place_of(line)
        if place not in self._ids:
            sure, possible = self._ids[place] = [], []
            with suppress(Illegal):
                for member in self.members(line):
                    if name := member.unit.id if isinstance(member, Picked) else id_of(self._play, member):
                        possible.append(name)
                        sure += [name] * (not (isinstance(member, Picked) and member.rest))
        return self._ids[place][with_rest]

    def held(self, fire: bool) -> set[str]:
        """Return the ids of the units that are told to hold their fire, or else to stay put."""
        holds = (
            line
            for line in self.orders
            if isinstance(hold := action_of(line), m.HoldBack) and hold.fire == fire
        )
        return {id for line in holds for id in self.ids(line)}


def nobody(verb: str, reasons: list[str]) -> Illegal:
    """Return the error for a group in which no unit can do as it is told."""
    return Illegal(None, " ".join([f"No unit of this group can {verb}.", *list(dict.fromkeys(reasons))[:3]]))
