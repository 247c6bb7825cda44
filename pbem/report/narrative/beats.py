"""A chapter told in beats: the shortest runs of events whose words and picture can be shown by themselves."""

from collections.abc import Callable
from typing import NamedTuple

from pbem.game import events as ev
from pbem.game.state import State
from pbem.report.briefing import Chapter
from pbem.report.document.blocks import Item, Tone
from pbem.report.narrative.chapters import announce, title_of
from pbem.report.narrative.story import Story, Trip

_BLOWS = (
    *(ev.Attacked, ev.Rammed, ev.Reduced, ev.Shelled, ev.Fired, ev.GroundAttacked),
    *(ev.OverrunBegan, ev.Launched, ev.Detonated, ev.MineExploded),
)
# In characters.
_LONGEST_RUN = 160  # after which a list, such as a set-up's, goes on in a new item
_ROOM_FOR_MORE = 100  # an attack that is told in no more takes its spillover into the same item


class Beat(NamedTuple):
    """One item of the story. Its events last until the next beat's `start`."""

    start: int
    title: str
    item: Item
    blow: bool = False  # it tells an attack or a roll
    sequel: bool = False  # it makes no sense apart from the beat before
    trip: Trip | None = None  # if it tells a move


def beats_of(state: State, chapter: Chapter, untold: Callable[[ev.Event], bool]) -> list[Beat]:
    """Return the beats of a chapter that begins at `state`, which is left as it is."""
    story = _BeatStory(state.copy(), chapter)
    announce(story, chapter)
    story.write(untold)
    return [beat._replace(trip=story.trips.get(id(beat.item))) for beat in story.beats]


class _BeatStory(Story):
    """A story that only ever adds to its newest item, so that no words run ahead of their events."""

    def __init__(self, state: State, chapter: Chapter) -> None:
        super().__init__(state, title_of(state, chapter), chapter.events)
        self.beats: list[Beat] = []
        self._count = len(chapter.events)
        self._by_a_side = bool(chapter.side)
        self._at = 0  # the event being told
        self._held_from: int | None = None
        self._blow = self._sequel = False

    def turn_to(self, event: ev.Event) -> None:
        self._at = self._count - len(self._coming) - 1
        self._sequel = self._follows(event)
        self._blow = isinstance(event, _BLOWS) or bool(getattr(event, "roll", None))
        if isinstance(event, ev.Placed) and self._by_a_side and not self.state.turn:
            # The last of a screened set-up shows every side's units.
            self.sections[-1].title = f"Set-up: {event.unit.side}"
        action = self._action
        if not action or self._sequel:
            return
        length = len(action.text) + sum(map(len, action.details))
        list_is_full = self.scene == "uncovering" and length > _LONGEST_RUN
        if not (self._blow or list_is_full or self._flies_on(event)):
            return
        if length > _ROOM_FOR_MORE:
            self._causes.clear()
        if self.scene != "overrun" or not action.text.endswith(":"):
            self._action = None
        elif action.details:  # each shot of a round repeats the round's heading
            self.action(action.text)
        else:
            self.beats[-1] = self.beats[-1]._replace(blow=True)

    def _follows(self, event: ev.Event) -> bool:
        """Return whether the event is a further part of the attack just told."""
        if isinstance(event, ev.Attacked) and not event.shots:
            return event.kind in ("fire", "overrun") or event.target in self.riders
        if isinstance(event, ev.Fired):
            return event.rule == "12.05"  # the missile that a laser has just hit
        return isinstance(event, ev.DamageRolled | ev.ShotDown | ev.OverrunEnded)

    def _flies_on(self, event: ev.Event) -> bool:
        return isinstance(event, ev.Flew) and isinstance(self.previous, ev.Intercepted)

    def hold(self, text: str) -> None:
        super().hold(text)
        self._held_from = self._at if self._held_from is None else self._held_from

    def tell(self, text: str, *details: str, quote: str = "", tone: Tone = "plain") -> Item:
        self._running = None
        self._causes.clear()
        item = super().tell(text, *details, quote=quote, tone=tone)
        start, self._held_from = self._at if self._held_from is None else self._held_from, None
        self.beats.append(Beat(start, self.sections[-1].title, item, self._blow, self._sequel))
        return item

    def run_on(self, key: str, opening: str, more: str) -> Item:
        if self._running and len(self._running[1].text + more) > _LONGEST_RUN:
            self._running = None
        item = super().run_on(key, opening, more)
        self._held_from = None
        return item
