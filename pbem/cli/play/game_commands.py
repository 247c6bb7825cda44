"""Handles a post or mail for `pbem submit` that also asks for a draw, an undo or a vacation."""

import re
import time
from typing import TYPE_CHECKING

import click

from pbem.cli.shared.console import read_mail, show, show_json
from pbem.errors import InputError
from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge
from pbem.judge.play import repeated_mail
from pbem.judge.play.submit import play
from pbem.messages.limits import Unreadable
from pbem.orders.model import Problem, Sheet
from pbem.rules.engine.ruling import Check

if TYPE_CHECKING:
    from pbem.messages.commands import Command

_SIGN = re.compile(r"hint|draw|undo|vacation|take[\w\s-]{0,30}back", re.IGNORECASE)


def read_post(file: str) -> tuple[Sheet, list["Command"]]:
    """Read a file, and return its sheet and any requests in it for a draw, an undo or a vacation."""
    from pbem.mail.reading.files import texts_from_file
    from pbem.messages.choose_sheet import refusal, sheet_from_saved_texts

    try:
        texts = texts_from_file(read_mail(file), file)
    except Unreadable as error:
        return refusal(str(error)), []
    if any(_SIGN.search(text.marked) for text in texts.all):
        from pbem.messages.commands import Command, take_commands
        from pbem.messages.game_commands import game_commands_among
        from pbem.messages.subjects import asks_for_check, bare_subject

        commands, rest = take_commands("", texts, ())
        if Command("hint") in commands:
            return refusal('This says "hint", so nothing in it is played. See `pbem hint`.'), []
        if game_commands := game_commands_among(commands):
            if Command("check") in commands or asks_for_check(bare_subject(texts.subject)):
                return refusal('This says "check", so nothing in it is played. See `pbem check`.'), []
            return sheet_from_saved_texts(rest), game_commands
    return sheet_from_saved_texts(texts), []


def submit_requests(
    ctx: click.Context,
    judge: Judge,
    game: Game,
    side: str,
    sheet: Sheet,
    game_commands: list["Command"],
    as_json: bool,
) -> None:
    """Play the sheet and carry out the requests, all or none, and print the result."""
    from pbem.cli.shared.catching_up import play_on
    from pbem.judge.play.acts import NotAllowed
    from pbem.messages.game_commands import contradiction_in, run_game_command
    from pbem.report.json_view import dice_facts, summary
    from pbem.report.render import render_check, render_report

    if game.is_peer_game:
        raise InputError(f"{game.name} has no draws, undos or vacations.")
    side, check = game.scenario.side(side.strip()).name, Check(())
    has_orders = bool(sheet.orders) or any(problem.line for problem in sheet.problems)
    view = game.view(side)
    try:
        with judge.home.transaction(write=True) as db:
            game.refresh(db)
            first = len(game.entries)
            if why := contradiction_in(game_commands, sheet, "post") or repeated_mail.objection(
                db, game, sheet.mail
            ):
                raise NotAllowed(why)
            if has_orders:
                check = play(db, game, side, sheet, time.time()).check
                game.refresh(db)
            for command in game_commands if check.accepted else ():
                run_game_command(db, game, side, command, time.time(), has_orders)
            if len(game.entries) > first:
                repeated_mail.note_played(db, game, sheet.mail, first)
    except NotAllowed as why:
        check = Check((Problem(None, str(why), "illegal"),))
    if not check.accepted:
        show_json(summary(view, check)) if as_json else show(render_check(view, side, sheet, check))
        ctx.exit(1)
    play_on(judge, game)
    briefing = briefings.brief(game, side, range(first, len(game.entries)))
    if as_json:
        show_json(
            summary(briefing.view, check, briefings.dice_in(game, range(first, first + 1)))
            | dice_facts(briefing)
            | {"head": game.head}
        )
    else:
        show(render_report(briefing))
