"""The position that a correction is changing, and the reading of the names in its lines."""

import re

from pbem.board.hexes import Hex
from pbem.errors import InputError, suggestion
from pbem.game.apply import apply
from pbem.game.events import Event, Secret
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.text import listed

HEX = r"(?<![a-z0-9])(?:[a-z][a-z0-9]*-)?[0-9]{3,4}(?![a-z0-9])"
"""A hex's number in a line, which is in lower case."""

_MOST_EVENTS = 2_000


class PositionEditor:
    """Applies a correction's events to a copy of the state, and notes what must be checked at the end."""

    def __init__(self, state: State, seen: State) -> None:
        self.before, self.state = state, state.copy()
        self.events: list[Event] = []
        self.known = set(seen.units)  # the ids that a spectator knows
        self.placed: list[str] = []  # the units that need room where they now are
        self.laid: list[str] = []  # the halves of trains that have been put in a hex
        self.ground: list[str] = []  # the hexes and hexsides that have changed

    def emit(self, event: Event) -> None:
        """Record and apply an event."""
        if len(self.events) >= _MOST_EVENTS:
            raise InputError("The correction changes too much at once. Make it in parts.")
        self.events.append(event)
        apply(self.state, event)

    def emit_about(self, unit: Unit, event: Event, cover: Event | None = None) -> None:
        """Record and apply an event that concerns a unit.

        If the unit is hidden, other teams get only `cover`: what they could see happen to its counter.
        """
        if unit.hidden or unit.id not in self.known:
            cover = cover if (unit.alias or unit.id) in self.known else None
            event = Secret(self.state.scenario.team_of(unit.side), event, cover)
        self.emit(event)

    def find(self, name: str) -> Unit | None:
        """Return the unit with this id or alias, if there is one."""
        units, id = self.state.units, name.upper()
        return units.get(id) or next((one for one in units.values() if one.alias == id), None)

    def unit(self, name: str) -> Unit:
        if not (unit := self.find(name)):
            raise self.no_unit(name)
        return unit

    def no_unit(self, name: str) -> InputError:
        return InputError(f"There is no unit {name.upper()}.{suggestion(name, self.state.units)}")

    def is_train(self, unit: Unit) -> bool:
        return self.state.type_of(unit).kind == "train"

    def hex(self, typed: str) -> Hex:
        board = self.state.board
        if hex := board.find(typed):
            return hex
        if fits := board.fitting(typed):
            raise InputError(f"`{typed}` is not a hex of this map. Write {listed(fits, 'or')}.")
        raise InputError(f"`{typed}` is not a hex of this map.")

    def hexes_in(self, text: str) -> list[Hex]:
        return [self.hex(typed) for typed in re.findall(HEX, text)]


def words_in(text: str) -> list[str]:
    """Return the words of a line, without its hexes."""
    return re.findall(r"\w+", re.sub(HEX, " ", text))
