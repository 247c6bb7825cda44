"""The JSON routes of a game. docs/reference/api.md describes them. No GET changes anything."""

import re
import time

from flask import Blueprint, Response, request
from msgspec import Struct
from werkzeug.exceptions import BadRequest

from pbem.errors import InputError
from pbem.judge.facts import receipt_facts, verdict_facts
from pbem.judge.games import briefings
from pbem.judge.judge import receipt_for, waiting_bot
from pbem.judge.play.acceptance import only_check
from pbem.judge.play.submit import play, remarks_on
from pbem.orders.sheet import read_sheet
from pbem.report.json_view import report_facts
from pbem.report.table.answering import answer
from pbem.report.table.answers import Question
from pbem.store.games import head_of
from pbem.store.tokens import tokens_of
from pbem.web import limits
from pbem.web.acts import TableAct, take_act
from pbem.web.context import body_as, json_answer, seated, seated_or_watching, side_of_token, site
from pbem.web.seat import seat_of

routes = Blueprint("api", __name__, url_prefix="/api/games/<game:name>")


class _Orders(Struct):
    orders: str


class _Headed(Struct):
    head: str


class _Sheet(_Headed):
    orders: str


class _Act(_Headed):
    act: TableAct


@routes.get("")
def view(name: str) -> Response:
    side = seated_or_watching(name)
    with site().shelf.lend(name) as game:
        briefing = briefings.brief(game, side, briefings.latest(game, side))
    return json_answer(report_facts(briefing) | {"head": briefing.head, "side": side})


@routes.get("/head")
def head(name: str) -> Response:
    seated_or_watching(name)
    with site().shelf.reading() as db:
        return json_answer({"head": head_of(db, name)})


@routes.get("/table")
def table(name: str) -> Response:
    side, since = seated(name), request.args.get("since", "")
    if not re.fullmatch("[0-9]{0,9}", since):
        raise BadRequest("`since` must be the number of an entry.")
    with site().shelf.lend(name) as game:
        return json_answer(seat_of(game, side, int(since) if since else None, request.args.get("ground", "")))


@routes.post("/choices")
def choices(name: str) -> Response:
    side, question = seated(name), body_as(Question)
    with site().shelf.lend(name, body_as(_Headed).head) as game:
        view, live = game.view(side), not game.notice_time
        if game.halt:  # no order is offered while none would be taken
            view.awaiting = ()
    try:
        return json_answer(answer(view, side, question, live))
    except InputError as error:
        raise BadRequest(str(error)) from None


@routes.post("/check")
def check(name: str) -> Response:
    side, sheet = seated(name), read_sheet(body_as(_Orders).orders)
    with site().shelf.lend(name) as game:
        verdict = only_check(game, side, sheet)
    return json_answer(verdict_facts(verdict), 200 if verdict.check.accepted else 422)


@routes.post("/submit")
def submit(name: str) -> Response:
    seated(name)
    body, shelf = body_as(_Sheet), site().shelf
    sheet = read_sheet(body.orders)
    with shelf.lend(name, body.head) as game:
        seq = len(game.entries)
        with shelf.changing(game) as db:
            verdict = play(db, game, side_of_token(db, name), sheet, time.time(), at_table=True)
        if waiting_bot(game) or game.state.result:  # the next game of a series may begin with the computer
            site().wake_computer()
        facts = receipt_facts(game, receipt_for(game, verdict, seq, remarks_on(verdict)))
        return json_answer(facts | {"head": game.head}, 200 if verdict.check.accepted else 422)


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
