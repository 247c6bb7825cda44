"""The SVG map as a PNG, because mail programs do not show SVG."""

import re
from collections.abc import Container
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from math import dist
from typing import Literal, TypeAlias, cast

import resvg_py
from PIL import Image, ImageColor

from pbem.report.briefing import Briefing
from pbem.report.maps.svg import Drawing, Sketch

MOST_BYTES = 70_000
# The widths in pixels at which hexes line up with the pixels, which makes a much smaller file. Each has the
# height of the tallest drawing that is likely to fit in MOST_BYTES.
_TALLEST = {876: 1000, 657: 1650, 511: 2050, 438: 2450}
_TALLEST_SET_UP = 3000  # with few counters and no moves
_ROOM = 600  # for close-ups, at the first try, however much else there is to draw
_HOPELESS = 1.3 * MOST_BYTES  # only a board larger than any that is shipped, which keeps its close-ups
_SPARE = 0.98  # of the height that would just fit, for a second try
# A colour joins the palette if it is _DISTINCT from all the others. For a flat colour, one that the drawing
# names or that covers more than the share _COMMON of the picture, _DISTINCT_IF_FLAT is enough.
_DISTINCT, _DISTINCT_IF_FLAT, _COMMON = 64, 20, 0.01

_Colour: TypeAlias = tuple[int, int, int]


def rasterize(briefing: Briefing) -> bytes:
    """Return the briefing's map as a PNG for a phone. A board with no game on it is drawn at full size.

    To fit in MOST_BYTES the picture gives up sharpness first, and then the least of its close-ups.
    """
    if not briefing.view.scenario.sides:
        page = Sketch(briefing).page()
        with Image.open(BytesIO(svg_to_png(page.svg, page.width))) as image:
            return _saved(image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE), level=6)
    sketch, narrowest = Sketch(briefing, plain=True), min(_TALLEST)
    height = _TALLEST_SET_UP if briefing.view.phase == "setup" else _TALLEST[narrowest]
    bands = sketch.for_phone(height, _ROOM)
    for width, tallest in _TALLEST.items():
        if (_height(bands) <= tallest or width == narrowest) and len(
            png := _joined(bands, width)
        ) <= MOST_BYTES:
            return png
    while MOST_BYTES < len(png) < _HOPELESS:
        shorter = sketch.for_phone(int(_height(bands) * _SPARE * MOST_BYTES / len(png)))
        if _height(shorter) >= _height(bands):
            break
        bands, png = shorter, _joined(shorter, narrowest)
    return png


def _height(bands: list[Drawing]) -> int:
    return sum(band.height for band in bands)


def _joined(bands: list[Drawing], width: int) -> bytes:
    """Return the bands as one PNG. Only lettering has smooth edges, which take many bytes."""
    parts = [Image.open(BytesIO(svg_to_png(band.svg, width, "crisp_edges"))) for band in bands]
    image, top = Image.new("RGB", (width, sum(part.height for part in parts))), 0
    for part in parts:
        image.paste(part, (0, top))
        top += part.height
    names = {name for band in bands for name in re.findall(r'"(#[0-9a-f]{3}|#[0-9a-f]{6})"', band.svg)}
    palette = _few_colours(image, set(map(ImageColor.getrgb, names)))
    return _saved(image.quantize(palette=palette, dither=Image.Dither.NONE), level=8)


@lru_cache(maxsize=16)
def svg_to_png(
    svg: str, width: int, edges: Literal["crisp_edges", "geometric_precision"] = "geometric_precision"
) -> bytes:
    """Return any SVG as a full-colour PNG, drawn with the bundled font."""
    fonts = files("font_roboto") / "files"
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        shape_rendering=edges,
        skip_system_fonts=True,
        font_files=[str(fonts / f"Roboto-{weight}.ttf") for weight in ("Regular", "Bold")],
    )


def _few_colours(image: Image.Image, named: Container[tuple[int, ...]]) -> Image.Image:
    """Return a palette that keeps flat colours, with few shades for the edges of letters."""
    sample = image.resize((image.width // 2, image.height // 2), Image.Resampling.NEAREST)
    area = sample.width * sample.height
    counts = sorted(cast(list[tuple[int, _Colour]], sample.getcolors(area)), reverse=True)
    flat = [colour for count, colour in counts if colour in named or count > area * _COMMON]
    chosen: list[_Colour] = []
    for colours, least in ((flat, _DISTINCT_IF_FLAT), ([colour for _, colour in counts[:500]], _DISTINCT)):
        for colour in colours:
            if len(chosen) < 256 and all(dist(colour, other) > least for other in chosen):
                chosen.append(colour)
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in chosen for part in colour])
    return palette


def _saved(image: Image.Image, level: int) -> bytes:
    out = BytesIO()
    image.save(out, "PNG", compress_level=level)
    return out.getvalue()
