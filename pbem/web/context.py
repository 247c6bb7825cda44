"""What every route needs: the server's shared parts, who is asking, and JSON in and out."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import msgspec
from flask import Response, current_app, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import BadRequest, Unauthorized

from pbem.store.database import Database
from pbem.store.games import game_id, is_dice_table, is_public
from pbem.store.tokens import side_with_token
from pbem.web import limits
from pbem.web.live_club import LiveClub
from pbem.web.replays import Replays
from pbem.web.shelf import Shelf

T = TypeVar("T")


class Site(NamedTuple):
    """The parts of a running server that its routes share."""

    shelf: Shelf
    allowances: limits.Allowances
    replays: Replays
    wake_computer: Callable[[], None]  # to call once a change may have made it the computer's turn
    club: LiveClub | None  # `pbem play` has none


def site() -> Site:
    return cast(Site, current_app.extensions["pbem"])


def seated(name: str) -> str:
    """Return the side whose token the request carries, or raise the 401."""
    with site().shelf.reading() as db:
        side = side_of_token(db, name)
    site().allowances.spend(limits.SEAT, (name, side))
    return side


def side_of_token(db: Database, name: str) -> str:
    """Do as `seated` inside a transaction, so that a link which is replaced meanwhile changes nothing."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    side = side_with_token(db, name, token.strip()) if scheme.lower() == "bearer" else None
    if side is None:
        site().allowances.spend(limits.WRONG_TOKENS)
        # The same words whether or not the game exists.
        raise Unauthorized(
            "This link opens no seat. It may have been replaced: use the one in your newest report.",
            www_authenticate=WWWAuthenticate("bearer"),
        )
    return side


def seated_or_watching(name: str) -> str | None:
    """Return the side whose token the request carries, or None for a spectator of a public game."""
    if "Authorization" not in request.headers:
        with site().shelf.reading() as db:
            may_watch = is_public(db, name) and not is_dice_table(db, game_id(db, name))
        if may_watch:
            site().allowances.spend(limits.SPECTATORS)
            return None
    return seated(name)


def body_as(kind: type[T]) -> T:
    """Return the request's JSON body, or raise the 400 that says what is wrong with it."""
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        why = str(error)[:200] if isinstance(error, msgspec.ValidationError) else "It is not JSON in UTF-8"
        raise BadRequest(f"The request's body is malformed. {why}.") from None


def json_answer(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")
