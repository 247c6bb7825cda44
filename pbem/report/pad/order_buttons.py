"""The whole orders that the order pad offers as buttons: mounting, dismounting, and running the train."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.entry_exit import entry_hexes
from pbem.game.state import State
from pbem.game.trains import SPEEDS, halves, speed_name, train_id
from pbem.game.units import Unit
from pbem.report.document.condition import leads
from pbem.report.legality import tried
from pbem.rules.movement.train import ahead, hexes_run


def order_buttons(view: State, unit: Unit) -> list[dict[str, Any]]:
    """Return the buttons for a unit, each with its label and its order lines.

    A unit takes at most one button of each `group`. Lines marked `early` go above the moves in the sheet.
    """
    if view.type_of(unit).kind == "train":
        return list(_train(view, unit)) if leads(view, unit) else []
    return list(_riding(view, unit))


def _riding(view: State, unit: Unit) -> Iterator[dict[str, Any]]:
    if unit.riding and tried(view, unit.side, line := f"dismount {unit.id}"):
        early = view.type_of(view.units[unit.riding]).kind == "train"
        label = "Dismount" if early else f"Dismount where {unit.riding} stops"
        yield {"group": "ride", "label": label, "lines": [line], "early": early, "rides": None}
    for carrier in view.at(unit.hex) if unit.hex and unit.squads and not unit.riding else ():
        line = f"mount {unit.id} on {carrier.id}"
        if view.type_of(carrier).carries and tried(view, unit.side, line):
            label = f"Mount {carrier.id}"
            yield {"group": "ride", "label": label, "lines": [line], "early": True, "rides": carrier.id}


def _train(view: State, train: Unit) -> Iterator[dict[str, Any]]:
    name = train_id(train)
    for speed in [train.speed] if train.hex else SPEEDS.values():
        enters = [] if train.hex else [f"speed {name} {speed_name(speed)}"]
        for length in (speed - hexes_run(view, train) + more for more in (0, 1)):
            for path, leaves in _runs(view, train, length) if length > 0 else ():
                lines = [*enters, " ".join(["move", name, *path, *["off"] * leaves])]
                if play := tried(view, train.side, *lines):
                    where = "off the map" if leaves else f"to {path[-1]}"
                    wreck = " (wrecks it)" * (play.unit(train.id).fate == "destroyed")
                    label = f"{f'Enter at {speed_name(speed)},' if enters else 'Run'} {where}{wreck}"
                    places = {half.id: play.unit(half.id).hex for half in halves(view, train)}
                    yield {"group": "run", "label": label, "lines": lines, "path": path, "places": places}
    for speed in SPEEDS.values() if train.hex else ():
        if abs(speed - train.speed) == 2:  # speed changes by one step at a time (9.021)
            line = f"speed {name} {speed_name(speed)}"
            yield {"group": "speed", "label": f"Then change to {speed_name(speed)}", "lines": [line]}


def _runs(view: State, lead: Unit, length: int) -> Iterator[tuple[list[Hex], bool]]:
    """Yield each path of `length` hexes along the rails, and whether the rails end before that length."""
    gates = [] if lead.hex else [hex for hex in entry_hexes(view, lead) if hex in view.board.rail_hexes]
    onward = ahead(view, lead) or gates
    if not length or not onward:
        yield [], bool(length)
        return
    for hex in onward:
        for rest, leaves in _runs(view, replace(lead, hex=hex, behind=lead.hex), length - 1):
            yield [hex, *rest], leaves
