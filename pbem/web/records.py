"""The routes that give a game's transcript and its replay. A spectator's hold no mail address."""

import re
from collections.abc import Callable

from flask import Blueprint, Response
from werkzeug.exceptions import Forbidden, NotFound

from pbem.club.records import Withheld, public_file, public_replay
from pbem.judge.replay_page import replay_page
from pbem.players import Player
from pbem.report.pages.replay import Preview
from pbem.store.games import entries_from, game_id, head_of, is_public
from pbem.store.seats import players_of
from pbem.trust.entries import Entry
from pbem.trust.transcript import write_transcript
from pbem.web import limits
from pbem.web.context import seated, site
from pbem.web.pages import BASE_POLICY

routes = Blueprint("records", __name__)


@routes.get("/api/games/<game:name>/transcript")
def own_transcript(name: str) -> Response:
    seated(name)
    return _download(name, write_transcript(_entries(name)))


@routes.get("/api/games/<game:name>/replay")
def own_replay(name: str) -> Response:
    def make(players: dict[str, Player]) -> str:
        names = {side: player.name for side, player in players.items()}
        return replay_page(write_transcript(_entries(name)), names)

    return _replay(name, (name, seated(name)), make)


@routes.get("/games/<game:name>/transcript")
def public_transcript(name: str) -> Response:
    head = _public_head(name)

    def make() -> bytes:
        try:
            return public_file(write_transcript(_entries(name)))
        except Withheld:
            return b""

    if not (transcript := site().replays.for_spectators(("transcript", head), make)):
        raise Forbidden("This transcript holds a mail address or a code, so it is not published.")
    return _download(name, transcript)


@routes.get("/games/<game:name>")
def watch(name: str) -> Response:
    _public_head(name)
    return _replay(name, None, lambda players: public_replay(_entries(name), players, _preview(name)))


def replay_answer(page: bytes) -> Response:
    # The page is one file with a policy of its own, which the header must not undo.
    own = re.search(b"script-src 'nonce-[0-9a-f]+'", page)
    policy = f"{BASE_POLICY}; style-src 'unsafe-inline'; img-src data:; {own[0].decode() if own else ''}"
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": policy})


def _public_head(name: str) -> str:
    site().allowances.spend(limits.SPECTATORS)
    with site().shelf.reading() as db:
        if not is_public(db, name):
            raise NotFound("There is no public game of that name.")
        return head_of(db, name)


def _preview(name: str) -> Preview | None:
    club = site().club
    preview = club.preview(name) if club else None
    return preview and preview._replace(back=f"../{preview.back}")


def _entries(name: str) -> list[Entry]:
    with site().shelf.reading() as db:
        return [entry for entry, _ in entries_from(db, game_id(db, name), 0)]


def _download(name: str, transcript: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.jsonl"'}
    return Response(transcript, mimetype="application/x-ndjson", headers=headers)


def _replay(name: str, seat: tuple[str, str] | None, draw: Callable[[dict[str, Player]], str]) -> Response:
    """Answer with a replay, for a seat or with None for a spectator. Only a new one is counted."""
    replays = site().replays
    with site().shelf.reading() as db:
        head, players = head_of(db, name), players_of(db, game_id(db, name))

    def make() -> bytes:
        site().allowances.spend(limits.REPLAYS, seat)
        return draw(players).encode()

    # A spectator's is kept apart, since a player's may show an address that was said.
    if seat:
        return replay_answer(replays.at_hand(head) or replays.made(head, make))
    return replay_answer(replays.for_spectators(("replay", head), make))
