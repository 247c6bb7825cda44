"""The routes of the club's pages, which have the names of the files that `pbem site` writes."""

from flask import Blueprint, Response, request
from werkzeug.routing import BaseConverter

from pbem.club.club import FILE_NAME
from pbem.web import limits
from pbem.web.context import site
from pbem.web.pages import BASE_POLICY
from pbem.web.records import replay_answer

_POLICY = f"{BASE_POLICY}; style-src 'self'; img-src 'self' data:"
_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "png": "image/png",
    "svg": "image/svg+xml",
    "jsonl": "application/x-ndjson",
}

routes = Blueprint("club", __name__)


class FileName(BaseConverter):
    """The name of one of the club's files, in a path."""

    regex = FILE_NAME


@routes.get("/")
@routes.get("/<club_file:name>")
def club_file(name: str = "index.html") -> Response:
    club, allowances, is_replay = site().club, site().allowances, name.startswith("replay-")
    assert club
    allowances.spend(limits.SPECTATORS)
    data = club.file(name, lambda: allowances.spend(limits.REPLAYS) if is_replay else None)
    if data is None:  # the same for a private game as for none
        return Response(club.not_found(), 404, {"Content-Security-Policy": _POLICY})
    kind = name.rpartition(".")[2]
    if is_replay:
        response = replay_answer(data)
    else:
        response = Response(data, headers={"Content-Security-Policy": _POLICY}, mimetype=_TYPES[kind])
    if kind in ("png", "svg"):  # a forum's page may show them
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
    # A browser may keep a copy, but must ask whether it holds: the game may have moved, or been unlisted.
    response.headers["Cache-Control"] = "no-cache"
    response.add_etag()
    response.make_conditional(request)
    return response
