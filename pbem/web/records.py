"""The routes that give a game's transcript and its replay. Both hold only what is public."""

import re
from contextlib import nullcontext

from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from pbem.judge.replay_page import replay_page
from pbem.store.games import entries_from, game_id, head_of, is_public
from pbem.store.seats import players_of
from pbem.trust.transcript import write_transcript
from pbem.web import limits
from pbem.web.context import seated, site
from pbem.web.pages import BASE_POLICY

routes = Blueprint("records", __name__)


@routes.get("/api/games/<game:name>/transcript")
def own_transcript(name: str) -> Response:
    seated(name)
    return _download(name)


@routes.get("/api/games/<game:name>/replay")
def own_replay(name: str) -> Response:
    return _replay(name, (name, seated(name)))


@routes.get("/games/<game:name>/transcript")
def public_transcript(name: str) -> Response:
    _require_public(name)
    return _download(name)


@routes.get("/games/<game:name>")
def public_replay(name: str) -> Response:
    _require_public(name)
    return _replay(name, None)


def _require_public(name: str) -> None:
    site().allowances.spend(limits.SPECTATORS)
    with site().shelf.reading() as db:
        if not is_public(db, name):
            raise NotFound("There is no public game of that name.")


def _transcript(name: str) -> bytes:
    with site().shelf.reading() as db:
        return write_transcript(entry for entry, _ in entries_from(db, game_id(db, name), 0))


def _download(name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.jsonl"'}
    return Response(_transcript(name), mimetype="application/x-ndjson", headers=headers)


def _replay(name: str, seat: tuple[str, str] | None) -> Response:
    page = _page(name, seat)
    # The page is one file with a policy of its own, which the header must not undo.
    own = re.search("script-src 'nonce-[0-9a-f]+'", page)
    policy = f"{BASE_POLICY}; style-src 'unsafe-inline'; img-src data:; {own[0] if own else ''}"
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": policy})


def _page(name: str, seat: tuple[str, str] | None) -> str:
    """Return a replay, for a seat or with None for a spectator. Only one that has to be made is counted."""
    replays = site().replays
    with site().shelf.reading() as db:
        head = head_of(db, name)
        names = {side: player.name for side, player in players_of(db, game_id(db, name)).items()}

    def make() -> str:
        site().allowances.spend(limits.REPLAYS, seat)
        return replay_page(_transcript(name), names)

    if page := replays.at_hand(head):
        return page
    with nullcontext() if seat else replays.spectators_place():
        return replays.made(head, make)
