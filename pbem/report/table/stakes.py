"""What a player is asked about before an order: units that it gives up, and a game that it loses."""

from collections.abc import Iterable, Sequence

from pbem.game.events import Abandoned, Derailed, Event, Withdrew
from pbem.game.state import State
from pbem.orders.model import Sheet
from pbem.report.checks.advice import defeat_warning
from pbem.report.legality import paused
from pbem.rules.adjudicate import findings
from pbem.rules.advice.defeat import defeat
from pbem.rules.engine.play import Play
from pbem.rules.engine.ruling import Check


def defeat_by_sheet(view: State, side: str, sheet: Sheet, check: Check) -> list[str]:
    """Return the warning that an accepted sheet loses the game, if it does."""
    lost = defeat(view, side, sheet, check)
    return [defeat_warning(lost).text] if lost else []


def defeat_by_lines(state: State, lines: Sequence[str], trial: Play) -> list[str]:
    """Return that warning for lines which `trial` has accepted. Playing the draft again would be slow."""
    return defeat_by_sheet(state, trial.side, paused(*lines), findings(trial))


def losses(view: State, events: Iterable[Event]) -> dict[str, str]:
    """Return, by unit, a sentence on what the end of a movement phase does to it in these events."""
    found = {}
    for event in events:
        if isinstance(event, Abandoned):
            # A counter that the draft has made is infantry.
            squads = event.unit not in view.units or view.units[event.unit].squads
            fate = "loses a squad" if squads else "is lost"
            found[event.unit] = f"{event.hex} is too full, so {event.unit} {fate}."
        elif isinstance(event, Withdrew):
            found[event.unit] = f"{event.unit} cannot stay in {event.origin}, and steps back."
        elif isinstance(event, Derailed):
            found[event.unit] = f"{event.unit} is wrecked in {event.hex}."
    return found
