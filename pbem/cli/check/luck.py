"""The `luck` command, which shows how the dice have treated each side."""

from pathlib import Path

import click

from pbem.cli.shared.console import (
    home_path,
    json_object_flag,
    read_transcript_file,
    show,
    show_json,
)
from pbem.cli.shared.output_files import write_output
from pbem.errors import InputError
from pbem.judge.judge import Judge
from pbem.judge.luck import luck_in_game, luck_in_transcript
from pbem.report.luck.words import luck_json, luck_text


@click.command()
@click.argument("name", metavar="GAME|FILE")
@click.option("--side", metavar="SIDE", help="Only this side's luck.")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Also draw it, as a .png or an .svg.")
@json_object_flag
@click.pass_context
def luck(ctx: click.Context, name: str, side: str | None, output: Path | None, as_json: bool) -> None:
    """Show how the dice have treated each side, in a game or a transcript. It counts only public dice."""
    if output and output.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"The picture's file must end in .png or .svg, and {output} does not.")
    if name == "-" or Path(name).suffix or Path(name).is_file():
        found = luck_in_transcript(read_transcript_file(name), side)
    else:
        with Judge(home_path(ctx)) as judge:
            found = luck_in_game(judge.open(name), side)
    if output:
        from pbem.report.luck.chart import png_chart, svg_chart

        write_output(
            output, png_chart(found) if output.suffix.lower() == ".png" else svg_chart(found).encode()
        )
    if as_json:
        show_json(luck_json(found))
    else:
        show(luck_text(found))
