"""Playing a sheet: sorting its orders into phases, and running the rule for each."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from pbem.game.events import Destroyed, Escaped, Event, Paused, Played, Said, TerrainChanged
from pbem.game.state import Phase, State
from pbem.orders import model
from pbem.orders.members import action_of
from pbem.orders.model import Order, Sheet
from pbem.orders.write import write_order
from pbem.rules.combat.fire import check_names, fire
from pbem.rules.combat.infantry import join, split
from pbem.rules.combat.missiles import launch
from pbem.rules.conditions import holds
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import own_unit
from pbem.rules.engine.option_orders import run_special, verb_for, with_declarations
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.rules.engine.standing import set_standing
from pbem.rules.engine.sure_lines import run_once
from pbem.rules.groups.cross_checks import LineIndex, check_hold, check_size
from pbem.rules.groups.firing import GroupFire
from pbem.rules.groups.moving import movement_orders
from pbem.rules.groups.roster import Roster
from pbem.rules.groups.shorthand import settled
from pbem.rules.movement.move import move
from pbem.rules.movement.overrun import overrun
from pbem.rules.movement.riding import dismount, mount
from pbem.rules.movement.train import set_speed, trains_of, uncouple
from pbem.rules.turn import ceasefire, sequence
from pbem.rules.turn.arrivals import sides_to_uncover
from pbem.rules.turn.victory import end_if_over, resign


def _split(play: Play, order: model.SplitOff) -> None:
    train = play.state.type_of(own_unit(play, order.unit)).kind == "train"
    (uncouple if train else split)(play, order)


_PHASE_AND_RULE: dict[type[Order], tuple[Phase, Callable[[Play, Any], None]]] = {
    model.Move: ("movement", move),
    model.Overrun: ("movement", overrun),
    model.SplitOff: ("movement", _split),
    model.Join: ("movement", join),
    model.Mount: ("movement", mount),
    model.Dismount: ("movement", dismount),
    model.Fire: ("fire", fire),
    model.Launch: ("fire", launch),
    model.Special: ("movement", run_special),  # its option gives the real phase
    model.Speed: ("second movement", set_speed),  # 9.021: at the end of the turn
}
_DECISIVE = {Destroyed, Escaped, TerrainChanged}  # events after which the game may be over
ASIDES = {model.Say, model.Standing, model.Salt}
"""The kinds of order that need not wait for their side's turn."""
_LONE = {
    model.Pass,
    model.Resign,
    model.Pause,
    model.HoldBack,
    model.GroupOrder,
}  # what `_check_alone` faults


def play_sheet(play: Play, sheet: Sheet, plays: bool) -> None:
    """Carry out or check a whole sheet, which may be a set-up, a turn or a resignation.

    `plays` is False if the sheet has only `say`, `standing` and `salt` lines.
    """
    state = play.state
    if state.result:
        play.fail(Illegal(None, f"The game is over: {state.result.level}. It takes no more orders."), None)
        return
    if not sheet.orders and not sheet.problems:
        play.fail(Illegal(None, "This sheet has no orders. For an empty turn, write: pass"), None)
    orders = [order for order in sheet.orders if type(order) not in ASIDES]
    kinds = set(map(type, orders))
    resigns = model.Resign in kinds
    if play.side in state.resigned and plays:
        play.fail(Illegal(None, "You have resigned from this game."), None)
        return
    if plays and not resigns and play.side not in state.awaiting:
        wait = f"The game is waiting for {' and '.join(state.awaiting)}, not {play.side}."
        play.fail(Illegal("4.01", f"{wait} Until your turn, send only say or standing lines."), None)
        return
    if plays:
        play.emit(Played(play.side))
    _asides(play, sheet, plays)
    if kinds & _LONE and kinds != {model.Pass}:
        _check_alone(play, orders)
    for problem in sheet.problems:
        _doubt_named(play, problem.text)
    if resigns:
        _resign(play)
    elif plays and state.phase == "setup":
        from pbem.rules.setup.opening import set_up

        meant = settled(play, orders)
        set_up(play, meant, readable=not sheet.problems and len(meant) == len(orders))
    elif plays:
        _take_turn(play, settled(play, orders))


def _asides(play: Play, sheet: Sheet, plays: bool) -> None:
    """Handle the `say`, `standing` and `salt` lines, and refuse an `if` on an order that cannot have one."""
    salted = False
    for order in [order for order in sheet.orders if order.condition or type(order) in ASIDES]:
        acts = isinstance(order, model.Verbless) and play.state.phase != "setup"
        if order.condition and not (acts or type(action_of(order)) in _PHASE_AND_RULE):
            play.fail(
                Illegal(None, "Only moves and attacks can have a condition. Leave out the `if`."), order
            )
        elif isinstance(order, model.Say):
            play.emit(Said(play.side, order.message))
        elif isinstance(order, model.Standing):
            play.run(order, set_standing)
        elif isinstance(order, model.Salt):
            if play.side in play.start.played:
                play.fail(Illegal(None, "A salt counts only in your first sheet. Take this line out."), order)
            elif salted or not (plays or sheet.problems):
                play.fail(Illegal(None, "Send one salt, together with your first orders."), order)
            salted = True


