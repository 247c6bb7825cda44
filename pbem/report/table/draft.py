"""A draft at the table: the lines so far, and the position that they lead to."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.errors import InputError
from pbem.game.apply import apply
from pbem.game.events import Dismounted, Moved
from pbem.game.state import Phase, State
from pbem.game.units import Unit
from pbem.orders.building.builder import End
from pbem.orders.model import Ceasefire, Pass, Pause, Problem, Resign, Sheet
from pbem.orders.parser import parse_line
from pbem.orders.sheet import read_sheet
from pbem.report.legality import tried
from pbem.report.pages.board_drawing import Faces
from pbem.report.table.answers import Question
from pbem.rules import adjudicate as rules
from pbem.rules.engine.play import Play
from pbem.rules.engine.ruling import Check
from pbem.rules.groups.shorthand import with_sample
from pbem.rules.movement.overrun_rounds import gets_off
from pbem.rules.options import load
from pbem.rules.turn.sequence import PHASES, begin_phase

_Part = TypeVar("_Part")


class Draft:
    """One side's unsent lines, checked against its view.

    A `live` table sends each roll as it comes, with `pause`. Otherwise the turn goes as one whole sheet.
    """

    def __init__(self, view: State, side: str, question: Question, live: bool) -> None:
        load(view.scenario.options)
        self.view, self.side, self.live = view, side, live
        self.playing = side in view.awaiting and not view.result
        self.lines = question.lines if self.playing else ()
        self.faces = Faces(view)
        self.plays, self.closers = True, tuple[int, ...]()  # until the lines have been read
        sheet = self.sheet() if self.lines else Sheet()
        own = replace(sheet, orders=tuple(one for one in sheet.orders if one.line <= len(self.lines)))
        self.plays = rules.plays(own)
        # Typed lines, counted from 0, that leave no room for another order.
        self.closers = _closers(self.lines, own) if view.turn else ()
        if self.lines and view.turn and (self.closers or not self.plays):
            sheet = self.sheet()
        self.orders = sheet.orders
        # It knows what the draft leaves in doubt. Callers share it, so go on from a `fork`.
        self.rehearsal = rules.rehearse(view, side, sheet) if self.lines else Play(view, side, None)
        _leave_riders(self.rehearsal)
        self.checked = rules.findings(self.rehearsal) if self.lines else Check((), state=view)
        self._advanced: dict[Phase, Play] = {}
        self._parts: dict[object, Any] = {}
        self.state = self.checked.state or view  # the best case, with no die rolled
        if self.playing and view.turn and question.phase in PHASES[PHASES.index(self.state.phase) + 1 :]:
            self.state = self.advanced(question.phase or "fire").state
        self.phase = self.state.phase

    @cached_property
    def faults(self) -> list[Problem]:
        """The problems that some line is to blame for. An unfinished set-up has others."""
        return [problem for problem in self.checked.problems if problem.line or self.view.turn]

    def sheet(self, *more: str, ends: bool = False) -> Sheet:
        """Return the draft with these lines added, as a sheet that pauses unless it `ends` the turn."""
        pause = ["pause"] if self.view.turn and (self.plays or more) and not (ends or self.closers) else []
        return with_sample(self.view, self.side, read_sheet("\n".join((*self.lines, *more, *pause))))

    def check(self, *more: str, ends: bool = False) -> Check:
        """Check the whole draft with these lines added, as the judge would."""
        return rules.check(self.view, self.side, self.sheet(*more, ends=ends))

    def stands_without(self, drop: tuple[int, ...]) -> bool:
        """Return whether the rest of a turn's draft is legal without these lines, counted from 0."""
        rest = [line for number, line in enumerate(self.lines) if number not in drop]
        return not rules.plays(read_sheet("\n".join(rest))) or tried(self.view, self.side, *rest) is not None

    def tried(self, *lines: str) -> Play | None:
        """Check only these lines, from where the draft leaves off. It is quicker than `check`."""
        return tried(self.state, self.side, *lines)

    def advanced(self, phase: Phase) -> Play:
        """Return a check that has gone on from the draft to this phase. Callers share it, so only read it."""
        if phase not in self._advanced:
            self._advanced[phase] = play = Play(self.state, self.side, None)
            begin_phase(play, phase)
        return self._advanced[phase]

    def once(self, make: Callable[["Draft"], _Part]) -> _Part:
        """Return what `make` works out from the draft, which all parts of one answer share."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return cast(_Part, self._parts[make])

    def unit(self, id: str) -> Unit:
        """Return a unit that a pick names."""
        if id not in self.state.units:
            raise InputError("That unit is not in this game.")
        return self.state.units[id]

    def hex(self, name: str) -> Hex:
        """Return a hex that a pick names."""
        if name not in self.state.board.spots:
            raise InputError("That hex is not on this map.")
        return name

    def face(self, unit: Unit) -> str:
        """Return the name of the unit's picture, which the page will then have."""
        return self.faces.of(self.state, unit)


def _closers(lines: tuple[str, ...], sheet: Sheet) -> tuple[int, ...]:
    found = {one.line - 1 for one in sheet.orders if isinstance(one, Pass | Pause | Resign | Ceasefire)}
    others = set(range(len(lines))) - {order.line - 1 for order in sheet.orders}
    found |= {number for number in others if isinstance(parse_line(lines[number].strip(" .").lower()), End)}
    return tuple(sorted(found))


def _leave_riders(play: Play) -> None:
    """Put down the riders that get off in an overrun (8.061). With secrets, a check stops before they do."""
    state = play.state
    steps = (event for event in play.events if isinstance(event, Moved))
    for step in steps if state.scenario.has_secrets and state.scenario.uses_overruns else ():
        carrier = state.units.get(step.unit)
        for rider in state.riders(carrier) if carrier and play.start.enemies_at(step.hex, play.side) else ():
            if carrier and play.in_doubt(rider.id, "place") and gets_off(state, rider, carrier):
                apply(state, Dismounted(rider.id, carrier.id))
                state.put(replace(state.units[rider.id], hex=step.hex))
