"""The replay: a game as steps on the map, each tied to the signed events that it shows."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pbem.game.events import GameEnded, Played
from pbem.game.scenario.model import Scenario, Side
from pbem.game.state import State
from pbem.report.briefing import Briefing, Chapter
from pbem.report.document.blocks import Item, Paragraph, sanitized
from pbem.report.maps.captions import turn_caption
from pbem.report.pages.board_drawing import BoardDrawing
from pbem.report.pages.bundle import bundle, embedded
from pbem.report.pages.steps import THE_START, StepMaker
from pbem.report.sections.objectives import objective_sections
from pbem.report.sections.verdict import verdict
from pbem.text import capital, listed


class ReplayEntry(NamedTuple):
    """One entry of a game's transcript, as a spectator sees it."""

    hash: str
    chapter: Chapter
    undoes: int | None = None  # for an undo, the first entry that it takes back


class Preview(NamedTuple):
    """What a forum shows beside a link to a public page, and the page that this one leads back to."""

    title: str
    description: str
    picture: str
    back: str


class _TurnStart(NamedTuple):
    """A place to jump to. See `Turn` in `types/replay.js`."""

    row: str
    side: str
    seq: int
    undone: bool = False


def render_replay(
    game: str,
    scenario: Scenario,
    names: Mapping[str, str],
    entries: Iterable[ReplayEntry],
    transcript: bytes,
    preview: Preview | None = None,
    masked: bool = False,
) -> str:
    """Return a game's replay as one HTML file. `names` has the public name of each side that has one."""
    board = BoardDrawing(State(scenario))
    story = _Replay(game, StepMaker(State(scenario), board), names)
    for entry in entries:
        try:
            story.add(entry)
        except Exception:  # Anything can be signed. The page says where its pictures stop.
            break
    if len(story.entries) == len(transcript.splitlines()):
        story.close()
    sides = " v ".join(listed(map(story.player, team)) for team in _teams(scenario))
    data = {"map": board.data(), "entries": story.entries, "turns": story.turns, "masked": masked}
    heading = sanitized(game if scenario.title in ("", game) else f"{scenario.title}: {game}")
    lines = embedded(transcript.decode("ascii"))
    parts = {"heading": heading, "sides": sanitized(sides), "transcript": lines, **board.drawing()}
    return bundle("replay", data, f"{heading} (replay)", shares=("steps",), preview=preview, **parts)


def _teams(scenario: Scenario) -> Iterable[tuple[str, ...]]:
    return dict.fromkeys(map(scenario.team_of, scenario.side_names))


class _Replay:
    """Gathers the steps of each entry in order, between an introduction and the game's result."""

    def __init__(self, game: str, maker: StepMaker, names: Mapping[str, str]) -> None:
        self.entries: list[dict[str, Any]] = []
        self.turns: list[_TurnStart] = []
        self._game, self._maker, self._names = game, maker, names
        self._before: list[StepMaker] = []  # each entry
        self._ending = Chapter(())  # the newest that ended the game

    def player(self, side: str) -> str:
        return f"{self._names[side]} ({side})" if side in self._names else side

    def add(self, entry: ReplayEntry) -> None:
        chapter, seq, kinds = entry.chapter, len(self.entries), set(map(type, entry.chapter.events))
        self._before.append(self._maker.copy())
        if entry.undoes is not None:
            self._maker = self._before[entry.undoes].copy()
            self.turns = [one._replace(undone=one.undone or one.seq >= entry.undoes) for one in self.turns]
        number = self._maker.state.turn
        steps = self._maker.steps(chapter)
        if not seq:
            steps = self._introduced(steps)
        if GameEnded in kinds:
            self._ending = chapter
        if chapter.side and Played in kinds and steps:
            turn = _TurnStart(f"Turn {number}" if number else "Set-up", sanitized(chapter.side), seq)
            if not self.turns or self.turns[-1]._replace(seq=seq) != turn:  # a turn may take several sheets
                self.turns.append(turn)
        self.entries.append({"hash": entry.hash, "steps": steps})

    def _introduced(self, steps: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Return the first entry's steps, beginning with the scenario and what each side plays for."""
        state = self._maker.state
        scenario = state.scenario
        aims = [Item(self._aim(side)) for side in scenario.sides if side.objective]
        if not aims:
            victory = next(one for one in objective_sections(state, None) if one.title == "Victory")
            aims = [Item(block.text) for block in victory.blocks if isinstance(block, Item | Paragraph)]
        items = [Item(scenario.summary)] * bool(scenario.summary) + aims
        opening = self._maker.still(scenario.title or THE_START, items)
        if steps and steps[0]["title"] == THE_START:
            return [steps[0] | {"title": opening["title"], "items": opening["items"]}, *steps[1:]]
        return [opening, *steps]

    def _aim(self, side: Side) -> str:
        name = self._names.get(side.name)
        return f"{capital(side.name)}{f' ({name})' if name else ''}: {side.objective}"

    def close(self) -> None:
        """End on who won and why, or on whose move it is."""
        state, steps = self._maker.state, self.entries[-1]["steps"]
        if result := state.result:
            team = state.scenario.team_of(result.winner) if result.winner else ()
            winners = listed(map(self.player, team))
            title = capital(result.level) + f" for {winners}" * (winners.lower() not in result.level.lower())
            ended = Briefing(game=self._game, side=None, before=state, chapters=(self._ending,), view=state)
            items = [block for block in verdict(ended) if isinstance(block, Item)]
        else:
            title, items = "The game goes on", [Item(f"{turn_caption(state)}.")]
        steps.append(self._maker.still(title, items, steps[-1]["end"] if steps else 0))
