"""Each side's view of a stored game, kept so that only new events have to be applied to it."""

from collections.abc import Container, Iterator, Sequence

from pbem.game.apply import apply
from pbem.game.events import Event
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.game.view import project
from pbem.judge.games.stored_entry import StoredEntry

_KEPT = 16  # views for each side: a report starts at its reader's last turn, which is a few sheets back


class Views:
    """The views of a game that were asked for most recently. Any other is built from an earlier one.

    `entries` and `undone` are the game's own, which grow as it is read.
    """

    def __init__(self, scenario: Scenario, entries: Sequence[StoredEntry], undone: Container[int]) -> None:
        self._scenario, self._entries, self._undone = scenario, entries, undone
        self._kept: dict[str | None, dict[int, State]] = {}

    @property
    def readers(self) -> tuple[str | None, ...]:
        """The sides whose views differ, and None for a spectator. With no secrets, all know the same."""
        return (None, *self._scenario.side_names) if self._scenario.has_secrets else (None,)

    def forget(self) -> None:
        """Drop every view, as an undo has changed what they were built from."""
        self._kept.clear()

    def events(self, start: int = 0, stop: int | None = None) -> Iterator[Event]:
        """Yield the events of a range of entries, without those that were undone."""
        standing = (entry for entry in self._entries[start:stop] if entry.seq not in self._undone)
        return (event for entry in standing for event in entry.events)

    def before(self, seq: int, side: str | None) -> State:
        """Return what a side knew before entry `seq`, as a copy that the caller may change."""
        side = side if self._scenario.has_secrets else None
        seq = min(seq, len(self._entries))
        kept = self._kept.get(side, {})
        start = max((at for at in kept if at <= seq), default=0)
        view = kept[start].copy() if start in kept else State(self._scenario)
        for event in project(self.events(start, seq), side):
            apply(view, event)
        self.keep(seq, side, view)
        return view.copy()

    def keep(self, seq: int, reader: str | None, view: State) -> None:
        """Take what one of the `readers` knew before entry `seq`."""
        kept = self._kept.setdefault(reader, {})
        kept.pop(seq, None)
        kept[seq] = view
        if len(kept) > _KEPT:
            del kept[next(iter(kept))]
