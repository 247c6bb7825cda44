"""The replay: a game as steps on the map, each tied to the signed events that it shows."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.report.briefing import Chapter
from pbem.report.document.blocks import sanitized
from pbem.report.pages.board_drawing import BoardDrawing
from pbem.report.pages.bundle import bundle, embedded
from pbem.report.pages.steps import StepMaker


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
    board = BoardDrawing(State(scenario)) if scenario else None
    maker = StepMaker(State(scenario), board) if scenario and board else None
    before: list[StepMaker] = []
    data: dict[str, Any] = {"map": board and board.data(), "entries": []}
    for entry in entries:
        try:
            if maker:
                before.append(maker.copy())
                maker = maker if entry.undoes is None else before[entry.undoes].copy()
            steps = maker.steps(entry.chapter) if maker else []
        except Exception:  # Anything can be signed. The page says where its pictures stop.
            break
        data["entries"].append({"hash": entry.hash, "note": sanitized(entry.note), "steps": steps})
    drawing = board.drawing() if board else {"ground": None}
    lines = embedded(transcript.decode("ascii"))
    return bundle("replay", data, sanitized(f"{game}: replay"), transcript=lines, **drawing)
