"""`Story`, which builds the account of one sheet, and the registry of the functions that tell each event."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any, Literal, TypeVar

from pbem.game.apply import apply
from pbem.game.events import Event
from pbem.game.state import State
from pbem.report.document.blocks import Item, Section, Tone

E = TypeVar("E", bound=Event)
Scene = Literal["overrun", "flight", "blast", "uncovering"]

TELLERS: dict[type[Event], Callable[["Story", Any], object]] = {}


def tells(kind: type[E]) -> Callable[[Callable[["Story", E], None]], Callable[["Story", E], None]]:
    """Return a decorator that registers a function as the teller of one class of event."""

    def register(teller: Callable[[Story, E], None]) -> Callable[[Story, E], None]:
        TELLERS[kind] = teller
        return teller

    return register


class Story:
    """The account of one sheet's events, while it is being written.

    `write` passes each event to its teller, which adds words through the other methods. An action is an item,
    such as an attack, that collects the consequences told after it.
    """

    def __init__(self, state: State, title: str, events: Iterable[Event]) -> None:
        self.state = state  # the position just before the event being told
        self.sections = [Section(title)]
        self.scene: Scene | None = None  # the long action in progress, whose parts are lines of one item
        self.riders: frozenset[str] = frozenset()  # the riders of the unit last attacked, which share its die
        self.previous: Event | None = None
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
                teller(self, event)
            for told in (event, *self._taken):
                apply(self.state, told)
                self.previous = told
            self._taken.clear()

    def take(self, belongs: Callable[[Event], bool]) -> list[Event]:
        """Remove and return the next events, for as long as `belongs` is true. The caller must tell them."""
        taken = list(takewhile(belongs, self._coming))
        self._taken += [self._coming.popleft() for _ in taken]
        return taken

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
        item = Item(text, list(details), quote, tone)
        self.sections[-1].blocks.append(item)
        self._action = None
        if self.scene != "overrun":  # an overrun lasts until its `OverrunEnded` event
            self.scene = None
        return item

    def action(self, text: str, *details: str, scene: Scene | None = None) -> None:
        """Add an item, such as a ram or an attack, that collects the consequences that follow it."""
        self._action, self._inline = self.tell(text, *details), False
        self.scene = scene or self.scene

    def line(self, text: str) -> None:
        """Add a line to the current action, or start an action. Consequences go on the end of that line."""
        if self._action:
            self._action.details.append(text)
            self._inline = True
        else:
            self.action(text)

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
        assert self._action
        self._action.tone = "harm"

    def extend(self, more: str) -> None:
        """Append text to the heading of the current action."""
        if self._action:
            self._action.text += more

    def run_on(self, key: str, opening: str, more: str) -> None:
        """Append `more` to the last item that this method began, if it has the same `key`.

        Otherwise begin an item with `opening`. This puts the steps of one move, for example, on one line.
        """
        if self._running and self._running[0] == key:
            self._running[1].text += more
            self._action = None
        else:
            self._running = (key, self.tell(opening))
