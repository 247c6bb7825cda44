"""The `resume` command, which ends a pause or the hold on a restored game."""

import time
from functools import partial

import click

from pbem.cli.moderate.whole_series import change_series, require_game
from pbem.cli.shared.catching_up import command_prefix
from pbem.cli.shared.console import home_path, read_input, show
from pbem.judge.backups import confirmation
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge
from pbem.judge.organizer import whole_series
from pbem.judge.play.acts import NotAllowed
from pbem.text import listed


@click.command()
@click.argument("name", metavar="NAME")
@click.option("--head", metavar="HEX", help="From the newest report that a player has.")
@click.option("--side", metavar="SIDE", help="With --head: confirm for this side alone.")
@click.option("--transcript", metavar="FILE", help="One exported after the backup, whose turns are taken in.")
@click.option("--rewind", is_flag=True, help="Go on from the backup, giving up any later turns.")
@click.option("--reason", metavar="TEXT", help="After a pause: why it goes on. Everyone is told.")
@click.pass_context
def resume(
    ctx: click.Context,
    name: str,
    head: str | None,
    side: str | None,
    transcript: str | None,
    rewind: bool,
    reason: str | None,
) -> None:
    """Let a paused game, tournament or campaign go on; or a restored game, with fresh dice and codes."""
    if reason is not None and (head, side, transcript, rewind) == (None, None, None, False):
        from pbem.cli.moderate.acts import moderate

        whole = partial(whole_series.resume, reason=reason, now=time.time())
        if not change_series(ctx, name, whole, "goes on", "In play again"):
            moderate(ctx, name, reason, lambda moderator: moderator.resume())
        return
    if (head is not None) + (transcript is not None) + rewind != 1 or (side and head is None) or reason:
        ctx.fail(
            "To end a pause, give --reason TEXT.\n"
            "After a restore, give one of --head, --transcript and --rewind. --side goes only with --head."
        )
    require_game(ctx, name, "`resume` after a restore")
    newer = b""
    if transcript is not None:
        newer = read_input(transcript)
    with Judge(home_path(ctx)) as judge:
        try:
            with judge.home.transaction(write=True) as db:
                game, now = Game(db, name), time.time()
                if head is not None:
                    sides = [game.scenario.side(side.strip()).name] if side else game.unconfirmed
                    confirmation.confirm(db, game, sides, head, "host", now)
                elif rewind:
                    confirmation.rewind(db, game, now)
                else:
                    confirmation.adopt(db, game, newer, now)
        except NotAllowed as why:
            last_resort = " With no other way, --rewind goes on from the backup." * bool(game.unconfirmed)
            show(f"{why}{last_resort}")
            ctx.exit(1)
        trouble = judge.catch_up(game)
    if game.unconfirmed:
        show(f"Confirmed. {game.name} is still held for {listed(game.unconfirmed)}.")
    elif game.holds:
        show(f"Confirmed. {game.halt} {trouble or ''}")
    elif game.state.result:
        show(f"{game.name} is over: {game.state.result.level}.")
    elif game.is_peer_game:
        show(f"{game.name} goes on: {command_prefix(ctx)} peer turn {game.name}")
    else:
        show(f"{game.name} goes on with fresh dice and new reply codes. The head is {game.head}.")
