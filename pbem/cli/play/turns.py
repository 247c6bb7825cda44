"""The `check` and `submit` commands, which play a game's turns."""

from pathlib import Path
from typing import NoReturn

import click

from pbem.cli.play.authors import note_author, show_taken, when_saved
from pbem.cli.shared.console import home_path, json_object_flag, read_orders, show, show_json
from pbem.judge.forums import authorship
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge, waiting_bot
from pbem.judge.play.acceptance import Verdict

_SIDE = click.option(
    "--side", metavar="SIDE", help="Whose orders these are. Otherwise the one awaited side's."
)


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("file")
@_SIDE
@click.option(
    "--map",
    "picture",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Draw the plan of a legal sheet in this .png, .svg or .txt file.",
)
@json_object_flag
@click.pass_context
def check(
    ctx: click.Context, name: str, file: str, side: str | None, picture: Path | None, as_json: bool
) -> None:
    """Show a sheet's problems, odds and dangers, and play nothing.

    FILE is a text file, an .eml, or - for standard input.
    """
    from pbem.cli.shared.catching_up import caught_up

    with Judge(home_path(ctx)) as judge:
        game = caught_up(judge, name, bots=False)
        if game.is_dice_table:
            _at_dice_table(ctx, judge, game, file, side, as_json, plays=False)
        sheet = read_orders(file)
        if side is None:
            with judge.home.transaction() as db:
                side = authorship.side_to_check(db, game, sheet)
            show_taken(game, side, as_json)
        verdict = judge.check(game, side, sheet)
    if picture and verdict.check.accepted:
        from pbem.cli.shared.map_files import write_map
        from pbem.report.checks.plan import plan_briefing

        write_map(picture, plan_briefing(game.name, verdict.view, verdict.side, verdict.check))
    elif picture:
        show("The sheet is refused, so no plan was drawn.", err=True)
    _show_verdict(verdict, as_json)
    ctx.exit(0 if verdict.check.accepted else 1)


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("file")
@_SIDE
@json_object_flag
@click.pass_context
def submit(ctx: click.Context, name: str, file: str, side: str | None, as_json: bool) -> None:
    """Play a sheet, and then any turns of the computer's; or a dice table's rolls and cards.

    FILE is a text file, an .eml, a forum post as it was written, or - for standard input.
    """
    from pbem.cli.play.game_commands import read_post, submit_requests

    with Judge(home_path(ctx)) as judge:
        game = judge.open(name)
        if game.is_dice_table:
            from pbem.cli.shared.catching_up import caught_up

            _at_dice_table(ctx, judge, caught_up(judge, name, bots=False), file, side, as_json, plays=True)
        sheet, game_commands = read_post(file)
        saved = when_saved(file)
        if side is None:
            with judge.home.transaction() as db:
                game.refresh(db)
                side = authorship.side_to_play(db, game, sheet, [one.word for one in game_commands], saved)
            show_taken(game, side, as_json)
        if game_commands:
            submit_requests(ctx, judge, game, side, sheet, game_commands, as_json)  # exits if it is refused
            note_author(judge, game, side, sheet, saved)
            return
        receipt = judge.submit(game, side, sheet)
        if receipt.accepted:
            note_author(judge, game, side, sheet, saved)
        if game.notice and not receipt.accepted and (trouble := judge.catch_up(game)):
            show(trouble, err=True)
    if not (briefing := receipt.briefing):
        _show_verdict(receipt.verdict, as_json)
    elif as_json:
        from pbem.judge.facts import receipt_facts

        show_json(receipt_facts(game, receipt))
    elif receipt.notice:
        show(f"{receipt.notice}\n\nAfter that time, `pbem serve` or `pbem report {game.name}` plays it.")
    else:
        from pbem.report.render import render_report

        show(render_report(briefing, "text"))
    if waiting_bot(game):
        from pbem.cli.play.next_steps import bot_stopped

        show(bot_stopped(game), err=True)
    ctx.exit(0 if receipt.accepted else 1)


def _at_dice_table(
    ctx: click.Context, judge: Judge, game: Game, file: str, side: str | None, as_json: bool, plays: bool
) -> NoReturn:
    from pbem.cli.other_ways.dice_table import submit_lines

    ctx.exit(0 if submit_lines(judge, game, file, side, as_json, plays) else 1)


def _show_verdict(verdict: Verdict, as_json: bool) -> None:
    if as_json:
        from pbem.judge.facts import verdict_facts

        show_json(verdict_facts(verdict))
    else:
        from pbem.report.render import render_check

        show(render_check(verdict.view, verdict.side, verdict.sheet, verdict.check))
