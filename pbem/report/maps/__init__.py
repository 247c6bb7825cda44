"""Drawing a briefing's map as SVG, PNG or plain text. Each format imports its libraries only when used."""

from pbem.report.briefing import Briefing

__all__ = ["png_map", "svg_map", "text_map"]


def svg_map(briefing: Briefing) -> str:
    """Return the map as a self-contained SVG document. The same briefing always gives the same text."""
    from pbem.report.maps.svg import Sketch

    return Sketch(briefing).page().svg


def png_map(briefing: Briefing) -> bytes:
    """Return the map as a PNG that is small enough to mail, and can be read at a phone's width."""
    from pbem.report.maps.png import rasterize

    return rasterize(briefing)


def text_map(briefing: Briefing) -> str:
    """Return the map and its key in ASCII, at most 78 columns wide."""
    from pbem.report.maps.text import write

    return write(briefing)
