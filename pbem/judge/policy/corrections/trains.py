"""Corrections to trains, whose two halves must stay together on the rails.

move TRAIN1 to 0505 rear 0504     set TRAIN1 speed 4/5     set TRAIN1 rear destroyed     set TRAIN1 rear ok
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.board.map import hexside_name
from pbem.board.paths import spread
from pbem.errors import InputError
from pbem.game import ground
from pbem.game.entry_exit import entry_hexes
from pbem.game.events import Amended, Placed, SpeedAmended
from pbem.game.state import State
from pbem.game.trains import REAR, SPEEDS, all_halves, halves, rails_from, train_id
from pbem.game.units import Unit
from pbem.judge.policy.corrections import units
from pbem.judge.policy.corrections.editor import HEX, PositionEditor
from pbem.text import listed

_WAY = re.compile(
    rf"(?:(?:to|at) )?({HEX})"
    rf"(?:[ ,/-]+(?:and |with )?(?:(?:its |the )?(?:rear|back) )?(?:(?:to|at|in) )?({HEX})"
    rf"|[ ,]+(?:facing|heading|toward)s? (?:for |to )?({HEX}))?"
)
_SPEED = re.compile(r"(?:to )?speed ?(?:= ?|to )?m?([0-9])(?: ?[/-] ?([0-9]))?")


def named(editor: PositionEditor, train: Unit, rest: str) -> tuple[list[Unit], str]:
    """Return the halves that a line means, and the rest of the line. Unless it names one, it means both."""
    both = all_halves(editor.state, train)
    if not (half := re.match(r"(front|rear)\b(?: half\b)? ?", rest)):
        return both, rest
    if half[1] == "rear" and not both[1:]:
        raise InputError(f"{train.id} is a single counter, with no rear.")
    return [both[half[1] == "rear"]], rest[half.end() :]


def move(editor: PositionEditor, meant: list[Unit], rest: str) -> None:
    """Put a train's leading half in a hex, with the rear behind it; or put one half there."""
    state, name = editor.state, train_id(meant[0])
    if not (way := _WAY.fullmatch(rest)):
        raise InputError(
            f"Write it as: move {name} to 0505, or to say which way: move {name} to 0505 rear 0504"
        )
    hex, rear, facing = (typed and _on_rails(editor, typed) for typed in way.groups())
    both = all_halves(state, meant[0])
    if rear and (meant[0] != both[0] or not both[1:]):
        raise InputError(f"{meant[0].id} is one counter. To turn it, write: facing {rear}")
    # A half that is destroyed stays so, unless the line names it or the whole train comes back.
    moving = both if rear else [half for half in meant if half.fate != "destroyed"] or meant
    for other in filter(None, (rear, facing)):
        if other not in rails_from(state.board, hex):
            raise InputError(f"No railroad joins {hex} to {other}. {_goes_on(state, hex)}")
    coupled = not moving[1:] and [half for half in both if half.hex and half != moving[0]]
    behind = rear or (None if coupled else _behind(state, moving, hex, facing))
    if moving[1:] and not behind:
        raise InputError(f"The line ends at {hex}, and has no room behind it for the rear of {name}.")
    places = list(zip(moving, (hex, behind), strict=False))
    if all(half.hex == there for half, there in places) and (
        moving[1:] or behind in (None, moving[0].behind)
    ):
        raise InputError(f"{moving[0].id} is at {hex} already.")
    for half, there in places:
        if there and (there != half.hex or not moving[1:]):
            _lay(editor, half, there, None if moving[1:] else behind)


def _on_rails(editor: PositionEditor, typed: str) -> Hex:
    board, hex = editor.state.board, editor.hex(typed)
    if hex not in board.rail_hexes:
        nearest = min(sorted(board.rail_hexes), key=lambda other: board.distance(hex, other), default=None)
        raise InputError(f"{hex} has no railroad." + f" The nearest hex that has: {nearest}." * bool(nearest))
    return hex


def _goes_on(state: State, hex: Hex) -> str:
    return f"From {hex} the line goes to {listed(rails_from(state.board, hex))}."


def _behind(state: State, moving: list[Unit], hex: Hex, facing: Hex | None) -> Hex | None:
    """Return the hex behind a train that is put in `hex`. Unless told, it faces the way that it did."""
    board, lead = state.board, moving[0]
    if facing:
        return next(iter(rails_from(board, hex, facing)), None)
    if lead.hex == hex:
        return lead.behind
    path = _path(state, lead.hex, hex) if lead.hex else ()
    if path and path[1] != lead.behind:
        return path[-2]
    # It backs along the path, or else only the end of a line can show which way it faces.
    ways = rails_from(board, hex, path[-2] if path else None)
    if ways[1:]:
        word = "rear" if moving[1:] else "facing"
        raise InputError(
            f"Say which way it faces, as: move {train_id(lead)} to {hex} {word} {ways[0]}. "
            + _goes_on(state, hex)
        )
    enters = not (path or moving[1:]) and board.edges(hex)  # a lone half at the edge faces into the map
    return None if enters else next(iter(ways), None)


def _path(state: State, start: Hex, goal: Hex) -> tuple[Hex, ...]:
    paths = spread(start, lambda here: ((hex, 1) for hex in rails_from(state.board, here)))
    return next((tuple(path) for _, path in paths if path[-1] == goal), ())


def _lay(editor: PositionEditor, half: Unit, hex: Hex, behind: Hex | None = None) -> None:
    """Put a half in a hex with its cargo, even if both had left the map."""
    cargo = [unit for unit in editor.state.units.values() if unit.riding == half.id]
    editor.emit_about(half, Amended(half.id, hex, behind=behind))
    for rider in cargo if hex != half.hex else ():
        units.put(editor, rider, hex)
    editor.placed.append(half.id)
    editor.laid.append(half.id)


