"""The briefing from which the map of a checked sheet is drawn."""

from pbem.game.state import State
from pbem.game.view import project
from pbem.report.briefing import Briefing, Chapter
from pbem.rules.engine.ruling import Check


def plan_briefing(game: str, view: State, side: str, check: Check) -> Briefing:
    """Return a briefing that shows a sheet's moves and shots, and its units where they are meant to end."""
    chapter, planned = Chapter(tuple(project(check.events, side)), side), (check.state or view).copy()
    planned.phase = view.phase  # for the title, since nothing has been played
    return Briefing(
        game=f"{game} (plan, not played)", side=side, before=view, chapters=(chapter,), view=planned
    )
