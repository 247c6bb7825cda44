"""The working state of one sheet while it is played or checked, and the exceptions that rules raise.

A check runs the same code as play, but with no dice. It keeps the state at the sender's best case: no loss
that depends on a die has happened, and no shot that might be skipped has been fired. A fact that may turn out
otherwise is recorded as "in doubt", and is no ground for refusing a later line. A line that relies on such a
fact "wavers": it may or may not happen.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from operator import is_not
from typing import Literal, TypeVar

from msgspec.structs import replace

from pbem.game.apply import apply
from pbem.game.events import Event, Roll, Secret, Skipped
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders import limits
from pbem.orders.model import Order, Problem
from pbem.rules.engine.dice import Dice
from pbem.rules.engine.ruling import Forecast, SureLines

Fact = Literal["place", "health", "fired"]
AnyOrder = TypeVar("AnyOrder", bound=Order)


class Illegal(Exception):
    """An order cannot be carried out. In a check this refuses the sheet; in play it ends the line."""

    def __init__(self, rule: str | None, message: str) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message


class Ambiguous(Illegal):
    """An order could mean more than one thing."""


class Gone(Illegal):
    """A target is not there, so the line's next target is tried.

    Any other fault in naming a target is the player's mistake, and refuses the sheet.
    """


class Futile(Illegal):
    """The target is there and in range, but the attack could not hurt it."""


class Play:
    """One sheet being played, or checked if `dice` is None. Rules change its state by emitting events."""

    def __init__(self, state: State, side: str, dice: Dice | None) -> None:
        self.start = state  # the state before this sheet
        self.state = state.copy()
        self.scenario = state.scenario
        self.side = side
        self._dice = dice
        self.asked = False  # some rule has asked for the dice, or whether this is a check
        self.sure: SureLines | None = None  # see `sure_lines`
        self.order: Order | None = None
        self.events: list[Event] = []
        self.rolls: list[int] = []
        self.moved_by: dict[str, Order] = {}  # the last line of this sheet to move each unit
        self.lines_below: Sequence[Order] = ()  # the lines of this phase that are still to run
        self.renamed: dict[str, str] = {}  # old id to alias, for the sender's units renamed by `make_way`
        self.steps_ahead = 0  # the steps left in the current move, after the one being taken
        self.tallied = (state, 0)  # the state, and the count of events, when awards were last made
        self.judged = -1  # the count of events when the game was last found not to be over
        self.under_way: list[str] = []  # see `during`
        # The remaining fields are mainly for a check.
        self.problems: list[Problem] = []
        self.forecasts: list[Forecast] = []
        self.foretells = True  # if False, an attack is forecast only to test the odds that it announces
        self.notes: list[str] = []
        self.lasting_notes: list[str] = []
        self.came_to: list[tuple[int, str]] = []
        self.claimed: dict[tuple[str, str], int] = defaultdict(int)  # weapons that lines with no `if` name
        self.stock: dict[str, dict[str, int]] = {}  # each unit's weapons before those lines
        self._faults = 0
        self._doubts: dict[str, set[Fact]] = {}
        self._last_certain: State | None = None
        self.has_secret_buildings = False  # whether there may be any to identify (11.06)
        for unit in state.units.values() if state.scenario.has_secrets else ():
            if unit.sp:
                self.has_secret_buildings = True
            if dice is None and state.type_of(unit).kind == "unknown":  # it may be a dummy, gone at a touch
                self.doubt(unit.id, "health")

    @property
    def checking(self) -> bool:
        self.asked = True
        return self._dice is None

    @property
    def dice(self) -> Dice | None:
        self.asked = True
        return self._dice

    def unit(self, unit_id: str) -> Unit:
        return self.state.units[unit_id]

    def trial(self) -> "Play":
        """Return a check of the present position, in which the rules can be asked with no effect here."""
        trial = Play(self.state, self.side, None)
        trial.start, trial.renamed = self.start, self.renamed
        return trial

    def fork(self) -> "Play":
        """Return a check that goes on from this one, with its doubts and claims but none of its findings."""
        fork = self.trial()
        fork.renamed, fork.moved_by = self.renamed.copy(), self.moved_by.copy()
        fork.claimed, fork.stock = self.claimed.copy(), self.stock.copy()
        fork._doubts = {name: facts.copy() for name, facts in self._doubts.items()}
        return fork

    def moved_when(self, unit_id: str) -> tuple[int, int]:
        """Return a key that sorts units by the line that last moved them, and by their place in its group."""
        return (order.line, order.nth) if (order := self.moved_by.get(unit_id)) else (0, 0)

    def emit(self, event: Event) -> None:
        """Record an event and apply it to the state."""
        self.events.append(event)
        apply(self.state, event)

    def emit_secret(self, side: str, event: Event, cover: Event | None = None) -> None:
        """Emit an event that only this side and its allies see. The others see `cover`, if there is one.

        In a game without secrets the event is public.
        """
        secret = self.scenario.has_secrets
        self.emit(Secret(self.scenario.team_of(side), event, cover) if secret else event)

    def roll(self, count: int = 1) -> Roll | None:
        """Roll public dice. In a check return None: the caller must `doubt` whatever they could change."""
        if (source := self.dice) is None:
            return None
        dice = (source.roll(),) if count == 1 else tuple(source.roll() for _ in range(count))
        self.rolls += dice
        return Roll(len(self.rolls) - count + 1, dice)

    @contextmanager
    def during(self, act: str) -> Iterator[None]:
        """List `act` in `under_way` for the length of a `with` block.

        The rules called inside the block can then tell what set them off. The list is not part of the state.
        """
        self.under_way.append(act)
        try:
            yield
        finally:
            self.under_way.pop()

    def doubt(self, name: str, *facts: Fact) -> None:
        """In a check, record that these facts about a unit or a hex may turn out otherwise."""
        self.asked = True
        if self._dice is None:
            self._doubts.setdefault(name, set()).update(facts)

    def in_doubt(self, name: str, *facts: Fact) -> bool:
        """Return whether any of these facts about a unit or a hex is in doubt. In play, none ever is."""
        return name in self._doubts and not self._doubts[name].isdisjoint(facts)

    def unsure(self, name: str, *facts: Fact) -> bool:
        """Return whether any of these facts is in doubt, and if so make the rest of this line uncertain."""
        if name in self._doubts and not self._doubts[name].isdisjoint(facts):
            self.waver()
            return True
        return False

    def waver(self) -> None:
        """In a check, mark the rest of this line as uncertain, so that `settle` takes back what it does."""
        if self.checking and self._last_certain is None:
            self._last_certain = self.state.copy()

    @property
    def wavering(self) -> bool:
        """Whether the current line has become uncertain."""
        return self._last_certain is not None

    def note(self, text: str, lasting: bool = False) -> None:
        """In a check, add a remark for the player that does not refuse the sheet.

        Most are forecasts, which the report of the turn makes needless. A `lasting` one is shown there too.
        """
        if self._dice is None:
            self.notes.append(f"Line {self.order.line}: {text}" if self.order else text)
            self.lasting_notes += self.notes[-1:] * lasting

    def spell_out(self, text: str) -> None:
        """In a check, record a choice that the current line left to the judge, such as a path."""
        if self._dice is None and self.order:
            self.came_to.append((self.order.line, text))

    def run(self, order: AnyOrder, rule: Callable[["Play", AnyOrder], None]) -> bool:
        """Carry out one line by this rule, and return whether it ran to its end without raising Illegal."""
        if self._faults >= limits.PROBLEMS:  # explaining a fault costs far more than playing a line
            self.notes.append(f"After {limits.PROBLEMS} faulty lines, the rest were not checked.")
            return False
        self.order = order
        try:
            rule(self, order)
        except Illegal as fault:
            self._faults += self.checking
            self.fail(fault, order)
            return False
        finally:
            if self._last_certain:
                self.settle()
            self.order = None
        return True

    def fail(self, fault: Illegal, order: Order | None) -> None:
        """Record a fault: in a check as a problem that refuses the sheet, and in play as a skipped order."""
        text = order.text if order else ""
        if not self.checking:
            self.emit_secret(self.side, Skipped(text, fault.rule, fault.message))
            return
        kind: Literal["ambiguous", "illegal"] = "ambiguous" if isinstance(fault, Ambiguous) else "illegal"
        self.problems.append(Problem(order.line if order else None, fault.message, kind, fault.rule, text))

    def settle(self) -> None:
        """Take back what an uncertain line did, and put the facts that it changed in doubt instead.

        A unit that moved is left where it meant to go.
        """
        certain, self._last_certain = self._last_certain, None
        if certain is None:
            return
        units = self.state.units
        for unit in [*compress(units.values(), map(is_not, units.values(), map(certain.units.get, units)))]:
            before = certain.units.get(unit.id)
            if before is None:
                self.doubt(unit.id, "place", "health")
                certain.put(unit)
            else:
                self.doubt(unit.id, *_changes(before, unit))
                if unit.hex != before.hex or unit.squads > before.squads:
                    hex, squads = unit.hex or before.hex, max(before.squads, unit.squads)
                    certain.put(replace(before, hex=hex, squads=squads))
        for unit_id in certain.units.keys() - units.keys():
            self.doubt(unit_id, "place", "health")
        for place, damage in self.state.terrain.items():
            if certain.terrain.get(place) != damage:
                self.doubt(place, "health")
        self.state = certain


def _changes(before: Unit, after: Unit) -> list[Fact]:
    """Return the facts that differ between two versions of a unit."""
    facts: list[Fact] = []
    if after.hex is not None and (after.hex != before.hex or after.activity.trail != before.activity.trail):
        facts.append("place")
    if replace(after, hex=before.hex, activity=before.activity) != before:
        facts.append("health")
    if after.activity.fired != before.activity.fired:
        facts.append("fired")
    return facts
