"""Each side's view of a stored game, kept so that only new events have to be applied to it."""

from collections.abc import Callable, Iterable

from pbem.game.apply import apply
from pbem.game.events import Event
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.game.view import project

_KEPT = 16  # views for each side: a report starts at its reader's last turn, which is a few sheets back


class Views:
    """A cache of the views asked for most recently. Any other is built from the nearest earlier view.

    `events_of` gives the events of a range of entries, without those that were undone. An undo changes that
    answer, so the game must make a new `Views` after each undo.
    """

    def __init__(self, scenario: Scenario, events_of: Callable[[range], Iterable[Event]]) -> None:
        self._scenario, self._events_of = scenario, events_of
        self._kept: dict[str | None, dict[int, State]] = {}

    def before(self, seq: int, side: str | None) -> State:
        """Return what a side knew before entry `seq`, as a copy that the caller may change."""
        side = side if self._scenario.has_secrets else None  # with no secrets, everyone knows the same
        kept = self._kept.setdefault(side, {})
        start = max((at for at in kept if at <= seq), default=0)
        view = kept[start].copy() if start in kept else State(self._scenario)
        for event in project(self._events_of(range(start, seq)), side):
            apply(view, event)
        kept.pop(seq, None)
        kept[seq] = view
        if len(kept) > _KEPT:
            del kept[next(iter(kept))]
        return view.copy()
