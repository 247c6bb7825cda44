"""Puts a line's clauses together as orders, each with the units that it is about.

In `GEV1 moves to 0508, fires at treads, then back`, only the first of the three clauses names a unit.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.orders import model as m
from pbem.orders.building.clauses import Clause, Subject, is_type, with_every_gun
from pbem.orders.members import OGRE, ONLY_UNIT, as_firer, given_to, without_units
from pbem.orders.model import OrderError
from pbem.orders.verbless import as_second_move, in_a_setup, is_move, with_verb

_FOR_GROUPS = (m.Move, m.HoldBack, m.Overrun, m.Join, m.Mount, m.Dismount, m.Fire)


def orders_of(clauses: Sequence[Clause]) -> m.Order:
    """Return the order that a line's clauses give, or a `Sentence` if they give several."""
    clauses = [*map(with_every_gun, clauses)]
    if len(clauses) == 1 and (named := clauses[0].subject):
        return _as_one([*_orders(clauses[0], _with_owners(named, None))])
    orders: list[m.Order] = []
    subject, fired = None, list[set[m.Member]]()
    rival = None  # the units of the clause before last, if the last clause did the same with other units
    listing = False  # the clauses so far end in a list of second moves
    for before, clause, after in zip([None, *clauses], clauses, [*clauses[1:], None], strict=False):
        if isinstance(clause.order, m.Place | m.Launch) and not clause.subject:  # `launch offboard`
            orders.append(clause.order)
            continue
        if clause.subject:
            earlier, subject = subject, _with_owners(clause.subject, subject)
            if earlier and clause.unit_first:
                _check_own_units(earlier, subject)
            alike = before and before.subject and is_move(before.order) == is_move(clause.order)
            rival = earlier if earlier and alike and not _units(earlier) <= _units(subject) else None
        elif rival and not isinstance(clause.order, m.HoldBack):
            message = "This could be for the last unit named, or for those before it too. Name its units."
            raise OrderError(message, "ambiguous")
        else:
            subject = _carried(subject) if subject else _understood(clause)
        listed = listing and clause.verbless and not (after and not after.subject)
        if not is_move(clause.order):
            fires = after and isinstance(clause.order, m.Fire | m.Verbless)
            fired += [_units(subject) | _units(_carried(subject))] if fires else []
        elif listed or any(_units(subject) <= units for units in fired):  # 5.05
            order = with_verb(clause.order) if isinstance(clause.order, m.Verbless) else clause.order
            clause = clause._replace(order=as_second_move(order if clause.subject else _to_its_hex(order)))
        elif after and after.verbless and is_move(after.order):  # "Move: HVY1 0507, HVY2 0607"
            clause = clause._replace(order=_to_its_hex(clause.order))
        listing = bool(clause.subject) and getattr(clause.order, "second", False)
        orders += _orders(clause, subject)
    return _as_one(orders)


def _as_one(orders: list[m.Order]) -> m.Order:
    return m.Sentence(tuple(orders), line=0, text="") if orders[1:] else orders[0]


def _check_own_units(earlier: Subject, subject: Subject) -> None:
    """Refuse an `all` or a `the rest` that may mean only the units or weapons of the clause before."""
    several = earlier.members[1:] or isinstance(earlier.members[0], m.Group)
    if subject.members == (m.Group(),) and several:
        message = "This could be all of your units, or all those just named. Name them, or begin a new line."
        raise OrderError(message, "ambiguous")
    if subject.members == (m.Group("rest"),) and isinstance(earlier.members[-1], m.Firer):
        message = "This could be more of the same weapon, or every other gun. Name it, or begin a new line."
        raise OrderError(message, "ambiguous")


def _understood(clause: Clause) -> Subject:
    """Return the subject of a line that names no unit. Only a side with one unit may write such a move."""
    order = clause.order
    if isinstance(order, m.Move) and order.steps:
        return Subject(ONLY_UNIT)
    if isinstance(order, m.HoldBack) and clause.verbless:  # "no move"
        return Subject((m.Group("rest"),))
    example = "fire HVY1, MSL1 at O1 main" if isinstance(order, m.Fire) else "move HVY1 to 0612"
    raise m.Unfinished(f"Name the units that this order is for, as in: {example}")


def _units(subject: Subject) -> set[m.Member]:
    return {member.unit if isinstance(member, m.Firer) else member for member in subject.members}


