"""Puts a line's clauses together as orders, each with the units that it is about.

In `GEV1 moves to 0508, fires at treads, then back`, only the first of the three clauses names a unit.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from pbem.orders import model as m

OGRE = "OGRE"
"""The name for the only Ogre that an order could mean."""

AnyOrder = TypeVar("AnyOrder", bound=m.Order)

_FOR_GROUPS = (m.Move, m.Hold, m.Overrun, m.Join, m.Mount, m.Dismount, m.Fire)
_ONLY_UNIT = (m.Group(count=1),)
ONE_HEX = "This could be a choice of targets, or an attack on each. Write `else`, or a line for each attack."


class Subject(NamedTuple):
    """The units that a clause names. A `Firer` among them has the unit "" if its weapon stood alone."""

    members: tuple[m.Member, ...]
    left_out: tuple[str, ...] = ()
    uncounted: bool = False  # it is one kind of weapon, with no count


class Clause(NamedTuple):
    """One order of a line, before it has its units."""

    order: m.Order
    subject: Subject | None = None
    each: bool = False
    verbless: bool = False  # a move with no verb of its own
    hexes: tuple[str, ...] = ()  # in `HVY1 and HVY2 to 0507 and 0607`, where each unit goes


def given_to(order: AnyOrder, names: Sequence[str]) -> AnyOrder:
    """Return the order with these units in it. Most kinds of order take only one."""
    units: dict[str, Any]
    if isinstance(order, m.Fire):
        units = {"firers": tuple(m.Firer(name, None, None) for name in names)}
    elif isinstance(order, m.Overrun | m.Join):
        units = {"units": (*names, *order.units)}
    elif isinstance(order, m.Special):
        units = {"words": (*names, *order.words)}
    else:
        units = {"member" if isinstance(order, m.Verbless) else "unit": names[0]}
    return replace(order, **units)


def action_of(order: m.Order) -> m.Order:
    """Return what a group is told to do, or any other order itself."""
    return order.order if isinstance(order, m.GroupOrder) else order


def members_of(order: m.Order) -> tuple[m.Member, ...]:
    """Return the names and groups that an order is for."""
    if isinstance(order, m.Fire):
        return tuple([firer if firer.weapon else firer.unit for firer in order.firers])
    if isinstance(order, m.Move | m.Hold | m.Mount | m.Dismount):
        return (order.unit,)
    if isinstance(order, m.GroupOrder):
        return order.members
    return order.units if isinstance(order, m.Overrun | m.Join) else ()


def without_units(order: m.Order) -> Any:
    """Return an order that has `members_of` with none, as a `GroupOrder` holds it."""
    blank = {"firers": (), "units": (), "unit": "", "line": 0, "text": "", "condition": None}
    return replace(order, **{field: value for field, value in blank.items() if hasattr(order, field)})


def with_subject(subject: Subject, clause: Clause) -> Clause:
    """Return a clause that began with its units. After the verb, it may name only their weapons."""
    if clause.subject is None:
        return clause._replace(subject=subject)
    (unit, *others), (first, *_) = subject.members, clause.subject.members
    if isinstance(unit, str) and not others and isinstance(clause.order, m.Fire):
        if isinstance(first, m.Firer) and first.unit in ("", unit):
            weapons = (replace(first, unit=unit), *clause.subject.members[1:])
            return clause._replace(subject=clause.subject._replace(members=weapons))
        if first in (m.Group(), m.Group("rest")) and len(clause.subject.members) == 1:
            return clause._replace(subject=Subject((replace(first, kind=unit),)))
    raise m.OrderError("Name the units before the verb or after it, as in: fire HVY1, MSL1 at O1 main")


def with_how(each: bool | None, clause: Clause) -> Clause:
    """Return a clause that says `each` (True), `together` (False) or neither (None)."""
    if each is False and clause.each:
        raise m.OrderError(
            "This could be one combined attack, or an attack each. Keep one word.", "ambiguous"
        )
    if each and (subject := clause.subject) and subject.uncounted:  # `each secondary` is all of them
        guns = replace(as_firer(subject.members[0]), count=None)
        clause = clause._replace(subject=Subject((guns,)))
    return clause._replace(each=True) if each else clause


def orders_of(clauses: Sequence[Clause]) -> m.Order:
    """Return the order that a line's clauses give, or a `Sentence` if they give several."""
    orders: list[m.Order] = []
    subject, fired = None, list[set[m.Member]]()
    for clause in clauses:
        if isinstance(clause.order, m.Place | m.Launch) and not clause.subject:  # `launch offboard`
            orders.append(clause.order)
            continue
        if clause.subject:
            subject = _with_owners(clause.subject, subject)
        else:
            subject = _carried(subject) if subject else _understood(clause.order)
        after_fire = any(_units(subject) <= units for units in fired)
        listed_on = clause.verbless and not fired and getattr(clauses[0].order, "second", False)
        if (after_fire or listed_on) and _moves(clause.order):  # 5.05
            order = _with_verb(clause.order) if isinstance(clause.order, m.Verbless) else clause.order
            clause = clause._replace(order=replace(order, second=True))
        elif isinstance(clause.order, m.Fire) and len(clauses) > 1:
            fired.append(_units(subject) | _units(_carried(subject)))
        orders += _orders(clause, subject)
    return m.Sentence(tuple(orders), line=0, text="") if orders[1:] else orders[0]


