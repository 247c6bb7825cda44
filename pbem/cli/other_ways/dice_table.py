"""The `roll` command, and what `new` and `report` do for a dice table."""

import shlex
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from pbem.cli.shared.catching_up import command_prefix
from pbem.cli.shared.console import home_path, json_object_flag, show, show_json
from pbem.judge.dice_table import report, table
from pbem.judge.dice_table.rolls import read_request
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import Host
from pbem.judge.judge import Judge
from pbem.trust.keys import fingerprint

if TYPE_CHECKING:
    from pbem.report.render import Format


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("dice", nargs=-1, required=True)
@click.option("--side", required=True, metavar="SIDE", help="Who rolls.")
@click.option("--for", "purpose", required=True, metavar="TEXT", help="What the roll decides.")
@click.option("--salt", metavar="TEXT", help="Any words, mixed into the dice. Only with a side's first roll.")
@json_object_flag
@click.pass_context
def roll(
    ctx: click.Context,
    name: str,
    dice: tuple[str, ...],
    side: str,
    purpose: str,
    salt: str | None,
    as_json: bool,
) -> None:
    """Make a signed roll at a table from `pbem new dice`, and queue it for everyone.

    DICE is like 2d6+1, d%, d66, 4d6kh3 (keep the highest 3), 2d20kl1, 6x3d6 or "d20+5, 2d8".
    """
    request = read_request(" ".join(dice), purpose, salt)
    with Judge(home_path(ctx)) as judge, judge.home.transaction(write=True) as db:
        (made,) = table.roll(db, game := Game(db, name), side, [request])
    if as_json:
        show_json({"game": game.name, **made.as_json(), "head": game.head})
    else:
        show_table(game, None, made.number, "text")


def new_table(
    ctx: click.Context, name: str, players: Iterable[tuple[str, str]], observers: Iterable[str], host: Host
) -> None:
    """Start a dice table for `pbem new dice`, and print how to roll at it."""
    with Judge(home_path(ctx)) as judge:
        game = table.new_table(judge.home, name, players, observers, host)
    show(f"Started {game.name}: a dice table.")
    for side, player in game.players.items():
        show(f"  {side}: {player.address or player.name}")
    if any(player.address for player in game.players.values()):
        show("The first mails are queued, for `pbem serve` to send.")
    show(f"The referee's key fingerprint is {fingerprint(game.key)}.")
    stake = (
        "and every report will say that the host plays"
        if game.host_plays
        else "and so should not be a player"
    )
    show(f"The host can foresee these dice, {stake}.\n\nTo roll:")
    first = shlex.quote(next(iter(game.players)))
    show(f'  {command_prefix(ctx)} roll {game.name} 2d6+1 --side {first} --for "the first move"')


def show_table(game: Game, side: str | None, number: int | None, format: "Format") -> None:
    """Print a dice table's rolls: all of them, or the one with this `number`."""
    if side is not None:  # Everyone sees the same, but a mistyped name is still wrong.
        game.scenario.side(side.strip())
    rolls = report.chosen_rolls(game, number)
    if format == "json":
        show_json(report.table_json(game, rolls))
        return
    from pbem.report.render import lay_out

    document = lay_out(report.table_document(game, rolls), format)
    show(document.encode("ascii", "xmlcharrefreplace").decode() if format == "html" else document)
