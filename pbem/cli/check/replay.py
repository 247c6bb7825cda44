"""The `replay` command, which writes a web page that steps through a game."""

from pathlib import Path

import click

from pbem.cli.shared.console import home_path, read_transcript_file
from pbem.cli.shared.output_files import page_output_flag, write_page
from pbem.errors import InputError


@click.command()
@click.argument("source", metavar="GAME|TRANSCRIPT")
@page_output_flag
@click.pass_context
def replay(ctx: click.Context, source: str, output: Path) -> None:
    """Write a web page that steps through a game and checks its signatures and dice.

    A dice table's page is its log, which can be searched.

    A transcript is a file from `pbem export`, or - for standard input. It needs no home.
    """
    from pbem.judge.judge import Judge
    from pbem.judge.replay_page import replay_page

    names = None
    if source == "-":
        transcript = read_transcript_file(source)
    elif Path(source).is_file() or Path(source).suffix or Path(source).name != source:
        if output.resolve() == Path(source).resolve():
            raise InputError(f"The page would replace the transcript {source}. Choose another name.")
        transcript = read_transcript_file(source)
    else:
        with Judge(home_path(ctx)) as judge:
            game = judge.open(source)
            transcript, names = judge.export(game), {side: one.name for side, one in game.players.items()}
    write_page(
        output,
        replay_page(transcript, names),
        "It checks signatures and dice; `pbem verify` checks rulings.",
    )