def _check_alone(play: Play, orders: list[Order]) -> None:
    """Refuse a `pass` or `resign` that comes with other orders, and a `pause` that comes with none."""
    orders = [order for order in orders if not isinstance(order, model.Ceasefire)]
    for order in orders:
        if isinstance(order, (model.Pass, model.Resign)) and any(type(o) is not type(order) for o in orders):
            word = "pass" if isinstance(order, model.Pass) else "resign"
            play.fail(
                Ambiguous(None, f"`{word}` stands alone. Take out either it or the other orders."), order
            )
        elif (
            order is orders[0]
            and all(isinstance(action_of(one), model.HoldBack) for one in orders)
            and not play.problems
        ):
            play.fail(Ambiguous(None, "No unit does anything. For an empty turn, write just: pass"), order)
        elif isinstance(order, model.Pause) and len(orders) == 1 and not play.problems:
            play.fail(Illegal(None, "There is nothing above `pause` to play."), order)


def _resign(play: Play) -> None:
    awaited = play.side in play.state.awaiting
    resign(play)
    if awaited and not play.state.result:
        from pbem.rules.setup.opening import next_setup

        (next_setup if play.state.phase == "setup" else sequence.pass_turn)(play)


def _take_turn(play: Play, orders: list[Order]) -> None:
    """Run the orders phase by phase, and then end the turn or pause it."""
    kinds = set(map(type, orders))
    try:
        if model.GroupOrder in kinds and play.checking:
            check_size(play, orders)
    except Illegal as fault:
        play.fail(fault, None)
        return
    roster, index = Roster(play, orders), LineIndex(play, orders)
    by_phase = _by_phase(play, orders, index)
    uncovers = bool(by_phase["movement"] and sides_to_uncover(play.state, play.side))
    resumed = sequence.PHASES.index(play.state.phase)
    for number, (phase, lines) in enumerate(by_phase.items()):
        if uncovers and phase != "movement":
            _hold_back(play, lines)
        elif number < resumed:
            for order in lines:
                play.fail(
                    Illegal("4.02", f"The {phase} phase is over: you paused in {play.state.phase}."), order
                )
        elif lines:
            sequence.begin_phase(play, phase)
            run_once(play, lines, partial(_run_phase, play, roster, index, lines))
        if play.state.result:
            return
    pauses = model.Pause in kinds
    if uncovers and (not pauses or by_phase["fire"] or by_phase["second movement"]):
        play.note(
            "The enemy is uncovered after these moves. The turn stops there, and you send your fire next.",
            lasting=True,
        )
        sequence.begin_phase(play, "fire")
    if not (pauses or uncovers):
        sequence.end_turn(play)
    elif not play.state.result:
        ceasefire.note_combat(play)
        play.emit(Paused(play.side))


def _by_phase(play: Play, orders: list[Order], index: LineIndex) -> dict[Phase, list[Order]]:
    """Sort the orders into the phases that they are for. One that has no phase is carried out at once."""
    by_phase: dict[Phase, list[Order]] = {"movement": [], "fire": [], "second movement": []}
    for order in with_declarations(orders):
        action = action_of(order)
        if type(action) is model.Move:
            by_phase["second movement" if action.second else "movement"].append(order)
        elif type(action) is model.Fire:
            by_phase["fire"].append(order)
        elif type(order) in (model.Pass, model.Pause):
            continue
        elif isinstance(order, model.Speed) and _sets_entry_speed(play, order):
            by_phase["movement"].insert(0, order)
        elif isinstance(order, model.Special):
            special = verb_for(play, order)
            lines = by_phase[special.phase if special.phase in by_phase else play.state.phase]
            lines.insert(0 if special.first else len(lines), order)
        elif isinstance(action, model.HoldBack):
            play.run(order, partial(check_hold, index=index))
        elif type(action) in _PHASE_AND_RULE:
            by_phase[_phase_of(action)].append(order)
        elif isinstance(order, model.Ceasefire):
            play.run(order, ceasefire.offer)
        elif isinstance(order, model.Place | model.Reserve | model.Schedule | model.Arm | model.SampleSetup):
            play.fail(
                Illegal("1.01", "The set-up is over. A unit waiting off the map enters by `move`."), order
            )
        else:
            raise TypeError(f"{type(order).__name__} is missing from _PHASE_AND_RULE.")
    return by_phase


def _hold_back(play: Play, lines: list[Order]) -> None:
    """Skip these lines, because the turn stops when the enemy's camouflage comes off (13.05)."""
    for order in lines:
        if play.checking:
            play.note(
                f"Line {order.line} will not be played yet. Send it again when you have seen the enemy."
            )
        else:
            play.fail(Illegal("13.05", "The turn stopped for the uncovering. Send this line again."), order)


