"""The replay: a game as steps on the map, each tied to the signed events that it shows."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.report.briefing import Chapter
from pbem.report.document.blocks import Item, Tone, sanitized
from pbem.report.maps.captions import turn_caption
from pbem.report.narrative.chapters import title_of
from pbem.report.narrative.story import Story
from pbem.report.pages.board_drawing import BoardDrawing, marks_of
from pbem.report.pages.bundle import bundle, embedded
from pbem.rules.turn.victory import points_decide

_OWN_STEP = (ev.Attacked, ev.Rammed, ev.Shelled, ev.Fired, ev.GroundAttacked, ev.Launched, ev.TurnBegan)


class ReplayEntry(NamedTuple):
    """One entry of a transcript, as a spectator sees it."""

    hash: str
    chapter: Chapter
    note: str = ""  # a sentence about an entry that has no events to show
    undoes: int | None = None  # for an undo, the first entry that it takes back


def render_replay(
    game: str, scenario: Scenario | None, entries: Iterable[ReplayEntry], transcript: bytes
) -> str:
    """Return the replay as one HTML file. With no scenario, as for a dice table, it has no map."""
    maker = _StepMaker(scenario) if scenario else None
    data: dict[str, Any] = {"map": maker and maker.board_drawing.data(), "entries": []}
    for entry in entries:
        try:
            steps = maker.steps(entry) if maker else []
        except Exception:  # Anything can be signed. The page says where its pictures stop.
            break
        data["entries"].append({"hash": entry.hash, "note": sanitized(entry.note), "steps": steps})
    drawing = maker.board_drawing.drawing() if maker else {"ground": None}
    lines = embedded(transcript.decode("ascii"))
    return bundle("replay", data, sanitized(f"{game}: replay"), transcript=lines, **drawing)


class _IndexedStory(Story):
    """A story that notes the event at which each of its items began."""

    def __init__(self, state: State, title: str, events: Sequence[ev.Event]) -> None:
        super().__init__(state, title, events)
        self._count = len(events)
        self.items: list[tuple[int, str, Item]] = []

    def tell(self, text: str, *details: str, quote: str = "", tone: Tone = "plain") -> Item:
        item = super().tell(text, *details, quote=quote, tone=tone)
        event = self._count - len(self._coming) - len(self._taken) - 1
        self.items.append((event, self.sections[-1].title, item))
        return item


class _StepMaker:
    """Turns each entry in order into the steps that the page shows."""

    def __init__(self, scenario: Scenario) -> None:
        self._state = State(scenario)
        self.board_drawing = BoardDrawing(self._state)
        self._shown: dict[str, tuple[str, int]] = {}  # each counter's hex and face
        self._before: list[tuple[State, dict[str, tuple[str, int]]]] = []  # both, before each entry

    def steps(self, entry: ReplayEntry) -> list[dict[str, Any]]:
        """Return a step for each attack or roll, and one for each run of other events between them."""
        chapter, events = entry.chapter, entry.chapter.events
        self._before.append((self._state.copy(), dict(self._shown)))
        if entry.undoes is not None:
            state, shown = self._before[entry.undoes]
            self._state, self._shown = state.copy(), dict(shown)
            marks, score = marks_of(state, damage=True), sanitized(_score(state))
            return [{"title": "Undo", "items": [], "end": 0, "changes": [], "marks": marks, "score": score}]
        played = any(isinstance(event, ev.Played) for event in events)
        title = title_of(self._state, chapter, played) if chapter.seq else "The start"
        story = _IndexedStory(self._state.copy(), title, events)
        story.write(untold=lambda event: not chapter.seq and isinstance(event, ev.Placed))
        starts = sorted({start for start, _, _ in story.items[1:] if start > story.items[0][0]})
        cuts, calm = [0], None
        for start, end in zip([0, *starts], [*starts, len(events)], strict=True):
            quiet = not any(isinstance(e, _OWN_STEP) or getattr(e, "roll", None) for e in events[start:end])
            if start and not (quiet and calm):
                cuts.append(start)
            calm = quiet
        steps = []
        for start, end in zip(cuts, [*cuts[1:], len(events)], strict=True) if events else ():
            told = [(heading, sanitized(item)) for at, heading, item in story.items if start <= at < end]
            steps.append(
                {
                    "title": sanitized(told[0][0] if told else title),
                    "items": [[item.text, item.details, item.quote, item.tone] for _, item in told],
                    "end": end,
                    "changes": [change for n in range(start, end) for change in self._apply(n, events[n])],
                    "marks": marks_of(self._state, damage=True),
                    "score": sanitized(_score(self._state)),
                }
            )
        return steps

    def _apply(self, number: int, event: ev.Event) -> list[list[Any]]:
        """Apply an event. Return its number with the id, hex, face and side of each counter it changes."""
        state, before = self._state, dict(self._state.units)
        apply(state, event)
        changes: list[list[Any]] = []
        for id in dict.fromkeys((*before, *state.units)):
            unit = state.units.get(id)
            if unit is before.get(id):
                continue
            if unit and unit.hex:
                if (now := (unit.hex, self.board_drawing.face(state, unit))) != self._shown.get(id):
                    self._shown[id] = now
                    changes.append([number, id, *now, state.scenario.side_names.index(unit.side)])
            elif self._shown.pop(id, None):
                changes.append([number, id])
        return changes


def _score(state: State) -> str:
    if not points_decide(state):
        return f"{turn_caption(state)}." if state.result else ""
    points = ", ".join(f"{side} {points}" for side, points in state.points.items())
    return f"{turn_caption(state)}. Points: {points}" if state.result else f"Points: {points}"
