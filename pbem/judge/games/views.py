"""Each side's view of a stored game, kept so that only new events have to be applied to it."""

from collections.abc import Iterator
from itertools import chain

from pbem.game.apply import apply
from pbem.game.events import Event
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.game.view import project

_KEPT = 16  # views for each side: a report starts at its reader's last turn, which is a few sheets back


class Views:
    """A game's events, and the views asked for most recently. Any other view is built from an earlier one."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._events: list[tuple[Event, ...]] = []  # of each entry; none once it is undone
        self._kept: dict[str | None, dict[int, State]] = {}

    def add(self, events: tuple[Event, ...]) -> None:
        """Take the events of the game's next entry."""
        self._events.append(events)

    def undo(self, first: int) -> None:
        """Drop the events of every entry from `first` on."""
        self._events[first:] = [()] * len(self._events[first:])
        self._kept.clear()

    def events(self, start: int = 0, stop: int | None = None) -> Iterator[Event]:
        """Yield the events of a range of entries, without those that were undone."""
        return chain.from_iterable(self._events[start:stop])

    def before(self, seq: int, side: str | None) -> State:
        """Return what a side knew before entry `seq`, as a copy that the caller may change."""
        side = side if self._scenario.has_secrets else None  # with no secrets, everyone knows the same
        seq = min(seq, len(self._events))
        kept = self._kept.setdefault(side, {})
        start = max((at for at in kept if at <= seq), default=0)
        view = kept[start].copy() if start in kept else State(self._scenario)
        for event in project(self.events(start, seq), side):
            apply(view, event)
        kept.pop(seq, None)
        kept[seq] = view
        if len(kept) > _KEPT:
            del kept[next(iter(kept))]
        return view.copy()
