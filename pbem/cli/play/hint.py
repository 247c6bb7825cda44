"""The `hint` command, which prints the sheet that the strong player would write in a person's place."""

import sys

import click

from pbem.cli.shared.catching_up import caught_up, command_prefix
from pbem.cli.shared.console import home_path, json_object_flag, show, show_json
from pbem.judge.drafts.hints import NONE_FOUND, hint_for, why_no_hint
from pbem.judge.facts import verdict_facts
from pbem.judge.judge import Judge
from pbem.orders.model import Problem
from pbem.orders.sheet import read_sheet
from pbem.report.json_view import summary
from pbem.rules.engine.ruling import Check
from pbem.store.club import note_hinted


@click.command()
@click.argument("name", metavar="GAME")
@click.option("--side", metavar="SIDE", help="Whose orders to suggest. Otherwise the one person's.")
@json_object_flag
@click.pass_context
def hint(ctx: click.Context, name: str, side: str | None, as_json: bool) -> None:
    """Print the orders that the computer would give in your place, and play nothing.

    It is only for a game against the computer. The sheet goes to standard output, for `check` or `submit`.
    """
    with Judge(home_path(ctx)) as judge:
        game = caught_up(judge, name, bots=False)
        asker = side or game.lone_person or game.state.to_move or game.scenario.side_names[0]
        side = game.side_named(asker)
        with judge.home.transaction() as db:
            why = why_no_hint(db, game, side)
        if why or not (lines := hint_for(game, side)):
            why = why or NONE_FOUND
            refusal = Check((Problem(None, why, "illegal"),))
            show_json(summary(game.view(side), refusal)) if as_json else show(why, err=True)
            ctx.exit(1)
        with judge.home.transaction(write=True) as db:
            note_hinted(db, game.name)
        # With this first line, a saved hint cannot be played in a later turn.
        text = "\n".join([f"orders {game.name} turn {game.state.turn}", *lines])
        if as_json:
            show_json(verdict_facts(judge.check(game, side, read_sheet(text))) | {"orders": text})
            return
    show(text)
    pbem, name = command_prefix(ctx), game.name
    if sys.stdout.isatty():
        show(f"\nNothing was played. To play it: {pbem} hint {name} | {pbem} submit {name} -", err=True)
        show(f"To change it first: {pbem} hint {name} > orders.txt", err=True)
