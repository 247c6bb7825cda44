"""What a line such as `HVY1 0507` means: in a set-up, in a turn, and among the second moves."""

from msgspec.structs import replace

from pbem.orders import model as m
from pbem.orders.members import given_to
from pbem.orders.model import OrderError

ONE_HEX = "This could be a choice of targets, or an attack on each. Write `else`, or a line for each attack."


def in_a_setup(member: m.Member, hexes: tuple[str, ...]) -> m.Place:
    """Return the `place` order that a type and some hexes mean in a set-up: `2 heavies in 0412 and 1211`."""
    group = m.Group(kind=member) if isinstance(member, str) else member
    if not isinstance(group, m.Group) or not group.kind or group.numbers or group.scope != "all":
        raise OrderError("Name one type of unit, as in: place HVY at 0412 1211")
    hexes = (*filter(None, [group.hex]), *hexes)
    if group.count == len(hexes) > 1 and group.kind.startswith(("INF", "MAR")) and "MARK" not in group.kind:
        each = f"place {group.count} {group.kind} at {' '.join(hexes)}"
        message = f"This could be {group.count} squads in all, or in each hex. For each hex, write: {each}"
        raise OrderError(message, "ambiguous")
    return m.Place(group.kind, hexes, group.count, line=0, text="")


def in_a_turn(order: m.Verbless) -> m.Order:
    """Return the move or the fire that a verbless order means in a turn."""
    action, member = with_verb(order), order.member
    meant = (
        given_to(action, [member])
        if isinstance(member, str)
        else m.GroupOrder((member,), action, line=0, text="")
    )
    return replace(meant, line=order.line, text=order.text, condition=order.condition)


def with_verb(order: m.Verbless) -> m.Move | m.Fire:
    """Return what a verbless order means in a turn, without its units."""
    if not order.hexes:
        raise OrderError("This says where units are, but not what they do. Add `to HEX` or `fire at`.")
    first, *others = order.hexes
    if not order.at:
        steps = tuple(m.Step("enter" if others else "to", hex) for hex in order.hexes)
        return m.Move("", steps, line=0, text="")
    if others:
        raise OrderError(ONE_HEX, "ambiguous")
    return m.Fire((), (m.HexTarget(first),), line=0, text="")


def is_move(order: m.Order) -> bool:
    """Whether an order is a move or an overrun, with its verb or without."""
    return isinstance(order, m.Move | m.Overrun) or (isinstance(order, m.Verbless) and not order.at)


def as_second_move(order: m.Order) -> m.Order:
    """Return a move or an overrun as one of the second movement phase, and any other order unchanged."""
    if isinstance(order, m.GroupOrder):
        return replace(order, order=as_second_move(order.order))
    if isinstance(order, m.Verbless) and not order.at:
        return as_second_move(in_a_turn(order))
    return replace(order, second=True) if isinstance(order, m.Move | m.Overrun) else order
