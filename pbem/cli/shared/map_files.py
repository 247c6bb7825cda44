"""Writes a picture of the map to a file."""

from pathlib import Path

from pbem.cli.shared.output_files import write_output
from pbem.errors import InputError
from pbem.report import maps
from pbem.report.briefing import Briefing
from pbem.report.maps.sight import watched_by


def write_map(output: Path, briefing: Briefing, sight: str | None = None) -> None:
    """Write the map as PNG, SVG or text, by the file's ending. The name `-` prints the text map.

    If `sight` names a unit, the map shows what that unit can see.
    """
    briefing = watched_by(briefing, sight)
    kind = ".txt" if str(output) == "-" else output.suffix.lower()
    private = briefing.side is not None
    if kind == ".png":
        write_output(output, maps.png_map(briefing), private)
    elif kind in (".svg", ".txt"):
        write_output(output, (maps.svg_map if kind == ".svg" else maps.text_map)(briefing).encode(), private)
    else:
        raise InputError(f"The map's file must end in .png, .svg or .txt, and {output} does not.")
