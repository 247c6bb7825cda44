"""A moderator's correction of the position: its language, its checks and its events.

Six examples of a correction's lines:

move HVY1 to 0612             set O1 treads 30, main 0      set GEV2 disabled
add blue HVY at 0412 as HVY9  remove HVY3                   set blue points 12
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, cast, get_args

from pbem.board.hexes import Hex
from pbem.errors import InputError, suggestion
from pbem.game.apply import apply
from pbem.game.events import Amended, Condition, Event, Placed, PointsSet, Removed, Secret
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit, new_unit
from pbem.orders.clean import visible
from pbem.orders.words import part_named
from pbem.rules.movement.stacking import has_room, stacking_limit
from pbem.rules.movement.terrain import passable
from pbem.rules.options import load
from pbem.rules.turn.victory import sides_in_play
from pbem.text import listed

EVENTS = (Amended, Placed, PointsSet, Removed)

_FORMS = {
    "move": (r"move (\w+) (?:to )?(\S+)", "move HVY1 to 0612"),
    "set": (r"set (\S+) (.+)", "set O1 treads 30, set GEV2 disabled or set blue points 12"),
    "add": (r"add (\S+) (\S+) (?:at )?(\S+) as (\S+)", "add blue HVY at 0412 as HVY9"),
    "remove": (r"remove (\w+)", "remove HVY3"),
}
_FIGURE = r"([a-z]+) ?(?:= ?|to )?(-?[0-9]{1,6})[, ]*"
_MOST_LINES, _LONGEST = 200, 200


class Amendment(NamedTuple):
    """An accepted correction, with its events."""

    text: str  # the lines, cleaned up as they are stored
    events: tuple[Event, ...]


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
    if not 0 < len(lines) <= _MOST_LINES:
        raise InputError(f"A correction has 1 to {_MOST_LINES} lines, such as: {_FORMS['move'][1]}")
    editor, faults = _Editor(state.copy(), seen), []
    for number, line in lines.items():
        try:
            editor.read(line)
        except InputError as fault:
            faults.append(f"Line {number}, `{line[:_LONGEST]}`: {fault}")
    if faults := faults or list(editor.faults(state)):
        raise InputError("\n".join(["The correction is refused whole.", *faults]))
    return Amendment("\n".join(lines.values()), tuple(editor.events))


class _Editor:
    """Applies a correction's lines to a state one at a time, and collects their events."""

    def __init__(self, state: State, seen: State) -> None:
        self.state = state
        self.events: list[Event] = []
        self._known = set(seen.units)
        self._placed: list[str] = []

    def read(self, line: str) -> None:
        verb = line.partition(" ")[0]
        if verb not in _FORMS:
            raise InputError(f"A line begins with {listed(_FORMS, 'or')}.{suggestion(verb, _FORMS)}")
        if len(line) > _LONGEST or not (match := re.fullmatch(_FORMS[verb][0], line)):
            raise InputError(f"Write it as: {_FORMS[verb][1]}")
        getattr(self, f"_{verb}")(*match.groups())

    def faults(self, before: State) -> Iterator[str]:
        """Yield the faults of the final position. They are checked last so that two units may swap places."""
        state = self.state
        for unit in (state.units[id] for id in dict.fromkeys(self._placed) if id in state.units):
            if not unit.hex or unit.riding:
                continue
            if not has_room(state, unit, unit.hex):
                _, rule, limit = stacking_limit(state)
                yield f"There is no room for {unit.id} in {unit.hex}. {limit} ({rule})."
            enemies = [enemy for enemy in state.enemies_at(unit.hex, unit.side) if not enemy.sp]
            ogre_there = any(state.type_of(one).kind == "ogre" for one in (unit, *enemies))
            if enemies and (state.scenario.uses_overruns or not ogre_there):
                yield f"{unit.id} cannot share {unit.hex} with the enemy {enemies[0].id}."
        if gone := [side for side in sides_in_play(before) if side not in sides_in_play(state)]:
            yield f"This would put {listed(gone)} out of the game. To end it with a ruling, use `pbem end`."

    def _move(self, name: str, where: str) -> None:
        unit = self._unit(name)
        hex = self._hex(unit, where)
        if hex == unit.hex:
            raise InputError(f"{unit.id} is at {hex} already.")
        for one in (unit, *([] if unit.fate else self.state.riders(unit))):
            self._emit(one, Amended(one.id, hex), Amended(one.alias or one.id, hex))
        self._placed.append(unit.id)

    def _set(self, name: str, rest: str) -> None:
        if points := re.fullmatch(r"points ?(?:= ?|to )?(-?[0-9]{1,6})", rest):
            self._emit(None, PointsSet(self.state.scenario.side(name).name, int(points[1])))
            return
        unit = self._unit(name)
        if unit.fate:
            raise InputError(f"{unit.id} is {unit.fate}. To bring it back, move it to a hex first.")
        if (status := rest.removeprefix("status ").removeprefix("to ")) in get_args(Condition):
            self._set_status(unit, cast(Condition, status))
        elif re.fullmatch(f"(?:{_FIGURE})+", rest):
            figures = {name: int(number) for name, number in re.findall(_FIGURE, rest)}
            self._set_figures(unit, figures)
        else:
            raise InputError(f"Give figures, as `treads 30`, or one of {listed(get_args(Condition))}.")

    def _set_status(self, unit: Unit, status: Condition) -> None:
        state, until = self.state, None
        kind = state.type_of(unit)
        if status == "disabled":
            if kind.kind in ("infantry", "ogre", "building"):
                raise InputError(f"{unit.id} cannot be disabled: a {kind.name} never is (7.11).")
            has_moved = state.order.index(unit.side) < state.order.index(state.to_move or unit.side)
            until = state.turn + has_moved + 1
        cover = Amended(unit.alias or unit.id, status=status) if status == "destroyed" else None
        self._emit(unit, Amended(unit.id, status=status, until=until), cover)

    def _set_figures(self, unit: Unit, figures: dict[str, int]) -> None:
        kind = self.state.type_of(unit)
        full = {"treads": kind.treads, "sp": kind.sp, "squads": COUNTER_SQUADS * (kind.kind == "infantry")}
        full = {name: most for name, most in (full | kind.weapons).items() if most}
        figures = {name if name in full else part_named(name) or name: n for name, n in figures.items()}
        for name, number in figures.items():
            if name not in full:
                has = f" It has {listed(full)}." if full else ""
                raise InputError(f"{unit.id} has no figure `{name}`.{has}")
            least, most = int(name in ("squads", "sp")), max(full[name], unit.sp * (name == "sp"))
            if not least <= number <= most:
                raise InputError(f"{unit.id} can have {name} from {least} to {most}.")
        if "squads" in figures and unit.riding and figures["squads"] > unit.squads:
            raise InputError(f"{unit.id} is riding {unit.riding}, so it cannot be given more squads.")
        self._emit(unit, Amended(unit.id, figures=figures))
        self._placed += [unit.id] * ("squads" in figures)

    def _add(self, side: str, type: str, where: str, name: str) -> None:
        state, type, id = self.state, type.upper(), name.upper()
        kinds = state.scenario.tables.units
        if type not in kinds:
            raise InputError(f"There is no type of unit `{type}`.{suggestion(type, kinds)}")
        if kinds[type].kind in ("train", "dummy"):
            raise InputError(f"A correction cannot add a {kinds[type].kind}.")
        if not re.fullmatch(r"[A-Z]{1,9}[0-9]{1,3}", id):
            raise InputError(f"`{id}` cannot be an id. Give letters and then a number, as HVY9.")
        if any(id in (unit.id, unit.alias) for unit in state.units.values()):
            raise InputError(f"The id {id} is taken.")
        unit = new_unit(kinds[type], id, state.scenario.side(side).name, type, None)
        if unit.side not in sides_in_play(state):
            raise InputError(f"{unit.side} is out of the game.")
        self._emit(None, Placed(new_unit(kinds[type], id, unit.side, type, self._hex(unit, where))))
        self._known.add(id)
        self._placed.append(id)

    def _remove(self, name: str) -> None:
        unit = self._unit(name)
        self._emit(unit, Removed(unit.id), Removed(unit.alias or unit.id))

    def _unit(self, name: str) -> Unit:
        units, id = self.state.units, name.upper()
        if not (unit := units.get(id) or next((one for one in units.values() if one.alias == id), None)):
            raise InputError(f"There is no unit {id}.{suggestion(id, units)}")
        if self.state.type_of(unit).kind == "train":
            raise InputError("A correction cannot change a train. Undo the turn instead.")
        return unit

    def _hex(self, unit: Unit, typed: str) -> Hex:
        state = self.state
        if (hex := state.board.find(typed)) is None:
            raise InputError(f"`{typed}` is not a hex of this map.")
        ways = (passable(state, unit, origin, hex) for origin in (None, *state.board.neighbours(hex)))
        if state.terrain_at(hex) == "crater" or (state.type_of(unit).move and not any(ways)):
            raise InputError(f"{unit.id} cannot be in {hex}, which is {state.terrain_at(hex)}.")
        return hex

    def _emit(self, unit: Unit | None, event: Event, cover: Event | None = None) -> None:
        """Record and apply an event.

        If the unit is hidden, other teams get only `cover`: what they could see happen to its counter.
        """
        if unit and (unit.hidden or unit.id not in self._known):
            cover = cover if (unit.alias or unit.id) in self._known else None
            event = Secret(self.state.scenario.team_of(unit.side), event, cover)
        self.events.append(event)
        apply(self.state, event)