def _sets_entry_speed(play: Play, order: model.Speed) -> bool:
    """Return whether the order sets the speed of a train that has yet to enter the map."""
    waiting = [train for train in trains_of(play.state, play.side) if train.hex is None]
    return any(order.unit in (train.id, train.type) for train in waiting)


def _phase_of(action: Order) -> Phase:
    return "second movement" if getattr(action, "second", False) else _PHASE_AND_RULE[type(action)][0]


def _run_phase(play: Play, roster: Roster, index: LineIndex, lines: list[Order]) -> None:
    """Run a phase's lines in turn, each group order as the plain orders that it comes to."""
    has_groups = model.GroupOrder in map(type, lines)
    plan = GroupFire(play, roster, lines) if has_groups and play.state.phase == "fire" else None
    for number, line in enumerate(lines, 1):
        if play.state.result:
            return
        play.lines_below = lines[number:]
        if not (has_groups and isinstance(line, model.GroupOrder)):
            _run(play, line, index, line)
            continue
        for order in _worked_out(play, line, plan, roster, lines):
            if not play.state.result:
                _run(play, order, index, line)


def _worked_out(
    play: Play, group: model.GroupOrder, plan: GroupFire | None, roster: Roster, lines: list[Order]
) -> list[Order]:
    """Return the plain orders that a group order comes to."""
    orders: list[Order] = []

    def work_out(play: Play, line: model.GroupOrder) -> None:
        if not _is_passed_over(play, line):
            orders.extend(plan.orders_for(line) if plan else movement_orders(play, roster, line, lines))

    play.run(group, work_out)
    return orders


def _run(play: Play, order: Order, index: LineIndex, line: Order) -> None:
    """Run one plain order of this line, and end the game if the order has decided it."""
    before, rule = len(play.events), _PHASE_AND_RULE[type(order)][1]
    if order.condition or (type(order) is model.Move and not order.second and index.has_fire_above(line)):
        rule = partial(_carry_out_if_due, index=index, line=line)
    if not play.run(order, rule):
        text = order.text if order is line else write_order(order)
        _doubt_named(play, text.rpartition(" then ")[2], moves=not isinstance(order, model.Fire))
    after_line(play, play.events[before:])
    if not _DECISIVE.isdisjoint(map(type, play.events[before:])):
        end_if_over(play)


def _carry_out_if_due(play: Play, order: Order, index: LineIndex, line: Order) -> None:
    """Carry out an order that has a condition, or a move that stands below a fire line."""
    if play.checking and isinstance(order, model.Move) and not order.second:
        _check_not_after_firing(play, order, index, line)
    if order.condition and not isinstance(order, model.Launch):
        if order is line and _is_passed_over(play, order):  # a group's condition is tested only once
            return
        play.waver()
    _PHASE_AND_RULE[type(order)][1](play, order)


@hook
def after_line(play: Play, events: list[Event]) -> None:
    """Let an option react to the events of the line just run. The base rules do nothing here."""


def _is_passed_over(play: Play, order: Order) -> bool:
    """Return whether the line's condition is false. A check still makes sure that its units exist."""
    if not order.condition or holds(play, order.condition) is not False:
        return False
    if not play.checking:
        raise Illegal(None, "Its condition was not met.")
    if isinstance(order, model.Move):
        own_unit(play, order.unit)
    if isinstance(order, model.Fire):
        check_names(play, order)
    play.note("The condition cannot hold when this line comes up, so it will be skipped.")
    return True


def _check_not_after_firing(play: Play, order: model.Move, index: LineIndex, line: Order) -> None:
    """Refuse a GEV's `move` written below its fire, since the player may have meant `second move` (5.05)."""
    unit = own_unit(play, order.unit)
    if play.state.type_of(unit).second_move and (above := fire_above(play.state, index, line, unit.id)):
        advice = "To move after firing, write `second move`; to move before, put this line first."
        raise Ambiguous("5.05", f"{unit.id} fires in line {above[0].line}, above this move. {advice}")


@hook
def fire_above(state: State, index: LineIndex, line: Order, unit_id: str) -> list[Order]:
    """Return the unit's fire lines that stand above this line."""
    return index.above(line, unit_id, fire=True)


def _doubt_named(play: Play, text: str, moves: bool = True) -> None:
    """In a check, put in doubt the units that a faulty line names, and the enemies in its hexes.

    The line might have done anything to them, so other lines must not be blamed for its fault.
    """
    state = play.state
    for word in re.findall(r"(?:[A-Z][0-9]-(?=[0-9]{3}))?[A-Z0-9]+", text.upper()) if play.checking else ():
        unit = state.units.get(word)
        if unit and unit.side == play.side and moves:
            for moved in (unit, *state.riders(unit)):
                play.doubt(moved.id, "place")
        elif unit and unit.side != play.side:
            play.doubt(word, "health")
        for enemy in state.enemies_at(state.board.find(word) or "", play.side):
            play.doubt(enemy.id, "health")
