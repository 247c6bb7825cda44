"""A game held in memory, with nothing signed or stored: for trying out a position."""

from typing import NamedTuple

from pbem.game.apply import apply
from pbem.game.events import Event
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.game.view import project, unveil
from pbem.judge.policy.addressing import misdirection_on_position
from pbem.orders.model import Sheet
from pbem.report.briefing import Briefing, Chapter
from pbem.rules.adjudicate import adjudicate, check, opening
from pbem.rules.engine.dice import Dice, GivenDice
from pbem.rules.engine.ruling import Check, Ruling
from pbem.rules.groups.shorthand import with_sample
from pbem.rules.public_scenario import public_scenario


class Attempt(NamedTuple):
    """A sheet that was offered to a `Table`, and the result of checking it."""

    side: str
    view: State  # the sender's view before the sheet
    sheet: Sheet
    check: Check


class Table:
    """A game in memory, played one sheet at a time with the given dice."""

    def __init__(self, scenario: Scenario, dice: Dice) -> None:
        self._dice = dice
        self._views = {side: State(public_scenario(scenario)) for side in scenario.side_names}
        self._history: list[tuple[str | None, tuple[Event, ...]]] = []
        self._last: Attempt | None = None
        self.public_dice = 0
        self._record(None, opening(scenario, dice))

    @property
    def events(self) -> list[Event]:
        return [event for _, events in self._history for event in events]

    def view(self, side: str) -> State:
        return self._views[side].copy()

    def play(self, sheet: Sheet, side: str | None = None) -> Attempt:
        """Check the sheet for this side, or the side to move, and play it if it is accepted."""
        scenario = self.state.scenario
        side = scenario.side(side).name if side else self.state.to_move or scenario.sides[0].name
        view = self.view(side)
        sheet = with_sample(view, side, sheet)
        misdirected = misdirection_on_position(view, side, sheet)
        checked = Check(misdirected + sheet.problems) if misdirected else check(view, side, sheet)
        self._last = Attempt(side, view, sheet, checked)
        if self._last.check.accepted:
            self._record(side, adjudicate(self.state, side, sheet, self._dice, checked))
        return self._last

    def last_check(self, reader: str | None) -> Check | None:
        """Return the newest sheet's check as `reader` may see it: only its sender gets the odds and notes."""
        if self._last is None or reader in (None, self._last.side):
            return self._last and self._last.check
        return Check(self._last.check.problems)

    def briefing(self, reader: str | None) -> Briefing:
        """Return a briefing of the whole game as one side knows it, or with no reader as it really is."""
        reader = reader and self.state.scenario.side(reader).name
        scenario = (self._views[reader] if reader else self.state).scenario
        chapters = tuple(
            Chapter(tuple(project(events, reader) if reader else unveil(events)), side)
            for side, events in self._history
        )
        view = self.view(reader) if reader else self.state
        last = self._last
        played = last.sheet if last and last.check.accepted and reader in (None, last.side) else Sheet()
        return Briefing(
            game=scenario.id,
            side=reader,
            before=State(scenario),
            chapters=chapters,
            view=view,
            dice_source="given" if isinstance(self._dice, GivenDice) else "random",
            ignored=played.ignored,
        )

    def _record(self, side: str | None, ruling: Ruling) -> None:
        self.state = ruling.state
        self.public_dice += len(ruling.rolls)
        self._history.append((side, ruling.events))
        for name, view in self._views.items():
            for event in project(ruling.events, name):
                apply(view, event)