def _with_owners(subject: Subject, before: Subject | None) -> Subject:
    """Give each weapon that stands alone to the unit before it, or else to the sender's only Ogre."""
    members, owner = [], before.members[-1] if before and len(_units(before)) == 1 else None
    for member in subject.members:
        if isinstance(member, m.Firer) and not member.unit:
            name = owner.unit if isinstance(owner, m.Firer) else owner
            weapon = member.weapon or (owner.weapon if isinstance(owner, m.Firer) else None)
            if not weapon:
                raise OrderError(f"Say {member.count} of what, as in: fire O1 2 secondary at HVY1")
            member = m.Firer(name if isinstance(name, str) else OGRE, weapon, member.count)
        members.append(owner := member)
    return Subject(tuple(members), subject.left_out)


def _carried(subject: Subject) -> Subject:
    """Return the subject of a clause that names no unit, and so is about the units of the clause before."""
    if any(isinstance(one, m.Group) and (one.hex or one.scope != "all") for one in subject.members):
        return Subject((m.Group("they"),))  # by now, the same words could mean other units
    names = (member.unit if isinstance(member, m.Firer) else member for member in subject.members)
    return Subject(tuple(dict.fromkeys(names)), subject.left_out)


def _to_its_hex(order: m.Order) -> m.Order:
    """Return a move of one hex as a move `to` that hex, for where a player lists only destinations."""
    if isinstance(order, m.Move) and [step.how for step in order.steps] == ["enter"] and not order.exit:
        return replace(order, steps=(m.Step("to", order.steps[0].hex),))
    return order


def _orders(clause: Clause, subject: Subject) -> Iterator[m.Order]:
    order, members = clause.order, subject.members
    if clause.each:  # `each HVY`
        members = tuple(m.Group(kind=one) if is_type(one) else one for one in members)
    names = [member for member in members if isinstance(member, str)]
    plain = not subject.left_out and not any(isinstance(member, m.Group) for member in members)
    if isinstance(order, m.Place):
        yield in_a_setup(members[0] if len(members) == 1 else m.Group(), order.hexes)
        return
    if isinstance(order, m.Verbless):
        if len(members) == 1 and not subject.left_out and not isinstance(members[0], m.Firer):
            yield replace(order, member=members[0])
            return
        order = with_verb(order)
    if isinstance(order, m.Fire):
        if clause.plural and not clause.each and (not plain or any(name.endswith("S") for name in names)):
            advice = "For the one, name the part in the singular; for the other, add `each`."
            raise OrderError(f"This could be one combined attack, or an attack each. {advice}", "ambiguous")
        if clause.together and plain and len(members) == 1 and names and not is_type(names[0]):
            message = (
                "This could be an attack of its own, or part of another. To combine fire, list the units."
            )
            raise OrderError(message, "ambiguous")
        if plain and not clause.each:
            yield replace(order, firers=tuple(map(as_firer, members)))
            return
    elif any(isinstance(member, m.Firer) for member in members):
        raise OrderError("Only a fire order names weapons, as in: fire O1 main at HVY1")
    elif isinstance(order, m.Special) and not all(name[-1].isdigit() or name == "OFFBOARD" for name in names):
        raise OrderError(f"Name each unit by its id, as in: {order.verb} HVY1")
    elif clause.hexes:
        yield from _respectively(order, names if plain else [], clause.hexes)
        return
    elif plain and (len(names) == 1 or isinstance(order, (m.Overrun, m.Join, m.Special))):
        yield given_to(order, names)
        return
    if not isinstance(order, _FOR_GROUPS) or (isinstance(order, m.Move) and order.bail):
        raise OrderError("This order is for one unit. Name it, and give any other unit a line of its own.")
    if isinstance(order, m.Join):  # `INF1 and all in 0507 join INF9`
        members, order = (*members, *order.units), without_units(order)
    each = clause.each and isinstance(order, m.Fire)
    yield m.GroupOrder(members, order, subject.left_out, each, line=0, text="")


def _respectively(move: m.Order, names: list[str], hexes: tuple[str, ...]) -> Iterator[m.Order]:
    """Yield the moves of `HVY1 and HVY2 to 0507 and 0607`: the first unit goes to the first hex."""
    assert isinstance(move, m.Move)
    if len(names) != len(hexes) or len(move.steps) > 1 or move.exit:
        one, other = hexes[:2]
        raise OrderError(
            f"A unit here could be going to {one} or to {other}. Say which goes where, as in: "
            f"HVY1 to {one}, HVY2 to {other}",
            "ambiguous",
        )
    for name, hex in zip(names, hexes, strict=True):
        yield replace(move, unit=name, steps=(m.Step("to", hex),))
