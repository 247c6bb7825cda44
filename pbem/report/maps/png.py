"""The SVG map as a PNG, because mail programs do not show SVG."""

from functools import lru_cache, partial
from io import BytesIO

from PIL import Image

from pbem.report.briefing import Briefing
from pbem.report.maps.geometry import CAPTION_HEIGHT, WIDTH
from pbem.report.maps.raster import sprites, tiles
from pbem.report.maps.raster.pixels import Palette, crisp, extended, in_colours, named_in, packed, svg_to_png
from pbem.report.maps.raster.png_file import png_file, rows_of
from pbem.report.maps.svg import Drawing, Layers, Sketch

MOST_BYTES = 70_000
# The widths in pixels at which hexes line up with the pixels, which makes a much smaller file. Each has the
# height of the tallest drawing that is likely to fit in MOST_BYTES.
_TALLEST = {876: 1000, 657: 1650, 511: 2050, 438: 2450}
_TALLEST_SET_UP = 3000  # with few counters and no moves
_ROOM = 600  # for close-ups, at the first try, however much else there is to draw
_HOPELESS = 1.3 * MOST_BYTES  # only a board larger than any that is shipped, which keeps its close-ups
_SPARE = 0.98  # of the height that would just fit, for a second try
# zlib's levels, each far slower than the last, with the largest file so far that it may bring to MOST_BYTES
_QUICK, _SLOWER = 5, {6: 1.3 * MOST_BYTES, 8: 1.12 * MOST_BYTES}


def rasterize(briefing: Briefing) -> bytes:
    """Return the briefing's map as a PNG for a phone. A board with no game on it is drawn at full size.

    To fit in MOST_BYTES the picture gives up sharpness first, and then the least of its close-ups.
    """
    if not briefing.view.scenario.sides:
        page = Sketch(briefing).page()
        with Image.open(BytesIO(svg_to_png(page.svg, page.width))) as image:
            image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(out := BytesIO(), "PNG")
        return out.getvalue()
    sketch, narrowest = Sketch(briefing, plain=True, layered=True), min(_TALLEST)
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


def _height(bands: list[Drawing | Layers]) -> int:
    return sum(band.height for band in bands)


def _joined(bands: list[Drawing | Layers], width: int) -> bytes:
    """Return the bands as one PNG. The tallest has the first choice of colours."""
    palette: Palette = (tiles.paper(),)
    rows = {}
    for band in sorted(bands, key=lambda band: -band.height):
        rows[band], palette = _painted(band, width, palette)
    write = partial(png_file, [rows[band] for band in bands], width, packed(palette))
    png = write(_QUICK)
    for level, largest in _SLOWER.items():
        if len(png) > MOST_BYTES and (len(png) <= largest or width == min(_TALLEST)):
            png = write(level)
    return png


@lru_cache(maxsize=16)
def _painted(band: Drawing | Layers, width: int, palette: Palette) -> tuple[bytes, Palette]:
    """Return a band's rows, and the palette with any colours that they add to it."""
    if isinstance(band, Drawing):
        image, named = crisp(band.svg, width).convert("RGB"), named_in(band.svg)
    else:
        image = Image.new("RGB", (width, band.height * width // WIDTH), palette[0])
        named = named_in("".join(piece.markup for piece in band.pieces))
        if band.backdrop:
            named |= tiles.paint(band.backdrop, image, CAPTION_HEIGHT * width // WIDTH)
        sprites.paste(band.pieces, image, width / WIDTH)
    palette = extended(palette, image, named)
    return rows_of(in_colours(image, palette)), palette
