"""Chapters as steps to watch on a web page, each small enough for a phone. See `types/steps.js`."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import combinations, groupby
from math import ceil
from typing import Any

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.apply import apply
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.briefing import Chapter
from pbem.report.document.blocks import Item, sanitized
from pbem.report.document.vocabulary import own_words
from pbem.report.narrative.beats import Beat, beats_of
from pbem.report.narrative.chapters import NOTHING_DONE, in_the_opening_position, title_of
from pbem.report.narrative.movement import in_brief
from pbem.report.pages.board_drawing import BoardDrawing, marks_of
from pbem.rules.turn.victory import points_decide

THE_START = "The start"
"""The title of the step that shows the scenario's own set-up."""

_FEW_MOVES = 3
_LINES, _LINE = 5, 40  # what a phone's panel shows, and the characters in one line of it
_WIDEST = 13  # hexes between any two that one step's moves touch


class StepMaker:
    """Turns chapters, in order, into steps. It starts from a view whose counters the page already shows."""

    def __init__(self, state: State, drawing: BoardDrawing) -> None:
        self.state = state.copy()  # the position after the chapters so far
        self._drawing = drawing
        self._shown = {id: self._look(unit) for id, unit in state.units.items() if unit.hex}

    def copy(self) -> "StepMaker":
        """Return a maker that goes on from this point, as an undo needs."""
        twin = copy(self)
        twin.state, twin._shown = self.state.copy(), dict(self._shown)
        return twin

    def steps(self, chapter: Chapter) -> list[dict[str, Any]]:
        """Return the chapter's steps as JSON values. A chapter with nothing to tell has none."""
        events = chapter.events
        runs = self._runs(self._beats(chapter), events)
        if not runs:
            for event in events:
                apply(self.state, event)
            return []
        cuts = [0, *(run[0].start for run in runs[1:]), len(events)]
        steps = []
        for run, start, end in zip(runs, cuts, cuts[1:], strict=False):
            changes = [change for n in range(start, end) for change in self._apply(n, events[n])]
            steps.append(self.still(run[0].title, _items(run), end) | {"changes": changes})
        return steps

    def still(self, title: str, items: Iterable[Item], end: int = 0) -> dict[str, Any]:
        """Return a step that shows these words, in the game's own terms, beside the position as it is."""
        say = own_words(self.state)
        said = (replace(item, text=say(item.text), details=[*map(say, item.details)]) for item in items)
        marks = marks_of(self.state, damage=True)
        return step_of(title, said, end) | {"marks": marks, "score": sanitized(self._score())}

    def _beats(self, chapter: Chapter) -> list[Beat]:
        state, kinds = self.state, set(map(type, chapter.events))

        def untold(event: ev.Event) -> bool:  # a turn that is played die by die pauses after each
            return isinstance(event, ev.Paused) or in_the_opening_position(state, chapter, event)

        beats, title = beats_of(state, chapter, untold), title_of(state, chapter)
        if any(in_the_opening_position(state, chapter, event) for event in chapter.events):
            return [Beat(0, THE_START, Item("The scenario's forces take their places.")), *beats]
        whole_turn = ev.Played in kinds and ev.Paused not in kinds and state.phase == "movement"
        if whole_turn and not state.began and all(beat.title != title for beat in beats):
            return [Beat(0, title, Item(NOTHING_DONE)), *beats]
        return beats

    def _runs(self, beats: list[Beat], events: Sequence[ev.Event]) -> list[list[Beat]]:
        """Return the beats of each step: an attack or a roll alone, and the rest as many as fit together."""
        runs: list[list[Beat]] = []
        for beat, end in zip(beats, [*(beat.start for beat in beats[1:]), len(events)], strict=False):
            if runs and (beat.sequel or self._fit([*runs[-1], beat], events[runs[-1][0].start : end])):
                runs[-1].append(beat)
            else:
                runs.append([beat])
        return runs

    def _fit(self, beats: list[Beat], events: Sequence[ev.Event]) -> bool:
        if any(beat.blow or beat.title != beats[0].title for beat in beats):
            return False
        lines = [line for item in _items(beats) for line in (item.text, *item.details, item.quote)]
        if sum(ceil(len(line) / _LINE) for line in lines) > _LINES:
            return False
        moves = [event for event in events if isinstance(event, ev.Moved)]
        hexes = {hex for move in moves for hex in (move.origin, move.hex) if hex}
        return all(self.state.board.distance(*pair) <= _WIDEST for pair in combinations(hexes, 2))

    def _apply(self, number: int, event: ev.Event) -> Iterator[list[Any]]:
        """Apply an event. Yield its number with the id, hex, face and side of each counter that changes."""
        state = self.state
        # A chapter's first event also makes up for any chapters before it that had no steps.
        before = dict(state.units) if number else {}
        apply(state, event)
        for id in dict.fromkeys((*self._shown, *state.units)):
            unit = state.units.get(id)
            if not unit or not unit.hex:
                if self._shown.pop(id, None):
                    yield [number, id]
            elif unit is not before.get(id) and (now := self._look(unit)) != self._shown.get(id):
                self._shown[id] = now
                yield [number, id, *now, state.scenario.side_names.index(unit.side)]

    def _look(self, unit: Unit) -> tuple[Hex | None, object]:
        return unit.hex, self._drawing.face(self.state, unit)

    def _score(self) -> str:
        points = ", ".join(f"{side} {points}" for side, points in self.state.points.items())
        return f"Points: {points}" if self.state.turn and points_decide(self.state) else ""


def step_of(title: str, items: Iterable[Item], end: int = 0) -> dict[str, Any]:
    """Return a step that is only words. `end` counts the events of its chapter that come before it."""
    told = [[item.text, item.details, item.quote, item.tone] for item in sanitized(list(items))]
    return {"title": sanitized(title), "items": told, "end": end, "changes": [], "marks": {}, "score": ""}


def _items(beats: list[Beat]) -> list[Item]:
    """Return the beats' items. A few moves are told hex by hex, and more only by where they end."""

    def phase(beat: Beat) -> object:
        return beat.trip.second if beat.trip and not beat.item.details else id(beat)

    items = []
    for _, found in groupby(beats, phase):
        run = list(found)
        trips = [beat.trip for beat in run if beat.trip]
        items += [Item(in_brief(trips))] if len(trips) > _FEW_MOVES else [beat.item for beat in run]
    return items
