"""The clauses of a line, and the words that can stand around their verbs."""

from typing import NamedTuple, TypeGuard

from msgspec.structs import replace

from pbem.orders import model as m
from pbem.orders.members import OGRE, OGRE_NAME, as_firer
from pbem.orders.model import OrderError

_PARTS = ("main", "secondary", "ap", "missile", "rack")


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
    together: bool = False
    unit_first: bool = False
    plural: bool = False  # its target is a part in the plural
    verbless: bool = False  # it has no verb of its own
    hexes: tuple[str, ...] = ()  # in `HVY1 and HVY2 to 0507 and 0607`, where each unit goes


def with_subject(subject: Subject, clause: Clause) -> Clause:
    """Return a clause that began with its units. After the verb, it may name only their weapons."""
    if clause.verbless and isinstance(clause.order, m.Fire):
        _check_arrow(subject, clause.order.targets[0])
    if clause.subject is None:
        # "The rest fire at the treads" counts on there being some, and may else be only talk.
        members = (
            replace(one, mops_up=False) if isinstance(one, m.Group) else one for one in subject.members
        )
        return clause._replace(subject=subject._replace(members=tuple(members)), unit_first=True)
    (unit, *others), (first, *_) = subject.members, clause.subject.members
    if isinstance(unit, str) and not others and isinstance(clause.order, m.Fire):
        if isinstance(first, m.Firer) and first.unit in ("", unit):
            weapons = (replace(first, unit=unit), *clause.subject.members[1:])
            return clause._replace(subject=clause.subject._replace(members=weapons))
        every_gun = isinstance(first, m.Group) and not (first.kind or first.hex or first.scope == "they")
        if every_gun and isinstance(first, m.Group) and not clause.subject.members[1:]:
            return clause._replace(subject=Subject((replace(first, kind=unit),)))
    raise OrderError("Name the units before the verb or after it, as in: fire HVY1, MSL1 at O1 main")


def _check_arrow(subject: Subject, target: m.Target) -> None:
    """Refuse `HVY1 -> O1`. With a weapon, a part or odds, an arrow can only mean fire."""
    armed = any(isinstance(member, m.Firer) for member in subject.members)
    if isinstance(target, m.UnitTarget) and not (armed or target.part or target.odds):
        name = target.unit
        raise OrderError(f"This could mean `toward {name}` or `fire at {name}`. Write one.", "ambiguous")


def with_how(each: bool | None, clause: Clause) -> Clause:
    """Return a clause that says `each` (True), `together` (False) or neither (None)."""
    if each is False and clause.each:
        raise OrderError("This could be one combined attack, or an attack each. Keep one word.", "ambiguous")
    return clause if each is None else clause._replace(each=each, together=not each)


def with_every_gun(clause: Clause) -> Clause:
    """Return a clause in which a weapon with no count is all of them, if they fire one at a time."""
    if clause.each and (subject := clause.subject) and subject.uncounted:
        guns = replace(as_firer(subject.members[0]), count=None)
        return clause._replace(subject=subject._replace(members=(guns,)))
    return clause


def is_type(member: object) -> TypeGuard[str]:
    """Whether a member is a name with no number, such as a type's."""
    return isinstance(member, str) and member.replace("-", "").isalpha()


def bare_units(subject: Subject, treads: bool) -> list[Clause]:
    """Return the clauses of a line with no verb or preposition: `HVY1 main, rest treads`, or `CP in 0101`."""
    first = subject.members[0]
    stack = isinstance(first, m.Group) and first.kind and first.hex
    if stack and subject == Subject((first,)) and not treads:
        return [Clause(m.Verbless("", (), line=0, text=""), subject)]
    clauses: list[Clause] = []
    firers: list[m.Member] = []

    def attack(part: str) -> None:
        fire = m.Fire((), (m.UnitTarget(OGRE, part),), line=0, text="")
        clauses.append(Clause(fire, Subject(tuple(firers), subject.left_out)))
        firers.clear()

    for member in subject.members:
        # The parts of an Ogre are its own weapons, but after any other unit they are what it fires at.
        aims = isinstance(member, m.Firer) and member.unit and not OGRE_NAME.fullmatch(member.unit)
        if aims and isinstance(member, m.Firer) and member.weapon in _PARTS and member.count in (1, None):
            firers.append(member.unit)
            attack(member.weapon)
        else:
            firers.append(member)
    if treads and firers:
        attack("treads")
    elif treads or firers:
        raise m.Unfinished("This names units, but no order. Add one, as in: HVY1, HVY2 fire at O1 main")
    return clauses
