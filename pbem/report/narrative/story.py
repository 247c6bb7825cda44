"""The account of one sheet as it is being written. The `tell_` modules have the words for each event."""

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
    def register(teller: Callable[[Story, E], None]) -> Callable[[Story, E], None]:
        TELLERS[kind] = teller
        return teller

    return register


class Story:
    def __init__(self, state: State, title: str, events: Iterable[Event]) -> None:
        self.state = state  # as it was just before the event being told
        self.sections = [Section(title)]
        self.scene: Scene | None = None  # a long action, whose parts are lines of one item
        self.riders: frozenset[str] = frozenset()  # those of the unit last attacked, which share its die
        self.previous: Event | None = None
        self._coming = deque(events)
        self._taken: list[Event] = []
        self._running: tuple[str, Item] | None = None
        self._action: Item | None = None
        self._inline = False  # whether consequences go on the end of the action's last line

    def write(self, untold: Callable[[Event], bool]) -> None:
        """Tell each event and apply it."""
        while self._coming:
            event = self._coming.popleft()
            if (teller := TELLERS.get(type(event))) and not untold(event):
                teller(self, event)
            for told in (event, *self._taken):
                apply(self.state, told)
                self.previous = told
            self._taken.clear()

    def take(self, belongs: Callable[[Event], bool]) -> list[Event]:
        """The next events, for as long as they belong with this one. The caller is to tell them."""
        taken = list(takewhile(belongs, self._coming))
        self._taken += [self._coming.popleft() for _ in taken]
        return taken

    def next_but(self, *kinds: type[Event]) -> Event | None:
        return next((event for event in self._coming if not isinstance(event, kinds)), None)

    def begin(self, title: str) -> None:
        self.sections.append(Section(title))
        self.new_phase()

    def new_phase(self) -> None:
        self._running = self._action = self.scene = None

    def tell(self, text: str, *details: str, quote: str = "", tone: Tone = "plain") -> Item:
        """An item that stands by itself."""
        item = Item(text, list(details), quote, tone)
        self.sections[-1].blocks.append(item)
        self._action = None
        if self.scene != "overrun":  # which alone has an event for its end
            self.scene = None
        return item

    def action(self, text: str, *details: str, scene: Scene | None = None) -> None:
        """An item that gathers the consequences that follow it: a ram, an attack."""
        self._action, self._inline = self.tell(text, *details), False
        self.scene = scene or self.scene

    def line(self, text: str) -> None:
        """A lesser part of the last action, with its consequences on the same line."""
        if self._action:
            self._action.details.append(text)
            self._inline = True
        else:
            self.action(text)

    def aside(self, text: str) -> None:
        """A line of the scene, if there is one, and otherwise an action."""
        if self.scene:
            self.line(text)
        else:
            self.action(text)

    def add(self, text: str) -> None:
        """A consequence of the last action."""
        if not self._action:
            self.action(text)
        elif self._inline:
            self._action.details[-1] += f" {text}"
        else:
            self._action.details.append(text)

    def harm(self, text: str) -> None:
        self.add(text)
        assert self._action
        self._action.tone = "harm"

    def extend(self, more: str) -> None:
        """Add to the heading of the last action."""
        if self._action:
            self._action.text += more

    def run_on(self, key: str, opening: str, more: str) -> None:
        """Start a line with `opening`, or if the last running line has this key, add `more` to it."""
        if self._running and self._running[0] == key:
            self._running[1].text += more
            self._action = None
        else:
            self._running = (key, self.tell(opening))
