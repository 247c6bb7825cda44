"""Running the train (9.02, 9.031, 9.06)."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.board.paths import spread
from pbem.game.entry_exit import cut_ahead, entry_hexes, escape_edges
from pbem.game.events import Derailed, Moved, Reversed, SpeedSet, Uncoupled
from pbem.game.state import State
from pbem.game.trains import (
    NOTCH,
    REAR,
    SPEEDS,
    all_halves,
    halves,
    rails_from,
    speed_name,
    speed_this_turn,
    train_id,
)
from pbem.game.units import Unit
from pbem.orders.model import DIRECTIONS, RAMS, Exit, Move, Order, Speed, SplitOff
from pbem.rules.combat import damage
from pbem.rules.combat.firers import cannot_fire
from pbem.rules.combat.train_wrecks import crash
from pbem.rules.engine.hiding import reveal, reveal_enemies
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.ids import check_new_id, new_id
from pbem.rules.engine.names import active_unit, hex_named, on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.standing import on_the_track
from pbem.rules.movement.exits import cross_edge
from pbem.rules.movement.overrun_rounds import fight
from pbem.rules.movement.routes import armed
from pbem.rules.movement.steps import check_due, check_entry, enter
from pbem.text import counted, listed


def move_train(play: Play, train: Unit, order: Move) -> None:
    """Carry out a `move` line for a train."""
    state = play.state
    for index, step in enumerate(order.steps):
        if step.how in DIRECTIONS:
            raise Illegal(
                "9.02", "The train goes as far as its speed says. Name a hex on the line, after `to`."
            )
        if step.how in RAMS or step.hex is None:
            raise Illegal("9.06", "The train does not ram. List the hexes that its front enters.")
        hex = hex_named(state, step.hex)
        for onward in _rail_path(state, train, hex) if step.how == "to" else [hex]:
            if index or onward != train.hex:
                step_train(play, train, onward)
            if play.checking and onward in state.overruns and not halves(state, train):
                return  # its speed calls for the whole path, even if it is lost on the way
    if order.exit:
        _run_off(play, train, order.exit)


def step_train(play: Play, train: Unit, hex: Hex, alone: bool = True) -> None:
    """Move a train one hex along the rails, reversing it first if the hex is behind it.

    If `alone` is False, the caller fights any overrun, once the other attackers are in the hex.
    """
    state = play.state
    lead = _lead(play, train)
    if lead.hex is None:
        check_entry(play, lead, hex)
    backward = _backward(state, lead)
    if hex in backward and not lead.speed:
        lead = _reverse(play, lead)
        hex = hex if hex != lead.hex else next(iter(ahead(state, lead)), hex)
    elif hex in backward:
        raise Illegal(
            "9.02", f"{train_id(lead)} is at {speed_name(lead.speed)}, and can reverse only at 0/1."
        )
    if hex not in (onward := ahead(state, lead) if lead.hex else state.board.rail_hexes):
        where = (
            f"From {lead.hex} the line goes on to {listed(onward, 'or') or 'nothing'}." if lead.hex else ""
        )
        raise Illegal(
            "9.022", f"{train_id(lead)} runs only on the railroad, and cannot go to {hex}. {where}".strip()
        )
    _advance(play, lead, hex, alone)


def ahead(state: State, half: Unit) -> list[Hex]:
    """Return the hexes that the rails lead on to from this half, cut or not, the straightest first."""
    return rails_from(state.board, half.hex, half.behind) if half.hex else []


def hexes_run(state: State, train: Unit) -> int:
    """Return how many hexes the train has moved in this phase."""
    return max(half.activity.spent for half in all_halves(state, train))


def _lead(play: Play, train: Unit) -> Unit:
    """Return the train's leading half. Raise Illegal if the train may not go one hex more."""
    left = halves(play.state, train)
    if not left:
        raise Illegal("9.02", f"{train_id(train)} is gone, and can move no further.")
    play.unsure(left[0].id, "health")
    if hexes_run(play.state, train) > train.speed:
        most = (
            f"{train_id(train)} is at {speed_name(train.speed)}, so it can go no more than {train.speed + 1}"
        )
        raise Illegal("9.02", f"{most}. It can get as far as {left[0].hex}.")
    return left[0]


def _backward(state: State, lead: Unit) -> list[Hex]:
    """Return the hexes that the train must reverse to enter: the rear's own, and those beyond it."""
    _, *rear = halves(state, lead)
    if rear and rear[0].hex:
        return [rear[0].hex, *(hex for hex in rails_from(state.board, rear[0].hex) if hex != lead.hex)]
    return [lead.behind] if lead.behind else []


def _reverse(play: Play, lead: Unit) -> Unit:
    if len(halves(play.state, lead)) == 2:
        play.emit(Reversed(lead.id))
        return play.unit(lead.id)
    return replace(lead, behind=None)


