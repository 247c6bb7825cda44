"""`pad` and `replay`."""

from pathlib import Path

import click

from pbem.cli.shared.console import home_path, read_transcript_file, show
from pbem.cli.shared.output_files import write_output
from pbem.errors import InputError

_OUTPUT = click.option(
    "-o", "--output", required=True, type=Path, metavar="FILE", help="An .html file; - prints it."
)


@click.command()
@click.argument("name", metavar="GAME")
@click.option("--side", required=True, metavar="SIDE", help="Whose orders to write.")
@_OUTPUT
@click.pass_context
def pad(ctx: click.Context, name: str, side: str, output: Path) -> None:
    """Write a web page on which a side taps out its next orders."""
    from pbem.judge.judge import Judge
    from pbem.report.pages.pad import render_pad

    with Judge(home_path(ctx)) as judge:
        if (game := judge.open(name)).is_dice_table:
            raise InputError(f"{game.name} is a dice table, and takes no orders. Use `pbem roll`.")
        judge.play_bots(game)  # in case the run that owed their turns was cut short
        briefing = judge.briefing(game, side)
    _write(
        output,
        render_pad(briefing),
        f"It shows what {briefing.side} knows: keep it from the enemy.",
        private=True,
    )


@click.command()
@click.argument("source", metavar="GAME|TRANSCRIPT")
@_OUTPUT
@click.pass_context
def replay(ctx: click.Context, source: str, output: Path) -> None:
    """Write a web page that steps through a game and checks its signatures and dice.

    A transcript is a file from `pbem export`, or - for standard input. It needs no home.
    """
    from pbem.judge.judge import Judge
    from pbem.judge.replay_page import replay_page

    if source == "-":
        transcript = read_transcript_file(source)
    elif Path(source).is_file() or Path(source).suffix or Path(source).name != source:
        if output.resolve() == Path(source).resolve():
            raise InputError(f"The page would replace the transcript {source}. Choose another name.")
        transcript = read_transcript_file(source)
    else:
        with Judge(home_path(ctx)) as judge:
            transcript = judge.export(judge.open(source))
    _write(output, replay_page(transcript), "It checks signatures and dice; `pbem verify` checks rulings.")


def _write(output: Path, page: str, remark: str, private: bool = False) -> None:
    if output.suffix.lower() not in ("", ".html", ".htm"):
        raise InputError(f"The page's file must end in .html, and {output} does not.")
    write_output(output, page.encode("ascii"), private)
    if str(output) != "-":
        show(f"Wrote {output}. Open it in a browser. {remark}")