def set_train(editor: PositionEditor, meant: list[Unit], rest: str) -> None:
    """Carry out a `set` line for a train's speed, guns or status."""
    name, left = train_id(meant[0]), [half for half in meant if not half.fate]
    status = units.status_in(rest)
    if status in ("disabled", "stuck"):
        raise InputError(f"A train is never {status} (9.03). To stop it, write: set {name} speed 0/1")
    if status == "ok" or rest == "restored":
        _restore(editor, meant)
    elif not left:
        raise InputError(f"{meant[0].id} is {meant[0].fate}. To bring it back, move it to a hex first.")
    elif "speed" in rest:
        speed = _SPEED.fullmatch(rest)
        least = int(speed[1]) // 2 * 2 if speed else -1
        if not speed or least not in SPEEDS.values() or (speed[2] and f"{speed[1]}/{speed[2]}" not in SPEEDS):
            raise InputError(f"A train's speed is {listed(SPEEDS, 'or')}, as in: set {name} speed 4/5")
        editor.emit_about(left[0], SpeedAmended(name, least))
    else:
        for half in left:
            editor.placed += [rider.id for rider in editor.state.riders(half)] * bool(status)
            units.set_unit(editor, half, rest.replace("guns", "gun"))


def _restore(editor: PositionEditor, meant: list[Unit]) -> None:
    """Put a half that is gone back beside the other."""
    state, name = editor.state, train_id(meant[0])
    gone, left = [half for half in meant if half.fate], halves(state, meant[0])
    if not gone:
        raise InputError(f"{meant[0].id} is ok already.")
    half, is_rear = gone[0], gone[0].id.endswith(REAR)
    if not left or not left[0].hex:
        raise InputError(f"Say where it goes, as: move {name} to 0505 rear 0504")
    other = left[0]
    ways = (
        [*filter(None, [other.behind])] if is_rear else rails_from(state.board, other.hex or "", other.behind)
    )
    if len(ways) != 1:
        which = "rear" if is_rear else "front"
        raise InputError(
            f"Say where it goes, as: move {name} {which} to HEX. {_goes_on(state, other.hex or '')}"
        )
    _lay(editor, half, ways[0])


def remove(editor: PositionEditor, meant: list[Unit]) -> None:
    if meant != all_halves(editor.state, meant[0]):
        half = meant[0].id if meant[0].id.endswith(REAR) else f"{meant[0].id} front"
        raise InputError(f"Only a whole train can be removed. For a half, write: set {half} destroyed")
    for one in meant:
        editor.placed += [rider.id for rider in editor.state.riders(one)]
        units.remove(editor, one)


def add(editor: PositionEditor, side: str, type: str, rest: str, name: str) -> None:
    """Add a train that stands still."""
    front, way = units.fresh_unit(editor, side, type, name), _WAY.fullmatch(rest)
    if not way or not way[2]:
        raise InputError(f"Write it as: add {front.side} TRAIN at 0505 rear 0504 as {front.id}")
    hex, rear = _on_rails(editor, way[1]), _on_rails(editor, way[2])
    behind = next(iter(rails_from(editor.state.board, rear, hex)), None)
    for half in (
        replace(front, hex=hex, behind=rear),
        replace(front, id=front.id + REAR, hex=rear, behind=behind),
    ):
        editor.emit(Placed(half))
        editor.known.add(half.id)
        editor.placed.append(half.id)
        editor.laid.append(half.id)


def faults(editor: PositionEditor) -> Iterator[str]:
    """Yield the faults of the trains' final places, after a correction to a train or to the ground."""
    state = editor.state
    for half in [unit for unit in state.units.values() if editor.is_train(unit) and not unit.fate]:
        laid, name = half.id in editor.laid, train_id(half)
        if not half.hex:
            if editor.ground and _can_enter(editor.before, half) and not _can_enter(state, half):
                yield f"{half.id} would have no railroad to enter by."
        elif half.hex not in state.board.rail_hexes:
            yield from [f"{half.id} would be off the rails in {half.hex}."] * bool(editor.ground)
        elif laid and ground.is_cut(state, half.hex) and half.hex not in editor.ground:
            yield f"The rails in {half.hex} are cut under {half.id}. Add the line: mend {half.hex}"
        elif laid and state.terrain_at(half.hex) == "crater":
            yield f"{half.id} cannot be in {half.hex}, which is a crater."
        elif laid and [one for one in state.at(half.hex) if editor.is_train(one) and train_id(one) != name]:
            yield f"{half.id} cannot share {half.hex} with another train."
        if half.id.endswith(REAR) and not (front := state.units[name]).fate:
            yield from _uncoupled(editor, front, half)


def _can_enter(state: State, half: Unit) -> bool:
    return not state.board.rail_hexes.isdisjoint(entry_hexes(state, half))


def _uncoupled(editor: PositionEditor, front: Unit, rear: Unit) -> Iterator[str]:
    state, laid = editor.state, front.id in editor.laid or rear.id in editor.laid
    if not (laid or editor.ground) or not (front.hex or rear.hex):
        return
    if front.hex and not rear.hex and state.board.edges(front.hex):  # it is entering
        return
    if frozenset((front.hex, rear.hex)) not in state.board.rails:
        yield (
            f"No railroad would join the front of {front.id} to its rear. "
            f"To move both halves, write: move {front.id} to HEX"
        )
    elif laid and state.damage_at(bridge := hexside_name((front.hex or "", rear.hex or ""))):
        yield from [f"The bridge at {bridge} is down, under {front.id}."] * (bridge not in editor.ground)