def _rail_path(state: State, train: Unit, goal: Hex) -> list[Hex]:
    """Return the hexes of the train's shortest path by rail to the goal. Raise Illegal if there is none."""
    lead = next(iter(halves(state, train)), train)

    def steps(here: Hex | None) -> Iterator[tuple[Hex | None, int]]:
        first = ahead(state, lead) + _backward(state, lead)[-1:] * (not lead.speed) if lead.hex else entries
        yield from (
            (hex, 1) for hex in (rails_from(state.board, here) if here and here != lead.hex else first)
        )

    entries = [hex for hex in entry_hexes(state, lead) if hex in state.board.rail_hexes]
    for _, path in spread(lead.hex, steps):
        if path[-1] == goal:
            return [hex for hex in path[1:] if hex]
    raise Illegal("9.022", f"No railroad leads on from {train_id(train)} to {goal}.")


def _advance(play: Play, lead: Unit, hex: Hex, alone: bool = True) -> None:
    """Move both halves on by one hex, and resolve any derailment, collision or overrun."""
    _, *rear = halves(play.state, lead)
    for half, into in ((lead, hex), *((half, lead.hex) for half in rear if lead.hex)):
        if into and not play.unit(half.id).fate:
            if cut_ahead(play.state, half.hex, into):
                play.note(f"The rails are cut in {into}, so this destroys {train_id(lead)} (9.024).")
                _derail(play, lead, into)
                return
            play.unsure(into, "health")
            enter(play, Moved(half.id, half.hex, into, 1, road=True))
    if not play.unit(lead.id).fate:
        reveal_enemies(play, hex, lead.side)
        _collide(play, lead, hex)
    if alone:
        run_into_enemy(play, play.unit(lead.id))
    # The rear overruns any enemy in the hex that the front has left, unless an overrun was fought there.
    if rear and lead.hex not in play.state.overruns:
        run_into_enemy(play, play.unit(rear[0].id))


def _collide(play: Play, lead: Unit, hex: Hex) -> None:
    """Crash the train into any vehicle that stands on the track in this hex (9.06).

    Infantry and emplacements could not have rammed the train, so they cause no collision.
    """
    state = play.state
    for unit in state.at(hex):
        kind = state.type_of(unit)
        vehicle = kind.kind == "armor" or (kind.move and not unit.squads)
        clear = unit.riding or unit.under or play.unit(unit.id).fate or play.unit(lead.id).fate
        if vehicle and not clear and on_the_track(state, unit):
            play.unsure(unit.id, "health", "place")
            reveal(play, [unit])
            crash(play, play.unit(unit.id), play.unit(lead.id))
        elif state.scenario.has_secrets and not state.scenario.allied(unit.side, lead.side):
            for name in (unit.id, *(half.id for half in halves(state, lead))):
                play.doubt(name, "health")  # its standing orders are secret


@hook
def run_into_enemy(play: Play, half: Unit) -> None:
    """Fight an overrun if this half shares its hex with an enemy that could fire on it (9.04).

    A disabled enemy counts.
    """
    state = play.state
    enemies = state.enemies_at(half.hex, half.side) if half.hex and play.scenario.uses_overruns else []
    if not (foes := [foe.id for foe in enemies if armed(state, foe) and not cannot_fire(state, foe)]):
        return
    doom = "" if armed(state, half) else ", and has no guns to fight with"
    play.note(f"{train_id(half)} overruns {listed(foes)} in {half.hex}{doom} (9.04).")
    fight(play, on_map(half))
    for part in halves(state, half) if play.in_doubt(half.id, "health") else ():
        for name in (part.id, part.hex or part.id, *(rider.id for rider in state.riders(part))):
            play.doubt(name, "health")


def _derail(play: Play, train: Unit, hex: Hex) -> None:
    play.emit(Derailed(train_id(train), hex))
    for half in halves(play.state, train):
        damage.destroy(play, half.id)


def _run_off(play: Play, train: Unit, exit: Exit, longer: bool = True) -> None:
    """Run the train off the map a half at a time, or derail it at the end of the line.

    `longer` says whether it may go the longer of the two distances that its speed allows.
    """
    state, lead = play.state, _lead(play, train)
    last = halves(state, lead)[-1]
    if not lead.speed and ahead(state, lead) and last.hex and state.board.edges(last.hex):
        lead = _reverse(play, lead)
    while True:
        edges = [edge for edge in state.board.edges(on_map(lead)) if exit.edge in (None, edge)]
        if not edges and exit.lost and not ahead(state, lead):
            _derail(play, lead, on_map(lead))
            return
        if not edges:
            raise Illegal("5.12", f"{train_id(lead)} is in {lead.hex}, which is not on that edge of the map.")
        _, *rear = halves(state, lead)
        cross_edge(play, lead, edges, exit.lost)
        if not rear or play.unit(rear[0].id).fate:
            return
        never_entered = rear[0].hex is None  # the train backs out, and so takes its rear with it
        cost = hexes_run(state, lead) + 1 - rear[0].activity.spent  # more than 1 if it has just entered
        enter(play, Moved(rear[0].id, rear[0].hex, on_map(lead), cost, road=True))
        lead = play.unit(rear[0].id)
        if lead.fate or (hexes_run(state, lead) >= lead.speed + longer and not never_entered):
            return