def as_second_move(order: m.Order) -> m.Order:
    """Return a move or an overrun as one of the second movement phase, and any other order unchanged."""
    if isinstance(order, m.GroupOrder):
        return replace(order, order=as_second_move(order.order))
    if isinstance(order, m.Verbless) and not order.at:
        return as_second_move(in_a_turn(order))
    return replace(order, second=True) if isinstance(order, m.Move | m.Overrun) else order


def has_fire(orders: Sequence[m.Order]) -> bool:
    """Whether any of these orders is an attack, by one unit or by a group."""
    actions = map(action_of, orders)
    return any(isinstance(one, m.Fire) or (isinstance(one, m.Verbless) and one.at) for one in actions)


def through_first(order: m.Order) -> m.Order:
    """Return a typed order with `to 0508 through 0506` put in the order of its steps.

    The parser cannot do this, since a stored path is always taken as it stands.
    """
    if isinstance(order, m.GroupOrder):
        return replace(order, order=through_first(order.order))
    hows = [step.how for step in order.steps] if isinstance(order, m.Move) and not order.exit else []
    if isinstance(order, m.Move) and hows[:2] == ["to", "through"] and set(hows[2:]) <= {"through", "enter"}:
        return replace(order, steps=(*order.steps[1:], order.steps[0]))
    return order


def _moves(order: m.Order) -> bool:
    return isinstance(order, m.Move | m.Overrun) or (isinstance(order, m.Verbless) and not order.at)


def in_a_turn(order: m.Verbless) -> m.Order:
    """Return the move or the fire that a verbless order means in a turn."""
    meant = orders_of([Clause(_with_verb(order), Subject((order.member,)))])
    return replace(meant, line=order.line, text=order.text, condition=order.condition)


def names_its_units(parsed: object) -> bool:
    """Whether a parsed line is a whole order that needs no units from the line above it."""
    first = parsed.orders[0] if isinstance(parsed, m.Sentence) else parsed
    return isinstance(first, m.Order) and getattr(first, "members", None) != _ONLY_UNIT


def _understood(order: m.Order) -> Subject:
    """Return the subject of a line that names no unit. Only a side with one unit may write such a move."""
    if isinstance(order, m.Move) and order.steps:
        return Subject(_ONLY_UNIT)
    example = "fire HVY1, MSL1 at O1 main" if isinstance(order, m.Fire) else "move HVY1 to 0612"
    raise m.OrderError(f"Name the units that this order is for, as in: {example}")


def _units(subject: Subject) -> set[m.Member]:
    return {member.unit if isinstance(member, m.Firer) else member for member in subject.members}


def _with_owners(subject: Subject, before: Subject | None) -> Subject:
    """Give each weapon that stands alone to the unit before it, or else to the sender's only Ogre."""
    members, owner = [], before.members[-1] if before and len(_units(before)) == 1 else None
    for member in subject.members:
        if isinstance(member, m.Firer) and not member.unit:
            name = owner.unit if isinstance(owner, m.Firer) else owner
            member = replace(member, unit=name if isinstance(name, str) else OGRE)
        members.append(owner := member)
    return Subject(tuple(members), subject.left_out)


def _carried(subject: Subject) -> Subject:
    """Return the subject of a clause that names no unit, and so is about the units of the clause before."""
    if any(isinstance(one, m.Group) and (one.hex or one.scope != "all") for one in subject.members):
        return Subject((m.Group("they"),))  # by now, the same words could mean other units
    names = (member.unit if isinstance(member, m.Firer) else member for member in subject.members)
    return Subject(tuple(dict.fromkeys(names)), subject.left_out)


