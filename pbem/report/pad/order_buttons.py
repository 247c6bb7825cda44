"""The whole orders that the order pad offers as buttons: mounting, dismounting, and running the train."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.entry_exit import entry_hexes
from pbem.game.events import Moved
from pbem.game.state import State
from pbem.game.trains import SPEEDS, halves, speed_name, train_id
from pbem.game.units import Unit
from pbem.report.document.condition import leads
from pbem.report.legality import tried
from pbem.rules.engine.play import Play
from pbem.rules.movement.riding import bulk, room_on
from pbem.rules.movement.train import ahead, finish_run, hexes_run
from pbem.rules.turn.arrivals import check_trains_enter, sides_to_uncover


def order_buttons(view: State, unit: Unit) -> list[dict[str, Any]]:
    """Return the buttons for a unit, each with its label and its order lines.

    A button can be used only while nothing that it `needs` has had an order, and it `uses` up some of those.
    """
    if view.type_of(unit).kind == "train":
        return list(_train(view, unit)) if leads(view, unit) else []
    return list(_riding(view, unit))


def _riding(view: State, unit: Unit) -> Iterator[dict[str, Any]]:
    if unit.riding and (play := tried(view, unit.side, line := f"dismount {unit.id}")):
        carrier = view.units[unit.riding]
        train = [half.id for half in halves(view, carrier) if view.type_of(half).kind == "train"]
        halted = [id for id in train if play.unit(id).activity.halted]
        yield {"label": "Dismount", "lines": [line], "needs": train, "uses": halted, "rides": None}
    for carrier in view.at(unit.hex) if unit.hex and unit.squads and not unit.riding else ():
        line = f"mount {unit.id} on {carrier.id}"
        if view.type_of(carrier).carries and (play := tried(view, unit.side, line)):
            yield {
                "label": f"Mount {carrier.id}",
                "lines": [line],
                "needs": [half.id for half in halves(view, carrier)],
                "uses": [],
                "rides": carrier.id,
                "share": bulk(view, unit) / room_on(Play(view, unit.side, None), carrier),
            }


def _train(view: State, train: Unit) -> Iterator[dict[str, Any]]:
    name, ids = train_id(train), [half.id for half in halves(view, train)]
    for speed in [train.speed] if train.hex else SPEEDS.values():
        enters = [] if train.hex else [f"speed {name} {speed_name(speed)}"]
        lengths = (speed - hexes_run(view, train) + more for more in (0, 1))
        # Both distances may end off the map, by one and the same order.
        runs = dict.fromkeys(run for length in lengths if length > 0 for run in _runs(view, train, length))
        for path, leaves in runs:
            lines = [*enters, " ".join(["move", name, *path, *["off"] * leaves])]
            if (play := tried(view, train.side, *lines)) and not (run := _finished(play, train))["fault"]:
                verb = f"Enter at {speed_name(speed)}," if enters else "Run"
                label = f"{verb} {'off the map' if leaves else f'to {path[-1]}'}"
                yield {"label": label, "lines": lines, "needs": ids, "uses": ids, "run": run}
    ending = view.copy()
    ending.phase = "second movement"  # when a speed changes (9.021), whatever run is chosen
    for speed in SPEEDS.values() if train.hex and not sides_to_uncover(view, train.side) else ():
        if tried(ending, train.side, line := f"speed {name} {speed_name(speed)}") and speed != train.speed:
            label, once = f"Then change to {speed_name(speed)}", [f"speed {name}"]
            yield {"label": label, "lines": [line], "needs": once, "uses": once}


def unordered_run(view: State, unit: Unit) -> dict[str, Any] | None:
    """Return what a train that this unit leads would do with no order (9.02)."""
    if view.phase != "movement" or view.type_of(unit).kind != "train" or not leads(view, unit):
        return None
    play = Play(view, unit.side, None)
    if not unit.hex:
        check_trains_enter(play)
    return _finished(play, unit)


def _finished(play: Play, train: Unit) -> dict[str, Any]:
    """Let the train finish its run. Return where that takes it, and whether a die may say otherwise."""
    view, ids = play.start, [half.id for half in halves(play.start, train)]
    finish_run(play, play.unit(train.id))
    path = [event.hex for event in play.events if isinstance(event, Moved) and event.unit == train.id]
    meets = any(view.enemies_at(hex, train.side) for hex in (*path, train.hex or ""))
    risky = meets or any(play.in_doubt(id, "health", "place") for id in ids)
    gone = ("escaped",) if risky else ("escaped", "destroyed")  # other units may clear the line first
    return {
        "path": path,
        "places": {id: None if play.unit(id).fate in gone else play.unit(id).hex for id in ids},
        "risky": risky,
        "wrecked": play.unit(train.id).fate == "destroyed",
        "fault": " ".join(problem.message.partition(". ")[0] + "." for problem in play.problems),
    }


def _runs(view: State, lead: Unit, length: int) -> Iterator[tuple[tuple[Hex, ...], bool]]:
    """Yield each path of `length` hexes along the rails, and whether the rails end before that length."""
    gates = [] if lead.hex else [hex for hex in entry_hexes(view, lead) if hex in view.board.rail_hexes]
    onward = ahead(view, lead) or gates
    if not length or not onward:
        yield (), bool(length)
        return
    for hex in onward:
        for rest, leaves in _runs(view, replace(lead, hex=hex, behind=lead.hex), length - 1):
            yield (hex, *rest), leaves
