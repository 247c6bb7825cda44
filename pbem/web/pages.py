"""The table's pages, and the scripts and styles that pages load. None of them holds a secret."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from flask import Blueprint, Response, current_app, request, send_from_directory
from markupsafe import Markup
from werkzeug.exceptions import NotFound

from pbem.report.document.templating import template

BASE_POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

_FOLDER = str(files("pbem.templates") / "pages")
_PREFIXES = ("common/", "panels/", "steps/", "table/", "lobby/", "dice/", "log/")
_TYPES = {"js": "text/javascript", "css": "text/css"}  # Windows' registry may name others

routes = Blueprint("pages", __name__)


@routes.get("/play/<name>")
def table(name: str) -> Response:
    # The page does not go by the game, whose kind and existence are no stranger's business. At a dice
    # table, the usual page asks for the other.
    return page("dice" if "dice" in request.args else "table", "../static/")


@routes.get("/static/<path:path>")
def static(path: str) -> Response:
    if not (mimetype := _TYPES.get(path.rpartition(".")[2])):
        raise NotFound
    return send_from_directory(_FOLDER, path, mimetype=mimetype)


def page(folder: str, static: str) -> Response:
    """Return a page and its policy. `static` is a relative URL, so that a proxy may add a path before it."""
    import_map = json.dumps({"imports": {prefix: static + prefix for prefix in _PREFIXES}})
    digest = b64encode(sha256(import_map.encode()).digest()).decode()
    policy = (
        f"{BASE_POLICY}; script-src 'self' 'sha256-{digest}'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data:"
    )
    html = template(f"pages/{folder}/page.html.j2").render(
        import_map=Markup(import_map), static=static, has_lobby="lobby" in current_app.blueprints
    )
    return Response(html, mimetype="text/html", headers={"Content-Security-Policy": policy})
