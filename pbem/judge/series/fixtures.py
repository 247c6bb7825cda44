"""Naming and starting the games of a campaign or a tournament, and noting how each ended."""

from itertools import count

from pbem.errors import InputError
from pbem.game.state import State
from pbem.judge.games.start import Plan, game_name, start_game
from pbem.store.database import Database
from pbem.store.games import first_free_name
from pbem.store.series import Fixture, Kind, Outcome, Series, add_fixture, set_outcome

_LONGEST_NAME = 28  # of a series, so that its games' longer names are still allowed


def outcome_of(state: State, sides: dict[str, str]) -> Outcome | None:
    """Return a game's outcome by the names used in its series, or None if the game is not over.

    `sides` maps each of those names to the side that it plays in this game.
    """
    if not (result := state.result):
        return None
    won = state.scenario.team_of(result.winner) if result.winner else ()
    winners = tuple(name for name, side in sides.items() if side in won)
    return Outcome(result.level, winners, {name: state.points[side] for name, side in sides.items()})


def series_name(typed: str, kind: Kind) -> str:
    """Return the typed name of a campaign or tournament in lower case, or raise `InputError`."""
    try:
        name = game_name(typed)
    except InputError:
        name = ""
    if not 0 < len(name) <= _LONGEST_NAME:
        raise InputError(
            f"`{typed}` cannot name a {kind}. Use at most {_LONGEST_NAME} letters (a to z) and digits, "
            "with hyphens between words, as winter-war."
        )
    return name


def free_name(db: Database, wanted: str) -> str:
    """Return `wanted` as a game's name, with a number added if another game has that name.

    A clash of names must not hold up the sheet that ends the game before.
    """
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return first_free_name(db, names)


def start_fixture(db: Database, series: Series, round: int, sides: dict[str, str], plan: Plan) -> None:
    """Start a game and list it in its series.

    If the game is over as soon as it starts, the caller must notice that and call `note_outcome`.
    """
    start_game(db, plan)
    add_fixture(db, series, round, sides, plan.name)


def note_outcome(db: Database, fixture: Fixture, state: State) -> None:
    set_outcome(db, fixture.game, outcome_of(state, fixture.sides))
