"""A public game's maps, and the pictures that a forum shows beside a link."""

from io import BytesIO

from PIL import Image

from pbem.club.summaries import spectators_briefing
from pbem.judge.games.game import Game
from pbem.judge.games.masking import masked
from pbem.report.document.templating import template
from pbem.report.maps import png_map, svg_map
from pbem.report.maps.raster.pixels import svg_to_png
from pbem.report.maps.svg import Sketch

WIDTH, HEIGHT = 960, 504  # the shape of a link's preview
_GLIMPSE = 840, 441  # the same shape, on the board: thirteen columns
EMBLEM = {"size": 7, "weapons": {"main": 1, "secondary": 4, "missile": 2}}  # a Mark III, for its silhouette


def whole_map(game: Game) -> bytes:
    return masked(svg_map(spectators_briefing(game))).encode()


def phone_map(game: Game) -> bytes:
    return png_map(spectators_briefing(game))


def glimpse(game: Game) -> bytes:
    """Return a PNG of the part of the board where the most is happening."""
    return _png(masked(Sketch(spectators_briefing(game), plain=True).glimpse(*_GLIMPSE).svg))


def banner() -> bytes:
    return _png(template("club/banner.svg.j2").render(width=WIDTH, height=HEIGHT, mark=EMBLEM))


def _png(svg: str) -> bytes:
    out = BytesIO()
    with Image.open(BytesIO(svg_to_png(svg, WIDTH))) as image:
        image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(out, "PNG")
    return out.getvalue()
