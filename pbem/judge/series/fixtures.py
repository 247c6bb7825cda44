"""Naming and starting the games of a campaign or a tournament."""

from itertools import count

from pbem.errors import InputError
from pbem.judge.games.start import Plan, game_name, start_game
from pbem.judge.series.directions import directions_of
from pbem.store.database import Database
from pbem.store.games import Access, first_free_name
from pbem.store.series import Kind, Series, add_fixture

_LONGEST_NAME = 28  # of a series, so that its games' longer names are still allowed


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
    """Start a game and list it in its series. It is public or paused if the series is.

    If the game is over as soon as it starts, the caller must notice that and store its outcome.
    """
    access: Access = "public" if series.public else "private"
    start_game(db, plan._replace(access=access, pause=directions_of(series).pause))
    add_fixture(db, series, round, sides, plan.name)
