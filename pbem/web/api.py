"""The JSON routes of a game. docs/reference/api.md describes them. No GET changes anything."""

import re
import time

from flask import Blueprint, Response, request
from msgspec import Struct
from werkzeug.exceptions import BadRequest, UnprocessableEntity

from pbem.errors import InputError
from pbem.judge.dice_table.report import table_json
from pbem.judge.drafts.hints import why_no_hint
from pbem.judge.drafts.table_hints import ask_for_hint, hint_at_hand
from pbem.judge.facts import receipt_facts, verdict_facts
from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.judge import receipt_for, waiting_bot
from pbem.judge.play.acceptance import only_check
from pbem.judge.play.submit import play, remarks_on
from pbem.orders.sheet import read_sheet
from pbem.report.json_view import report_facts
from pbem.report.table.answering import answer
from pbem.report.table.answers import Question
from pbem.store.games import game_id, head_of, is_dice_table
from pbem.store.tokens import tokens_of
from pbem.web import limits
from pbem.web.acts import TableAct, take_act
from pbem.web.context import body_as, json_answer, seated, seated_or_watching, side_of_token, site
from pbem.web.dice_lines import check_at_table, play_at_table, uploaded_table
from pbem.web.dice_seat import dice_seat_of
from pbem.web.seat import seat_of

routes = Blueprint("api", __name__, url_prefix="/api/games/<game:name>")


class _Orders(Struct):
    orders: str


class _Headed(Struct):
    head: str


class _Sheet(_Headed):
    orders: str
    salt: str = ""  # at a dice table


class _Upload(_Headed):
    file: str
    data: bytes  # in base64
    name: str = ""


class _Act(_Headed):
    act: TableAct


@routes.get("")
def view(name: str) -> Response:
    side = seated_or_watching(name)
    with site().shelf.lend(name) as game:
        if game.is_dice_table:
            with site().shelf.reading() as db:
                return json_answer(
                    table_json(db, game, range(_since() or 0, len(game.entries)), side) | {"side": side}
                )
        briefing = briefings.brief(game, side, briefings.latest(game, side))
    return json_answer(report_facts(briefing) | {"head": briefing.head, "side": side})


@routes.get("/head")
def head(name: str) -> Response:
    seated_or_watching(name)
    with site().shelf.reading() as db:
        return json_answer({"head": head_of(db, name)})


@routes.get("/table")
def table(name: str) -> Response:
    side, since = seated(name), _since()
    with site().shelf.lend(name) as game:
        if game.is_dice_table:
            return _no_board(game)
        with site().shelf.reading() as db:
            may_hint = not why_no_hint(db, game, side)
        return json_answer(seat_of(game, side, since, request.args.get("ground", ""), may_hint))


@routes.get("/dice")
def dice(name: str) -> Response:
    side, since, shelf = seated(name), _since(), site().shelf
    with shelf.lend(name) as game, shelf.reading() as db:
        _require_dice_table(game)
        return json_answer(dice_seat_of(db, game, side, since or 0))


@routes.post("/choices")
def choices(name: str) -> Response:
    side, question = seated(name), body_as(Question)
    with site().shelf.lend(name, body_as(_Headed).head) as game:
        if game.is_dice_table:
            return _no_board(game)
        view, live = game.view(side), not game.notice_time
        if game.halt:  # no order is offered while none would be taken
            view.awaiting = ()
    try:
        return json_answer(answer(view, side, question, live))
    except InputError as error:
        raise BadRequest(str(error)) from None


@routes.post("/hint")
def hint(name: str) -> Response:
    side, begun, shelf = seated(name), body_as(Question).lines, site().shelf
    with shelf.lend(name, body_as(_Headed).head) as game:
        with shelf.reading() as db:
            found = hint_at_hand(db, game, side, begun)
        if not found:
            site().allowances.spend(limits.HINTS, (name, side))
            with shelf.changing(game) as db:
                ask_for_hint(db, game, begun)
            site().wake_computer()
    lines = found and found.lines
    return json_answer({"hint": lines}, 200 if lines else 202)


@routes.post("/check")
def check(name: str) -> Response:
    side, orders, shelf = seated(name), body_as(_Orders).orders, site().shelf
    if _is_dice_table(name):
        with shelf.lend(name) as game, shelf.reading() as db:
            return json_answer(check_at_table(db, game, side, orders))
    sheet = read_sheet(orders)
    with shelf.lend(name) as game:
        verdict = only_check(game, side, sheet)
    return json_answer(verdict_facts(verdict), 200 if verdict.check.accepted else 422)


@routes.post("/submit")
def submit(name: str) -> Response:
    seated(name)
    body, shelf = body_as(_Sheet), site().shelf
    if _is_dice_table(name):
        with shelf.lend(name, body.head) as game, shelf.changing(game) as db:
            facts = play_at_table(db, game, side_of_token(db, name), body.orders, body.salt)
        return json_answer(facts)
    sheet = read_sheet(body.orders)
    with shelf.lend(name, body.head) as game:
        seq = len(game.entries)
        with shelf.changing(game) as db:
            verdict = play(db, game, side_of_token(db, name), sheet, time.time(), at_table=True)
        if waiting_bot(game) or game.state.result:  # the next game of a series may begin with the computer
            site().wake_computer()
        facts = receipt_facts(game, receipt_for(game, verdict, seq, remarks_on(verdict)))
        return json_answer(facts | {"head": game.head}, 200 if verdict.check.accepted else 422)


@routes.post("/result-table")
def result_table(name: str) -> Response:
    seated(name)
    body, shelf = body_as(_Upload), site().shelf
    added = uploaded_table(body.file, body.data, body.name)
    with shelf.lend(name, body.head) as game, shelf.changing(game) as db:
        _require_dice_table(game)
        facts = play_at_table(db, game, side_of_token(db, name), "", tables=[added])
    return json_answer(facts)


@routes.post("/act")
def act(name: str) -> Response:
    side, body, shelf = seated(name), body_as(_Act), site().shelf
    with shelf.lend(name, body.head) as game:
        with shelf.changing(game) as db:
            # A new link moves no head, so it is the old token that stops a double tap from making two.
            side_of_token(db, name)
            if body.act == "new link":
                site().allowances.spend(limits.NEW_LINKS, (name, side))
            take_act(db, game, side, body.act, time.time())
            link = {"token": tokens_of(db, name)[side]} if body.act == "new link" else {}
        site().wake_computer()
        return json_answer({"head": game.head} | link)


def _since() -> int | None:
    if not re.fullmatch("[0-9]{0,9}", since := request.args.get("since", "")):
        raise BadRequest("`since` must be the number of an entry.")
    return int(since) if since else None


def _is_dice_table(name: str) -> bool:
    with site().shelf.reading() as db:
        return is_dice_table(db, game_id(db, name))


def _require_dice_table(game: Game) -> None:
    if not game.is_dice_table:
        raise UnprocessableEntity(f"{game.name} is not a dice table.")


def _no_board(game: Game) -> Response:
    """Return the refusal by which the table's page learns that it must give way to a dice table's."""
    return json_answer({"error": f"{game.name} is a dice table, and has no board.", "dice_table": True}, 422)
