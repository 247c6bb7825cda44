"""Settling the lines whose meaning depends on the game: a missing verb, a plural, `back to`, the sample."""

from collections.abc import Container, Iterator
from functools import partial

from msgspec.structs import replace

from pbem.game.state import State
from pbem.orders import model as m
from pbem.orders.members import action_of, members_of, without_units
from pbem.orders.stored import read_stored
from pbem.orders.verbless import as_second_move, in_a_setup, in_a_turn
from pbem.rules.engine.names import types_named
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.rules.groups.cross_checks import LineIndex
from pbem.rules.groups.members import id_of

_MASS_NOUNS = ("INF", "INFANTRY", "ARMOR", "ARMOUR")  # the same word for one unit and for many


def with_sample(view: State, side: str, sheet: m.Sheet) -> m.Sheet:
    """Return the sheet with the sample's own lines in place of `use the sample setup`.

    Those lines are what is played and stored, so a later version may suggest another sample.
    """
    setting_up = [order for order in sheet.orders if not isinstance(order, m.Say | m.Salt | m.Standing)]
    wish = setting_up[0] if len(setting_up) == 1 else None
    if not isinstance(wish, m.SampleSetup) or view.phase != "setup" or side not in view.awaiting:
        return sheet
    from pbem.rules.setup.sample_setup import draft_setup

    sample = read_stored("\n".join(draft_setup(view, side))).orders
    at = sheet.orders.index(wish)
    lines = (replace(order, line=wish.line) for order in sample)
    return replace(sheet, orders=(*sheet.orders[:at], *lines, *sheet.orders[at + 1 :]))


def settled(play: Play, orders: list[m.Order]) -> list[m.Order]:
    """Return the orders with their meanings settled. One that has two is refused, and left out."""
    if all(map(partial(_is_plain, play.state.units), orders)):
        return orders
    found = []
    for order in orders:
        try:
            order = _with_verb(play, order) if isinstance(order, m.Verbless) else order
            found.append(_with_plurals(play, order) if play.state.phase != "setup" else order)
        except m.OrderError as error:
            play.fail((Ambiguous if error.kind == "ambiguous" else Illegal)(None, str(error)), order)
        except Illegal as fault:
            play.fail(fault, order)
    return list(_with_returns(play, found)) if any(map(_goes_back, found)) else found


def _is_plain(ids: Container[str], order: m.Order) -> bool:
    """Return whether the order has nothing to settle, as when it names each of its units by its id."""
    if type(order) is m.Move:
        return order.unit in ids and not order.back
    if type(order) is m.Fire:
        return not [firer for firer in order.firers if firer.unit not in ids]
    return type(order) in (m.Pass, m.Pause, m.Place)


def _with_verb(play: Play, order: m.Verbless) -> m.Order:
    state, member = play.state, order.member
    if state.phase == "setup":
        return replace(in_a_setup(member, order.hexes), line=order.line, text=order.text)
    mover = state.units.get(id_of(play, member) or "") if isinstance(member, str) else None
    if (
        len(order.hexes) == 2
        and not order.at
        and mover
        and mover.hex
        and mover.hex == state.board.find(order.hexes[0])
    ):
        start, goal = mover.hex, state.board.find(order.hexes[1])
        if goal and state.board.distance(start, goal) > 1:  # "HVY1 0505 -> 0508"
            return replace(in_a_turn(order), steps=(m.Step("enter", start), m.Step("to", goal)))
    hex = state.board.find(order.hexes[0]) if len(order.hexes) == 1 else None
    if not order.at and hex and state.enemies_at(hex, play.side):
        raise Ambiguous(None, f"This could be a move into {hex}, or fire at it. Write `move` or `fire`.")
    return in_a_turn(order)


def _with_plurals(play: Play, order: m.Order) -> m.Order:
    """Return the order with a group in place of each name such as `heavies`."""
    units, members = play.state.units, members_of(order)
    if not [name for name in members if isinstance(name, str) and name not in units]:
        return order
    action = action_of(order)
    grouped = tuple(
        m.Group(kind=name) if isinstance(name, str) and _is_plural(play, name, action) else name
        for name in members
    )
    if grouped == members:
        return order
    if isinstance(order, m.GroupOrder):
        return replace(order, members=grouped)
    line, text, condition = order.line, order.text, order.condition
    return m.GroupOrder(grouped, without_units(order), line=line, text=text, condition=condition)


def _is_plural(play: Play, name: str, action: m.Order) -> bool:
    if name in play.state.units:
        return False
    codes = types_named(play.state, name)
    if sum(unit.type in codes for unit in play.start.force(play.side)) < 2:
        return False
    # "inf to 0507" may well mean the one counter that is near.
    exact = isinstance(action, m.Move) and any(step.how not in m.DIRECTIONS for step in action.steps)
    return name.endswith("S") or (
        name in _MASS_NOUNS and not exact and isinstance(action, m.Move | m.HoldBack | m.Fire)
    )


def _goes_back(order: m.Order) -> bool:
    return isinstance(move := action_of(order), m.Move) and move.back and not move.second


def _with_returns(play: Play, orders: list[m.Order]) -> Iterator[m.Order]:
    """Yield the orders, with `back to HEX` made a second move where the unit has already had its first."""
    index = LineIndex(play, orders)
    for order in orders:
        try:
            yield as_second_move(order) if _goes_back(order) and _comes_second(play, index, order) else order
        except Illegal as fault:
            play.fail(fault, order)


def _comes_second(play: Play, index: LineIndex, order: m.Order) -> bool:
    state, sure = play.state, index.roster.ids(order)
    ids = [
        id
        for id in index.roster.ids(order, with_rest=True)
        if state.type_of(state.units[id]).move and (id in sure or order in index.lines_for(id, fire=False))
    ]
    hovering = [id for id in ids if state.type_of(state.units[id]).second_move]
    if state.phase != "movement":
        return bool(hovering)
    fired = [id for id in hovering if index.above(order, id, fire=True)]
    moved = [id for id in hovering if id not in fired and index.above(order, id, fire=False)]
    if (fired or moved) and (
        len(fired + moved) < len(ids) or any(index.lines_for(id, fire=True) for id in moved)
    ):
        advice = "For the one, write it above the fire, without `back`; for the other, write `second move`."
        raise Ambiguous("5.05", f"This could be a first move, or a move after firing. {advice}")
    return bool(fired or moved)
