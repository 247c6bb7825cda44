"""The first page of `pbem play`: the games to resume, and starting a new one.

It hands out seats with no token, so it answers only a page of its own, at a loopback address.
"""

from flask import Blueprint, Response, request
from msgspec import Struct
from werkzeug.exceptions import Forbidden, UnprocessableEntity

from pbem.errors import InputError
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.loading.map_folders import map_folders
from pbem.store.database import Database
from pbem.store.games import local_games
from pbem.store.home import HomeError
from pbem.store.overview import overview
from pbem.store.tokens import tokens_of
from pbem.web.context import body_as, json_answer, site
from pbem.web.local_games import start_local_game
from pbem.web.menu import families, options_for
from pbem.web.pages import page

_MOST_GAMES = 50

routes = Blueprint("lobby", __name__)


class _NewGame(Struct):
    scenario: str
    side: str | None  # None at one screen
    options: list[str] = []


class _Listed(Struct):
    name: str
    scenario: str  # its id
    turn: int
    result: str | None
    awaiting: list[str]
    sides: list[str]  # those that people play
    link: str


@routes.before_app_request
def only_this_machine() -> None:
    """Refuse a request under any other name, which a web site could have pointed at this address."""
    if request.headers.get("Host", "").partition(":")[0].lower() not in ("127.0.0.1", "localhost"):
        raise Forbidden("`pbem play` answers only as 127.0.0.1 or localhost.")


@routes.get("/")
def lobby() -> Response:
    return page("lobby", "./static/")


@routes.get("/lobby/scenarios")
def scenarios() -> Response:
    return json_answer(families())


@routes.get("/lobby/scenarios/<id>/options")
def options(id: str) -> Response:
    _require_own_page()
    return json_answer(list(options_for(_shipped(id), map_folders(site().shelf.folder))))


@routes.get("/lobby/games")
def games() -> Response:
    _require_own_page()
    with site().shelf.reading() as db:
        return json_answer([_listed(db, name) for name in local_games(db, _MOST_GAMES)])


@routes.post("/lobby/games")
def start() -> Response:
    _require_own_page()
    wanted, shelf = body_as(_NewGame), site().shelf
    try:
        scenario = load_scenario(_shipped(wanted.scenario), wanted.options, map_folders(shelf.folder))
        with shelf.writing() as db:
            listed = _listed(db, start_local_game(db, scenario, wanted.side))
    except HomeError:
        raise
    except InputError as error:
        raise UnprocessableEntity(str(error)) from None
    site().wake_computer()
    return json_answer(listed)


def _shipped(id: str) -> str:
    if id not in scenario_ids():  # any other name would be read as a file's
        raise UnprocessableEntity("There is no such scenario.")
    return id


def _require_own_page() -> None:
    """Refuse what a browser sends for another site. It cannot send JSON there without asking first."""
    own = f"http://{request.host}"
    is_own = request.headers.get("Origin", own) == own
    is_own &= request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
    if not is_own or (request.method == "POST" and not request.is_json):
        raise Forbidden("Only the lobby's own page may ask this.")


def _listed(db: Database, name: str) -> _Listed:
    (game,), tokens = overview(db, name), tokens_of(db, name)
    link = f"play/{name}#{','.join(tokens.values())}"
    return _Listed(name, game.scenario, game.turn, game.result, game.awaiting, list(tokens), link)
