"""Checking a sheet and playing it. Both run the same rules, but a check rolls no dice."""

from pbem.errors import InputError
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.orders.model import Sheet
from pbem.rules.engine.dice import Dice, GivenDice
from pbem.rules.engine.play import Play
from pbem.rules.engine.ruling import Check, Ruling
from pbem.rules.options import check_options, load, with_errata
from pbem.rules.sheet import ASIDES, play_sheet
from pbem.rules.stray_lines import stray_lines

REVISION = 3
"""The present revision of the rules, which each entry of a transcript records.

Raise it whenever some sheet would be ruled on differently.
"""


def under_revision(state: State, revision: int) -> State:
    """Return the state, set up to be played under this revision. Only `verify` asks for an earlier one."""
    if revision == REVISION:
        return state
    if not 1 <= revision < REVISION:
        raise InputError(f"There is no revision {revision} of the rules. They run from 1 to {REVISION}.")
    return with_errata(state, range(revision, REVISION))


def opening(scenario: Scenario, dice: Dice | None = None, revision: int = REVISION) -> Ruling:
    """Begin a game: place the scenario's own units, and decide which side is awaited first."""
    from pbem.rules.setup.deployment import check_ids
    from pbem.rules.setup.opening import begin_game

    check_options(scenario)
    if revision == REVISION:  # the language of an older game had fewer words
        check_ids(scenario)
    play = Play(under_revision(State(scenario), revision), scenario.sides[0].name, dice or GivenDice(()))
    begin_game(play)
    return _ruling(play)


def plays(sheet: Sheet) -> bool:
    """Return whether the sheet has orders to play.

    A sheet of only `say`, `standing` and `salt` lines has none, and need not wait for its side's turn.
    """
    return not ASIDES.issuperset(map(type, sheet.orders))


def check(view: State, side: str, sheet: Sheet) -> Check:
    """Check a sheet without dice: find the problems that it has on any roll, and the odds of its attacks."""
    return findings(rehearse(view, side, sheet))


def check_briefly(view: State, side: str, sheet: Sheet) -> Check:
    """Find the same problems as `check`, without the odds and the notes on them that only a player needs."""
    return findings(rehearse(view, side, sheet, foretells=False))


def rehearse(view: State, side: str, sheet: Sheet, foretells: bool = True) -> Play:
    """Run a sheet without dice. Unlike a `Check`, the result knows what is in doubt."""
    load(view.scenario.options)
    play = Play(view, view.scenario.side(side).name, None)
    play.foretells = foretells
    play.problems += (*sheet.problems, *stray_lines(view, sheet))
    play_sheet(play, sheet, plays(sheet))
    return play


def findings(play: Play) -> Check:
    """Return what a run without dice has found."""
    problems = sorted(dict.fromkeys(play.problems), key=lambda one: (one.line is None, one.line or 0))
    return Check(
        problems=tuple(problems),
        forecasts=tuple(play.forecasts),
        notes=tuple(dict.fromkeys(play.notes)),
        came_to=tuple(play.came_to),
        events=tuple(play.events),
        state=play.state,
        lasting_notes=tuple(dict.fromkeys(play.lasting_notes)),
        sure=play.sure,
    )


def adjudicate(state: State, side: str, sheet: Sheet, dice: Dice, checked: Check | None = None) -> Ruling:
    """Play a sheet that `check` has accepted. A line that turns out impossible is cut short or skipped.

    `checked` is that check, if it is to hand. It saves time, and never changes the ruling.
    """
    load(state.scenario.options)
    play = Play(state, state.scenario.side(side).name, dice)
    play.sure = checked.sure if checked else None
    play_sheet(play, sheet, plays(sheet))
    return _ruling(play)


def _ruling(play: Play) -> Ruling:
    return Ruling(play.state, tuple(play.events), tuple(play.rolls))