def _orders(clause: Clause, subject: Subject) -> Iterator[m.Order]:
    order, members = clause.order, subject.members
    names = [member for member in members if isinstance(member, str)]
    plain = not subject.left_out and not any(isinstance(member, m.Group) for member in members)
    if isinstance(order, m.Verbless):
        if len(members) == 1 and not subject.left_out and not isinstance(members[0], m.Firer):
            yield replace(order, member=members[0])
            return
        order = _with_verb(order)
    if isinstance(order, m.Fire):
        if plain and not clause.each:
            yield replace(order, firers=tuple(map(as_firer, members)))
            return
    elif any(isinstance(member, m.Firer) for member in members):
        raise m.OrderError("Only a fire order names weapons, as in: fire O1 main at HVY1")
    elif isinstance(order, m.Special) and not all(name[-1].isdigit() or name == "OFFBOARD" for name in names):
        raise m.OrderError(f"Name each unit by its id, as in: {order.verb} HVY1")
    elif clause.hexes:
        yield from _respectively(order, names if plain else [], clause.hexes)
        return
    elif plain and (len(names) == 1 or isinstance(order, m.Overrun | m.Join | m.Special)):
        yield given_to(order, names)
        return
    if not isinstance(order, _FOR_GROUPS) or (isinstance(order, m.Move) and order.bail):
        raise m.OrderError("This order is for one unit. Name it, and give any other unit a line of its own.")
    if isinstance(order, m.Join):  # `INF1 and all in 0507 join INF9`
        members, order = (*members, *order.units), without_units(order)
    each = clause.each and isinstance(order, m.Fire)
    yield m.GroupOrder(members, order, subject.left_out, each, line=0, text="")


def as_firer(member: m.Member) -> m.Firer:
    """Return a named unit, or some of its weapons, as a firer."""
    assert not isinstance(member, m.Group)
    return m.Firer(member, None, None) if isinstance(member, str) else member


def _with_verb(order: m.Verbless) -> m.Move | m.Fire:
    """Return what a verbless order means in a turn, without its units."""
    first, *others = order.hexes
    if not order.at:
        steps = tuple(m.Step("enter" if others else "to", hex) for hex in order.hexes)
        return m.Move("", steps, line=0, text="")
    if others:
        raise m.OrderError(ONE_HEX, "ambiguous")
    return m.Fire((), (m.HexTarget(first),), line=0, text="")


def _respectively(move: m.Order, names: list[str], hexes: tuple[str, ...]) -> Iterator[m.Order]:
    """Yield the moves of `HVY1 and HVY2 to 0507 and 0607`: the first unit goes to the first hex."""
    assert isinstance(move, m.Move)
    if len(names) != len(hexes) or len(move.steps) > 1 or move.exit:
        one, other = hexes[:2]
        raise m.OrderError(
            f"A unit here could be going to {one} or to {other}. Say which goes where, as in: "
            f"HVY1 to {one}, HVY2 to {other}",
            "ambiguous",
        )
    for name, hex in zip(names, hexes, strict=True):
        yield replace(move, unit=name, steps=(m.Step("to", hex),))


def numbered_after(before: m.Member, text: str) -> m.Member:
    """Return the unit or range that a bare number means in a list: in `GEV1, 3-4` both are GEVs."""
    name = before.kind if isinstance(before, m.Group) and before.numbers else before
    if not isinstance(name, str) or (name is before and not name[-1].isdigit()):
        raise m.OrderError(f'Expected a name such as HVY{text[:2]} in place of "{text}".')
    stem = name.rstrip("0123456789")
    return stem + text if text.isdigit() else range_in(stem + text)


def range_in(text: str) -> m.Group:
    """Return the group that `GEV1-4`, `HVY1-HVY3` or `GEVs 1 through 4` names."""
    stem, first, again, last = re.findall(
        r"([A-Z-]+?) ?(\d+) ?(?:-|TO|THRU|THROUGH) ?([A-Z]*) ?(\d+)", text.upper()
    )[0]
    if again not in ("", stem) or int(first) > int(last):
        raise m.OrderError(f"A range has one type of unit, and goes upwards, as in: {stem}1-4")
    return m.Group(kind=stem, numbers=(int(first), int(last)))