def finish_run(play: Play, train: Unit) -> None:
    """Move a train on until it has gone the shorter distance of its speed (9.02).

    A check refuses a sheet whose path for the train is too short, or that gives no path when running on would
    wreck the train.
    """
    state, name = play.state, train_id(train)
    order = play.moved_by.get(train.id) or play.moved_by.get(name)
    short = train.speed - hexes_run(state, train)
    if short <= 0 or train.hex is None or play.in_doubt(train.id, "place", "health"):
        return
    if order and play.checking:
        must = f"{name} is at {speed_name(train.speed)}, and must go {train.speed} or {train.speed + 1} hexes"
        _refuse(
            play,
            train,
            Illegal("9.02", f"{must}. Its path is {counted(short, 'hex', 'hexes')} short."),
            order,
        )
        return
    while (left := halves(state, train)) and hexes_run(state, train) < train.speed:
        lead, onward = left[0], ahead(state, left[0])
        edges = state.board.edges(on_map(lead))
        escapes = not onward and escape_edges(state, lead, on_map(lead))
        if play.checking and not escapes and (doom := _doom(state, left)):
            _refuse(play, train, Illegal("9.024", f"With no order, {name} would run on into {doom}"), None)
            return
        if onward:
            _advance(play, lead, onward[0])
        elif set(edges) - set(state.board.spec.closed_edges) or escapes:
            _run_off(play, lead, Exit(lost=True), longer=False)
        else:
            _derail(play, lead, on_map(lead))


def _refuse(play: Play, train: Unit, fault: Illegal, order: Order | None) -> None:
    """Refuse the train's move, and put its place in doubt so that no later line is blamed for it."""
    play.fail(fault, order)
    for half in halves(play.state, train):
        for unit in (half, *play.state.riders(half)):
            play.doubt(unit.id, "place")


def _doom(state: State, train: list[Unit]) -> str:
    """Return what would wreck the train at its next step, with advice for the player; or "" if nothing."""
    lead, onward = train[0], ahead(state, train[0])
    if not onward:
        return f"the end of the line in {lead.hex}. Give it a path, ending: off lost"
    for half, into in zip(train, (onward[0], on_map(lead)), strict=False):
        if cut_ahead(state, half.hex, into):
            return f"the cut rails in {into}. Give it a path, even if that is the one."
    return ""


def set_speed(play: Play, order: Speed) -> None:
    """Carry out a `speed` line (9.021). A train that has yet to enter may come on at any speed."""
    train = _train(play, order.unit, "change speed")
    check_due(play, train)
    if order.speed not in SPEEDS:
        raise Illegal("9.02", f"A train's speed is {listed(SPEEDS, 'or')}, not {order.speed}.")
    speed, began = SPEEDS[order.speed], changes_from(play, train)
    if began is not None and abs(speed - began) > NOTCH:
        near = listed((name for name, value in SPEEDS.items() if abs(value - began) <= NOTCH), "or")
        raise Illegal(
            "9.021", f"{train_id(train)} is at {speed_name(began)} in this turn, and can go only to {near}."
        )
    play.emit(SpeedSet(train_id(train), speed))


@hook
def changes_from(play: Play, half: Unit) -> int | None:
    """Return the speed from which the train may change by one step, or None if it has yet to enter."""
    lead = next(iter(halves(play.state, half)), half)
    return speed_this_turn(lead) if lead.hex else None


def uncouple(play: Play, order: SplitOff) -> None:
    """Carry out a `split` line for an armed train, which makes its halves two trains (9.031)."""
    train = _train(play, order.unit, "split")
    if len(halves(play.state, train)) < 2 or not train.weapons["gun"]:
        raise Illegal("9.031", "Only an armed train with both its halves can split.")
    if hexes_run(play.state, train) or train.hex is None:
        raise Illegal("9.031", f"{train.id} can split only on the map, at the start of its move.")
    check_new_id(play, train, order.new)
    play.emit(Uncoupled(train.id, new_id(play, train, order.new)))


def trains_of(state: State, side: str) -> list[Unit]:
    """Return the leading half of each of the side's trains."""
    codes = state.scenario.types["train"]
    units = [one for one in state.units.values() if one.type in codes and one.side == side and not one.fate]
    return [unit for unit in units if not unit.id.endswith(REAR) or state.units[train_id(unit)].fate]


def _train(play: Play, name: str, verb: str) -> Unit:
    unit = active_unit(play, name, verb)
    if play.state.type_of(unit).kind != "train":
        raise Illegal("9.02", f"{unit.id} is not a train.")
    return unit
