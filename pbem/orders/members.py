"""Reading and changing the units that an order is for, whatever its kind."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from pbem.orders import model as m

OGRE = "OGRE"
"""The name for the only Ogre that an order could mean."""
OGRE_NAME = re.compile(rf"O\d+|{OGRE}")
ONLY_UNIT = (m.Group(count=1),)
"""The members of a move that names no unit: the sender must have just one."""

AnyOrder = TypeVar("AnyOrder", bound=m.Order)


def action_of(order: m.Order) -> m.Order:
    """Return what a group is told to do, or any other order itself."""
    return order.order if type(order) is m.GroupOrder else order


def members_of(order: m.Order) -> tuple[m.Member, ...]:
    """Return the names and groups that an order is for."""
    if isinstance(order, (m.Move, m.HoldBack, m.Mount, m.Dismount)):
        return (order.unit,)
    if isinstance(order, m.Fire):
        return tuple([firer if firer.weapon else firer.unit for firer in order.firers])
    if isinstance(order, m.GroupOrder):
        return order.members
    return order.units if isinstance(order, m.Overrun | m.Join) else ()


def given_to(order: AnyOrder, names: Sequence[str]) -> AnyOrder:
    """Return the order with these units in it. Most kinds of order take only one."""
    units: dict[str, Any]
    if isinstance(order, m.Fire):
        units = {"firers": tuple(m.Firer(name, None, None) for name in names)}
    elif isinstance(order, (m.Overrun, m.Join)):
        units = {"units": (*names, *order.units)}
    elif isinstance(order, m.Special):
        units = {"words": (*names, *order.words)}
    else:
        units = {"member" if isinstance(order, m.Verbless) else "unit": names[0]}
    return replace(order, **units)


def without_units(order: m.Order) -> Any:
    """Return an order that has `members_of` with none, as a `GroupOrder` holds it."""
    blank = {"firers": (), "units": (), "unit": "", "line": 0, "text": "", "condition": None}
    return replace(order, **{field: value for field, value in blank.items() if hasattr(order, field)})


def as_firer(member: m.Member) -> m.Firer:
    """Return a named unit, or some of its weapons, as a firer."""
    assert not isinstance(member, m.Group)
    return m.Firer(member, None, None) if isinstance(member, str) else member


def names_its_units(parsed: object) -> bool:
    """Whether a parsed line is a whole order that needs no units from the line above it."""
    first = parsed.orders[0] if isinstance(parsed, m.Sentence) else parsed
    return isinstance(first, m.Order) and getattr(first, "members", None) != ONLY_UNIT
