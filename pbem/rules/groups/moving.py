"""A group's orders in a movement phase: one for each unit in turn, or one overrun or join for all."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.game.units import Unit
from pbem.orders import model as m
from pbem.orders.members import given_to
from pbem.rules.engine.names import active_unit, own_unit
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.rules.groups.members import id_of
from pbem.rules.groups.roster import Picked, Roster, nobody
from pbem.rules.movement.overrun import check_next_to, overrun_hex
from pbem.rules.movement.steps import mobile_unit
from pbem.rules.movement.toward import home_of
from pbem.text import listed


def movement_orders(
    play: Play, roster: Roster, line: m.GroupOrder, phase: Sequence[m.Order]
) -> list[m.Order]:
    """Return the plain orders that the line comes to now. `phase` has all the lines of its phase."""
    members, held, trial = roster.members(line), roster.held(fire=False), play.trial()
    rest = any(isinstance(member, Picked) and member.rest for member in members)
    busy = {id for other in phase if rest and other is not line for id in roster.ids(other)}
    names, reasons = [], []
    for member in members:
        if not isinstance(member, Picked):
            names.append(str(member))
        elif member.unit.id not in held and not (member.rest and member.unit.id in busy):
            try:
                _check_able(trial, member.unit, line.order)
                names.append(member.unit.id)
            except Illegal as fault:
                reasons.append(fault.message)
    steps = line.order.steps if isinstance(line.order, m.Move) else ()
    if not names and roster.orders[1:] and [step.how for step in steps] == ["toward"]:
        play.note("No unit of this group can move.", lasting=True)
        return []
    if not names:
        raise nobody("do this", reasons or ["They are gone, or have other orders."])
    if play.checking:
        _check_one_meaning(play, line, names)
    roster.record(line, [id for name in names if (id := id_of(play, name))])
    order = replace(line.order, line=line.line, text=line.text, condition=line.condition)
    if isinstance(order, m.Overrun | m.Join):
        play.spell_out(f"That is {listed(names)}.")
        return [given_to(order, names)]
    return [replace(given_to(order, [name]), nth=nth) for nth, name in enumerate(names, 1)]


def _check_able(trial: Play, unit: Unit, order: m.Order) -> None:
    """Raise Illegal if the unit cannot carry out this kind of order at all, wherever it leads."""
    if trial.state.type_of(unit).kind == "train":
        raise Illegal("9.02", f"{unit.id} runs only by its own orders.")
    if isinstance(order, m.Move | m.Overrun):
        mobile_unit(trial, unit.id)
        if isinstance(order, m.Move) and order.back and not (order.steps or order.exit):
            home_of(trial, unit)
        if isinstance(order, m.Overrun):
            check_next_to(trial, unit, overrun_hex(trial, order.hex))
    elif isinstance(order, m.Dismount):
        if not unit.riding:
            raise Illegal("5.113", f"{unit.id} is not riding anything.")
    elif not active_unit(trial, unit.id, "do this").squads:
        raise Illegal("5.111", f"{unit.id} is not infantry.")
    elif isinstance(order, m.Mount) and (unit.riding or unit.hex != own_unit(trial, order.carrier).hex):
        raise Illegal("5.113", f"{unit.id} is not on foot in the hex of {order.carrier}.")


def _check_one_meaning(play: Play, line: m.GroupOrder, names: list[str]) -> None:
    steps = line.order.steps if isinstance(line.order, m.Move) else ()
    if len(names) > 1 and [step.how for step in steps] == ["to", *["enter"] * (len(names) - 1)]:
        raise Ambiguous(
            None,
            "This could be one hex for each unit, or a path for all. "
            f"For the one write `{names[0]} to {steps[0].hex}, {names[1]} to {steps[1].hex}`; "
            "for the other leave out `to`.",
        )
    stacks = {play.state.board.find(one.hex) for one in line.members if isinstance(one, m.Group) and one.hex}
    there = [unit for name in names if (unit := play.state.units.get(name)) and unit.hex in stacks]
    arrived = [unit.id for unit in there if unit.activity.trail or unit.activity.entered]
    if 0 < len(arrived) < len(there):
        raise Ambiguous(
            None, f"This could be with or without {listed(arrived)}, just arrived in that hex. Write the ids."
        )
