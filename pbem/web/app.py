"""The web application: its routes, the headers on every answer, and how errors are worded."""

from collections.abc import Callable
from pathlib import Path

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.routing import BaseConverter

from pbem.errors import InputError
from pbem.judge.dice_table.play import LinesRefused
from pbem.judge.play.acts import NotAllowed
from pbem.judge.play.resolve import Unstorable
from pbem.judge.upkeep.host_alerts import describe_error, safe_for_log
from pbem.settings import load_settings
from pbem.store.home import HomeError
from pbem.web import api, club_routes, limits, lobby, pages, records
from pbem.web.context import Site, json_answer
from pbem.web.live_club import LiveClub
from pbem.web.replays import Replays
from pbem.web.shelf import Shelf, StaleHead

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": pages.BASE_POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_WORDS = {
    404: "There is nothing at this address. To play, open the link in your newest report.",
    405: "This address does not take that method.",
    413: f"The request is too large. The limit is {limits.BODY_BYTES:,} bytes.",
}


class _GameName(BaseConverter):
    """A game's name in a path, in any letter case."""

    def to_python(self, value: str) -> str:
        return value.lower()


def make_app(
    home: Path, wake_computer: Callable[[], None], log: Callable[[str], None], with_lobby: bool = False
) -> Flask:
    """Return the application for an existing home. `log` is given a line for each fault.

    The lobby hands out seats, so it is only for a server that listens on loopback, with no proxy. It
    takes the place of the club's pages.
    """
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.BODY_BYTES
    shelf, replays = Shelf(home), Replays()
    club = None if with_lobby else LiveClub(load_settings(home), shelf, replays, log)
    app.extensions["pbem"] = Site(shelf, limits.Allowances(), replays, wake_computer, club)
    app.url_map.converters["game"] = _GameName
    app.url_map.converters["club_file"] = club_routes.FileName
    app.url_map.merge_slashes = False  # its redirect would lose a proxy's path
    for routes in (
        api.routes,
        records.routes,
        pages.routes,
        lobby.routes if with_lobby else club_routes.routes,
    ):
        app.register_blueprint(routes)

    @app.after_request
    def secure(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> Response:
        response = _explained(error)
        if response.status_code >= 500:
            log(f"{request.method} {safe_for_log(request.path)} failed: {describe_error(error)}")
        return response

    return app


def _explained(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, own = error.code or 500, "description" in vars(error)
        response = json_answer(
            {"error": error.description if own else _WORDS.get(status, error.name)}, status
        )
        response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
        if wait := response.headers.get("Retry-After"):
            response.headers["Refresh"] = wait  # so that a spectator's browser asks again by itself
        return response
    if isinstance(error, StaleHead):
        words = "The game has moved on since this was written, so nothing was done."
        return json_answer({"error": words, "head": error.head}, 409)
    if isinstance(error, LinesRefused):
        return json_answer(error.as_json(), 422)
    if isinstance(error, NotAllowed | Unstorable):
        return json_answer({"error": str(error)}, 422)
    # The cause may name the host's files, so it goes only to the log.
    if isinstance(error, HomeError):
        return json_answer({"error": "The judge cannot reach its games just now. Try again later."}, 503)
    what = "cannot use this game" if isinstance(error, InputError) else "met a fault of its own"
    return json_answer({"error": f"The judge {what}. The host's log says why."}, 500)
