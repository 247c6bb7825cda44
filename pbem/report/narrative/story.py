"""`Story`, which builds the account of one sheet, and the registry of the functions that tell each event."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any, Literal, NamedTuple, TypeVar

from pbem.game.apply import apply
from pbem.game.events import Event
from pbem.game.state import State
from pbem.report.document.blocks import Item, Section, Tone

E = TypeVar("E", bound=Event)
Scene = Literal["overrun", "flight", "blast", "uncovering"]

LAST_STEP = "the last step"
"""The subject for `Story.resume` that stands for the item to which `run_on` last added."""

TELLERS: dict[type[Event], Callable[["Story", Any], object]] = {}


def tells(kind: type[E]) -> Callable[[Callable[["Story", E], None]], Callable[["Story", E], None]]:
    """Return a decorator that registers a function as the teller of one class of event."""

    def register(teller: Callable[[Story, E], None]) -> Callable[[Story, E], None]:
        TELLERS[kind] = teller
        return teller

    return register


class Trip(NamedTuple):
    """A unit's move, in the parts from which a list of moves is made."""

    who: str
    second: bool  # it is in the second movement phase
    path: list[str]


class Story:
    """The account of one sheet's events, while it is being written.

    `write` passes each event to its teller, which adds words through the other methods. An action is an item,
    such as an attack, that collects the consequences told after it.
    """

    def __init__(self, state: State, title: str, events: Iterable[Event], sums_up: bool = False) -> None:
        self.sums_up = sums_up  # whether a run of attacks on treads is one item; a replay has a step for each
        self.state = state  # the position just before the event being told
        self.sections = [Section(title)]
        self.scene: Scene | None = None  # the long action in progress, whose parts are lines of one item
        self.riders: frozenset[str] = frozenset()  # the riders of the unit last attacked, which share its die
        self.previous: Event | None = None
        self.overrun: Item | None = None  # the item that opened the newest overrun
        # For `condense`, by the `id` of an item: its move, or the item that it continues and its label there.
        self.trips: dict[int, Trip] = {}
        self.sequels: dict[int, tuple[Item, str]] = {}
        self._causes: dict[str, Item] = {}
        self._held: list[str] = []
        self._coming = deque(events)
        self._taken: list[Event] = []
        self._running: tuple[str, Item] | None = None
        self._action: Item | None = None
        self._inline = False  # whether consequences go on the end of the action's last line

    def write(self, untold: Callable[[Event], bool]) -> None:
        """Tell each event, unless `untold` is true of it, and apply it to `state`."""
        while self._coming:
            event = self._coming.popleft()
            if (teller := TELLERS.get(type(event))) and not untold(event):
                self.turn_to(event)
                teller(self, event)
            for told in (event, *self._taken):
                apply(self.state, told)
                self.previous = told
            self._taken.clear()
        if self._held:
            self.tell(self._held.pop(0))

    def turn_to(self, event: Event) -> None:
        """Get ready to tell an event. A story that is shown in steps may end its current action here."""

    def take(self, belongs: Callable[[Event], bool]) -> list[Event]:
        """Remove and return the next events, for as long as `belongs` is true. The caller must tell them."""
        taken = list(takewhile(belongs, self._coming))
        self._taken += [self._coming.popleft() for _ in taken]
        return taken

    def take_through(self, last: Event) -> None:
        """Remove the next events, up to and including `last`. The caller must tell them."""
        while (event := self._coming.popleft()) is not last:
            self._taken.append(event)
        self._taken.append(last)

    def next_but(self, *kinds: type[Event]) -> Event | None:
        """Return the next event that is not of one of these classes, without removing it."""
        return next((event for event in self._coming if not isinstance(event, kinds)), None)

    def begin(self, title: str) -> None:
        """Start a new section."""
        self.sections.append(Section(title))
        self.new_phase()

    def new_phase(self) -> None:
        """End the current action, scene and `run_on` item, so that the next words start a new item."""
        self._running = self._action = self.scene = None

    def tell(self, text: str, *details: str, quote: str = "", tone: Tone = "plain") -> Item:
        """Add an item that collects no consequences, and return it."""
        item = Item(text, [*self._held, *details], quote, tone)
        self._held.clear()
        self.sections[-1].blocks.append(item)
        self._action = None
        if self.scene != "overrun":  # an overrun lasts until its `OverrunEnded` event
            self.scene = None
        return item

    def action(self, text: str, *details: str, scene: Scene | None = None) -> Item:
        """Add an item, such as a ram or an attack, that collects the consequences that follow it."""
        self._action, self._inline = self.tell(text, *details), False
        self.scene = scene or self.scene
        return self._action

    def hold(self, text: str) -> None:
        """Keep a consequence for the next item, because its event comes before that of its cause."""
        self._held.append(text)

    def remember(self, subject: str) -> None:
        """Record the current action as the cause of what later events may say about `subject`."""
        if self._action:
            self._causes[subject] = self._action

    def resume(self, subject: str) -> bool:
        """Make the action that was remembered for `subject` the current one. Return whether there is one."""
        if cause := self._causes.get(subject):
            self._action, self._inline = cause, False
        return bool(cause)

    def line(self, text: str) -> None:
        """Add a line to the current action, or start an action. Consequences go on the end of that line."""
        if self._action:
            self._action.details.append(text)
            self._inline = True
        else:
            self.action(text, scene=self.scene)

    def aside(self, text: str) -> None:
        """Add a line to the current scene if there is one, and otherwise start an action."""
        if self.scene:
            self.line(text)
        else:
            self.action(text)

    def add(self, text: str) -> None:
        """Add a consequence to the current action, or start an action if there is none."""
        if not self._action:
            self.action(text)
        elif self._inline:
            self._action.details[-1] += f" {text}"
        else:
            self._action.details.append(text)

    def harm(self, text: str) -> None:
        """Add a consequence, and mark its action as having done damage."""
        self.add(text)
        self.mark_harm()

    def mark_harm(self) -> None:
        """Mark the current action as having done damage."""
        assert self._action
        self._action.tone = "harm"

    def extend(self, opening: str, more: str) -> None:
        """Append `more` to the heading of the current action, or to `opening` as a new action's."""
        if self._action:
            self._action.text += more
        else:
            self.action(opening + more, scene=self.scene)

    def run_on(self, key: str, opening: str, more: str) -> Item:
        """Append `more` to the last item that this method began, if it has the same `key`.

        Otherwise begin an item with `opening`. This puts the steps of one move, for example, on one line.
        """
        if self._running and self._running[0] == key:
            self._running[1].text += more
            self._running[1].details += self._held
            self._held.clear()
            self._action = None
        else:
            self._running = (key, self.tell(opening))
        self._causes[LAST_STEP] = self._running[1]
        return self._running[1]
