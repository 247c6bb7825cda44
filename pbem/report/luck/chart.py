"""The luck report as a chart, with a panel for each side, sized for a phone."""

import textwrap

from pbem.report.document.blocks import sanitized
from pbem.report.document.templating import template
from pbem.report.luck.tally import Luck
from pbem.report.luck.words import comparison, nouns, verdict

_WIDTH, _TOP, _PANEL = 420, 44, 196


def svg_chart(luck: Luck) -> str:
    """Return an SVG chart of each side's actual and expected hits, and of the faces that it rolled."""
    tallies = luck.tallies.values()
    panels = [
        {
            "title": textwrap.shorten(f"{sanitized(side)}: {verdict(luck, tally)}", 46, placeholder="..."),
            "lines": textwrap.wrap(comparison(luck, tally), 62),
            "hits": tally.hits,
            "expected": float(tally.expected),
            "faces": tally.faces,
        }
        for side, tally in luck.tallies.items()
    ]
    return template("luck.svg.j2").render(
        game=sanitized(luck.game),
        noun=nouns(luck)[1],
        panels=panels,
        # One scale for all sides, so that they can be compared.
        most_hits=max(1, *(max(tally.hits, float(tally.expected)) for tally in tallies)),
        most_faces=max(1, *(max(tally.faces) for tally in tallies)),
        width=_WIDTH,
        top=_TOP,
        step=_PANEL,
    )


def png_chart(luck: Luck) -> bytes:
    from pbem.report.maps.raster.pixels import svg_to_png

    return svg_to_png(svg_chart(luck), 2 * _WIDTH)
