"""Builds the units, weapons and groups that a clause names."""

import re
from typing import Any, NamedTuple

from lark.lexer import Token

from pbem.orders import model as m
from pbem.orders.building.clauses import Subject, is_type
from pbem.orders.building.words import Items, WordBuilder, without_marks
from pbem.orders.model import OrderError

_PLURALS = {"secondary": "secondaries", "ap": "AP guns"}


class Weapons(NamedTuple):
    name: str
    number: int | None
    unit: str = ""
    uncounted: bool = False


def _numbered_after(before: m.Member, text: str) -> m.Member:
    """Return the unit or range that a bare number means in a list: in `GEV1, 3-4` both are GEVs."""
    name = before.kind if isinstance(before, m.Group) and before.numbers else before
    if not isinstance(name, str) or (name is before and not name[-1].isdigit()):
        raise OrderError(f'Expected a name such as HVY{text[:2]} in place of "{text}".')
    stem = name.rstrip("0123456789")
    return stem + text if text.isdigit() else _range_in(stem + text)


def _range_in(text: str) -> m.Group:
    """Return the group that `GEV1-4`, `HVY1-HVY3` or `GEVs 1 through 4` names."""
    stem, first, again, last = re.findall(
        r"([A-Z-]+?) ?(\d+) ?(?:-|TO|THRU|THROUGH) ?([A-Z]*) ?(\d+)", text.upper()
    )[0]
    if again not in ("", stem) or int(first) > int(last):
        raise OrderError(f"A range has one type of unit, and goes upwards, as in: {stem}1-4")
    return m.Group(kind=stem, numbers=(int(first), int(last)))


class UnitBuilder(WordBuilder):
    """The methods for `members` and the rules inside it."""

    left_out = without_marks

    def members(self, items: Items) -> Subject:
        *named, left_out = items
        members: list[m.Member] = []
        for item in named:
            if isinstance(item, Weapons):
                item = m.Firer(item.unit, item.name, item.number)
            elif isinstance(item, Token):
                item = _numbered_after(members[-1], item)
            elif (
                members
                and is_type(item)
                and isinstance(last := members[-1], m.Group)
                and last == m.Group(kind=last.kind)
            ):
                item = m.Group(kind=item)  # `all HVY and MSL`
            members.append(item)
        uncounted = len(named) == 1 and isinstance(named[0], Weapons) and named[0].uncounted
        return Subject(tuple(members), left_out or (), uncounted)

    def member(self, items: Items) -> Any:
        unit, half, weapons = items
        unit = f"{unit} {half.name}" if half else unit
        return weapons._replace(unit=unit) if weapons else unit

    def number(self, items: Items) -> Any:
        return items[0]

    def range(self, items: Items) -> m.Group:
        return _range_in(items[0])

    def group(self, items: Items) -> m.Group:
        count, kind, hex = items
        return m.Group(kind=kind, hex=hex, count=count)

    some = group

    def both(self, items: Items) -> m.Group:
        return self.group([2, *items])

    def those_in(self, items: Items) -> m.Group:
        return self.group([None, *items])

    def everything(self, items: Items) -> m.Group:
        return m.Group(hex=items[0])

    def rest(self, items: Items) -> m.Group:
        return m.Group("rest", items[-1], mops_up=str(items[0]).lower() == "rest")

    def they(self, items: Items) -> m.Group:
        return m.Group("they")

    def both_of_them(self, items: Items) -> m.Group:
        return m.Group("they", count=2)

    def weapons(self, items: Items) -> Weapons:
        count, (name, plural, _) = items[-2:]
        if count is None and plural:
            many = _PLURALS.get(name, name + "s")
            raise OrderError(f'How many {many}? Give a count, as in "2 {name}" or "all {name}".', "ambiguous")
        # `ap` with no count means every AP gun, since a target can be attacked with AP only once (7.051).
        return Weapons(name, count or (None if name == "ap" else 1), uncounted=not count)

    def two_weapons(self, items: Items) -> Weapons:
        return Weapons(items[0].name, 2)

    def all_weapons(self, items: Items) -> Weapons:
        return Weapons(items[-1].name, None)
