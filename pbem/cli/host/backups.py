"""The `key`, `backup` and `restore` commands, which look after a home's key and games."""

import time
from pathlib import Path

import click

from pbem.cli.shared.catching_up import command_prefix
from pbem.cli.shared.console import home_path, json_object_flag, show, show_json
from pbem.judge.judge import Judge
from pbem.text import counted, expanded
from pbem.trust.keys import fingerprint

_STATES = {
    "held": "held until its head is confirmed",
    "resumed": "goes on with fresh dice",
    "peers": "a peer game, held until you give `pbem resume --transcript` your opponent's newest export",
}


@click.command()
@json_object_flag
@click.pass_context
def key(ctx: click.Context, as_json: bool) -> None:
    """Show this home's public key, and the fingerprint that its reports print."""
    with Judge(home_path(ctx)) as judge:
        public = judge.key()
    if as_json:
        show_json({"key": public, "fingerprint": fingerprint(public)})
    else:
        show(f"Fingerprint: {fingerprint(public)}\nKey:         {public}")
        show("Players give either to `pbem verify --key`. `pbem backup` keeps the private key safe.")


@click.command()
@click.argument("file", type=Path)
@click.pass_context
def restore(ctx: click.Context, file: Path) -> None:
    """Bring a lost home back from a backup, reusing no dice.

    Each game in play is held until its sides confirm its head by mail, or you use `pbem resume`.
    """
    from pbem.judge.backups.restore import restore

    with Judge(home_path(ctx)) as judge:
        games = restore(expanded(file), judge.home)
        show(f"Restored {counted(len(games), 'game')}. The key's fingerprint is {fingerprint(judge.key())}.")
    for name, state in games:
        if state != "over":
            show(f"  {name}: {_STATES.get(state, state)}")
    if any(game.state == "held" for game in games):
        show(
            "\n`pbem serve` asks each side by mail for the head of its newest report. Or ask them yourself:\n"
            f"  {command_prefix(ctx)} resume GAME --head HEAD\n"
            f"  {command_prefix(ctx)} resume GAME --transcript NEWER.jsonl"
        )


@click.command()
@click.argument("file", type=Path, required=False)
@click.option("-o", "--output", type=Path, metavar="FILE", help="The same as FILE.")
@click.pass_context
def backup(ctx: click.Context, file: Path | None, output: Path | None) -> None:
    """Copy every game and the referee's key to a new file, even while the judge runs.

    FILE may be a folder, and by default is the current one. Keep the copy secret: it holds the dice to come.
    """
    from pbem.judge.backups.back_up import back_up

    if file and output:
        ctx.fail("Give FILE or --output, not both.")
    target = expanded(file or output or Path())
    if target.is_dir():
        target /= time.strftime("pbem-%Y%m%d-%H%M%S.sqlite", time.gmtime())
    with Judge(home_path(ctx)) as judge:
        back_up(judge.home, target)
    show(f"Wrote {target}. Keep it secret. Only `pbem restore` can open it.")
