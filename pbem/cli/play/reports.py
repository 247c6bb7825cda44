"""The `report` and `map` commands, which show a game to a side or a spectator."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.shared.catching_up import caught_up
from pbem.cli.shared.console import home_path, show
from pbem.errors import InputError
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge
from pbem.judge.play import forum_players
from pbem.report.briefing import Briefing

if TYPE_CHECKING:
    from pbem.report.render import Format

_SIDE = click.option("--side", metavar="SIDE", help="Whose view to show. Otherwise a spectator's.")
_TURN = click.option("--turn", type=int, metavar="N", help="Every side's turn N; 0 is the set-up.")


@click.command()
@click.argument("name", metavar="GAME")
@_SIDE
@_TURN
@click.option(
    "--format",
    type=click.Choice(["text", "html", "markdown", "bbcode", "bgg", "json"], case_sensitive=False),
    default="text",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.pass_context
def report(
    ctx: click.Context, name: str, side: str | None, turn: int | None, format: "Format", as_json: bool
) -> None:
    """Print what has happened since a side's last turn began, and what comes next."""
    from pbem.report.document.posts import is_markup
    from pbem.report.render import render_report

    format = "json" if as_json else format
    with Judge(home_path(ctx)) as judge:
        game = caught_up(judge, name)
        if game.is_dice_table:
            from pbem.cli.other_ways.dice_table import show_table

            show_table(judge, game, side, turn, format)
            return
        waits = any(clock.stage == "unsent" for clock in game.clocks.values())
        if waits and turn is None and is_markup(format):
            with judge.home.transaction(write=True) as db:
                game.refresh(db)
                if side is None or game.scenario.side(side.strip()).name in game.clocks:
                    forum_players.start_clocks(db, game, time.time())
        briefing = _briefing(judge, game, side, turn)
    if format == "html":
        import base64

        from pbem.report import maps

        picture = "data:image/png;base64," + base64.b64encode(maps.png_map(briefing)).decode()
        # Character references, so that the page is right whatever encoding the terminal saves it in.
        show(render_report(briefing, format, picture).encode("ascii", "xmlcharrefreplace").decode())
    else:
        show(render_report(briefing, format))


@click.command("map")
@click.argument("name", metavar="GAME")
@_SIDE
@_TURN
@click.option(
    "-o", "--output", required=True, type=Path, metavar="FILE", help="A .png, .svg or .txt; - prints text."
)
@click.option("--sight", metavar="UNIT", help="Shade what this unit cannot see, and show its range.")
@click.pass_context
def draw_map(
    ctx: click.Context, name: str, side: str | None, turn: int | None, output: Path, sight: str | None
) -> None:
    """Draw the map, with the moves and shots that the report tells of."""
    from pbem.cli.shared.map_files import write_map

    with Judge(home_path(ctx)) as judge:
        if (game := caught_up(judge, name)).is_dice_table:
            raise InputError(f"{game.name} is a dice table, and has no map.")
        write_map(output, _briefing(judge, game, side, turn), sight)
    if output.is_file():  # say nothing if the map went to standard output
        show(f"Wrote {output}.")


def _briefing(judge: Judge, game: Game, side: str | None, turn: int | None) -> Briefing:
    if game.halt:
        show(game.halt, err=True)
    return judge.briefing(game, side, turn)
