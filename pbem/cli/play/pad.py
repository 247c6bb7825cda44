"""The `pad` command, which writes the web page on which a player taps out orders."""

from pathlib import Path

import click

from pbem.cli.shared.console import home_path
from pbem.cli.shared.output_files import page_output_flag, write_page
from pbem.errors import InputError


@click.command()
@click.argument("name", metavar="GAME")
@click.option("--side", required=True, metavar="SIDE", help="Whose orders to write.")
@page_output_flag
@click.pass_context
def pad(ctx: click.Context, name: str, side: str, output: Path) -> None:
    """Write a web page on which a side taps out its next orders."""
    from pbem.judge.judge import Judge
    from pbem.report.pad.page import render_pad

    with Judge(home_path(ctx)) as judge:
        if (game := judge.open(name)).is_dice_table:
            raise InputError(f"{game.name} is a dice table, and takes no orders. Use `pbem roll`.")
        judge.play_bots(game)  # in case an earlier command stopped before the computer had played
        briefing = judge.briefing(game, side)
    write_page(
        output,
        render_pad(briefing),
        f"It shows what {briefing.side} knows: keep it from the enemy.",
        private=True,
    )
