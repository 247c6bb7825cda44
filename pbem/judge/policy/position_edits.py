"""A moderator's correction of the position: reading its lines, and checking the position that they give.

`verify` reads old corrections with this too, so a line that was ever accepted must keep its events.
"""

import re
from typing import NamedTuple

from pbem.errors import InputError, suggestion
from pbem.game import events as ev
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.judge.policy.corrections import ground, mines, riders, trains, units
from pbem.judge.policy.corrections.editor import HEX, PositionEditor
from pbem.orders.clean import visible
from pbem.rules.options import load
from pbem.text import listed

EVENTS = (
    *(ev.Amended, ev.Placed, ev.PointsSet, ev.Removed),
    *(ev.GroundAmended, ev.HexsideAmended, ev.MarkerSet, ev.SpeedAmended, ev.RiderAmended),
)
"""What a spectator can see of a correction, in a game with secrets."""

_FORMS = {
    "move": "move HVY1 to 0612",
    "set": "set O1 treads 30, set GEV2 disabled, set 0608 crater or set blue points 12",
    "add": "add blue HVY at 0412 as HVY9",
    "remove": "remove HVY3",
    "cut": "cut road 0611",
    "mend": "mend bridge 0611-0612",
    "mount": "mount INF1 on HVY1",
    "dismount": "dismount INF1",
}
_AS_SET = {"speed": "speed", "destroy": "destroyed", "restore": "ok"}  # "speed TRAIN1 4/5", as in orders
_PLACE = rf"(?:(?:at|in|to|hex|position|location)[ =]+)*({HEX})"
_POINTS = r"set (\S+) points ?(?:= ?|to )?(-?[0-9]{1,6})"
MOST_LINES, LONGEST_LINE = 200, 200


class Amendment(NamedTuple):
    """An accepted correction, with its events."""

    text: str  # the lines, cleaned up as they are stored
    events: tuple[ev.Event, ...]


def amend(state: State, seen: State, typed: str) -> Amendment:
    """Read a correction and apply it to a copy of `state`, or raise `InputError` with every fault.

    `seen` is a spectator's view of `state`, which shows what must be kept secret.
    """
    if not state.turn:
        raise InputError(
            "The set-up is not over, so there is no position to correct. Undo the set-up instead."
        )
    load(state.scenario.options)
    cleaned = (
        visible(line.partition("#")[0]).lower().rstrip(". ") for line in re.split(r"\r\n|[\r\n]", typed)
    )
    lines = {number: line for number, line in enumerate(cleaned, 1) if line}
    if not 0 < len(lines) <= MOST_LINES:
        raise InputError(f"A correction has 1 to {MOST_LINES} lines, such as: {_FORMS['move']}")
    editor, faults = PositionEditor(state, seen), []
    for number, line in lines.items():
        try:
            _read(editor, line)
        except InputError as fault:
            faults.append(f"Line {number}, `{line[:LONGEST_LINE]}`: {fault}")
    # The position is checked last, so that two units may swap places, or one may leave a new crater.
    if faults := faults or [one for part in (units, ground, trains, riders) for one in part.faults(editor)]:
        raise InputError("\n".join(["The correction is refused whole.", *faults]))
    return Amendment("\n".join(lines.values()), tuple(editor.events))


def _read(editor: PositionEditor, line: str) -> None:
    """Carry out one line. A side or a unit is meant before a word of the ground that is spelled the same."""
    if len(line) > LONGEST_LINE:
        raise InputError(f"A line has at most {LONGEST_LINE} characters.")
    verb, name, rest = (*line.split(" ", 2), "", "")[:3]
    if points := re.fullmatch(_POINTS, line):
        editor.emit(ev.PointsSet(editor.state.scenario.side(points[1]).name, int(points[2])))
    elif new := re.fullmatch(r"add (\S+) (\S+) (?:at )?(.+) as (\S+)", line):
        kind = editor.state.scenario.tables.units.get(new[2].upper())
        (trains.add if kind and kind.kind == "train" else units.add)(editor, *new.groups())
    elif (unit := editor.find(name.removesuffix("'s"))) and verb in (*_FORMS, *_AS_SET):
        _about_unit(editor, verb, unit, rest)
    elif mines.is_about_mines(line):
        mines.read(editor, line)
    elif ground.is_about_ground(line):
        ground.read(editor, line)
    elif verb not in (*_FORMS, *_AS_SET):
        raise InputError(f"A line begins with {listed(_FORMS, 'or')}.{suggestion(verb, _FORMS)}")
    elif name and verb not in ("add", "cut", "mend"):
        raise editor.no_unit(name)
    else:
        raise InputError(f"Write it as: {_FORMS.get(verb, _FORMS['set'])}")


def _about_unit(editor: PositionEditor, verb: str, unit: Unit, rest: str) -> None:
    is_train = editor.is_train(unit)
    meant, rest = trains.named(editor, unit, rest) if is_train else ([unit], rest)
    if verb in _AS_SET:
        verb, rest = "set", f"{_AS_SET[verb]} {rest}".strip()
    ride = {"mount": r"(?:on(?:to)? )?", "set": r"riding ?(?:= ?|on )?", "move": r"on(?:to)? "}.get(verb)
    carrier = ride and re.fullmatch(rf"{ride}([a-z][\w-]*)(?: (front|rear))?", rest)
    if verb == "dismount" or (verb == "set" and rest in ("dismounted", "not riding", "riding none")):
        riders.dismount(editor, unit)
    elif carrier:
        riders.mount(editor, unit, carrier[1], carrier[2] or "")
    elif verb == "set" and (there := re.fullmatch(_PLACE, rest)):
        raise InputError(f"To put it in a hex, write: move {meant[0].id} to {there[1].upper()}")
    elif verb == "move" and is_train:
        trains.move(editor, meant, rest)
    elif verb == "move" and (where := re.fullmatch(r"(?:to )?(\S+)", rest)):
        units.move(editor, unit, where[1])
    elif verb == "set" and rest and is_train:
        trains.set_train(editor, meant, rest)
    elif verb == "set" and rest:
        units.set_unit(editor, unit, rest)
    elif verb == "remove" and not rest and is_train:
        trains.remove(editor, meant)
    elif verb == "remove" and not rest:
        units.remove(editor, unit)
    else:
        raise InputError(f"Write it as: {_FORMS[verb]}")
