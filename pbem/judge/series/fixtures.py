"""Naming and starting the games of a campaign or a tournament, and noting how each ended."""

from itertools import count

from pbem.errors import InputError
from pbem.game.state import State
from pbem.judge.games.start import Plan, game_name, start_game
from pbem.store.database import Database
from pbem.store.games import first_free_name
from pbem.store.series import Fixture, Kind, Outcome, Series, add_fixture, set_outcome

_LONGEST_NAME = 28  # so that its games' names fit


def outcome_of(state: State, sides: dict[str, str]) -> Outcome | None:
    if not (result := state.result):
        return None
    won = state.scenario.team_of(result.winner) if result.winner else ()
    winners = tuple(name for name, side in sides.items() if side in won)
    return Outcome(result.level, winners, {name: state.points[side] for name, side in sides.items()})


def series_name(typed: str, kind: Kind) -> str:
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
    """A name that another game has taken meanwhile must not hold up the sheet that ends a battle."""
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return first_free_name(db, names)


def start_fixture(db: Database, series: Series, round: int, sides: dict[str, str], plan: Plan) -> None:
    """A game that is over before it begins is left for the caller to notice, with `note_outcome`."""
    start_game(db, plan)
    add_fixture(db, series, round, sides, plan.name)


def note_outcome(db: Database, fixture: Fixture, state: State) -> None:
    set_outcome(db, fixture.game, outcome_of(state, fixture.sides))
