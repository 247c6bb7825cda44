"""The SVG map as a PNG, because mail programs do not show SVG. A large board gets close-ups."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from math import ceil, dist, sqrt
from typing import cast

import resvg_py
from PIL import Image

from pbem.report.briefing import Briefing
from pbem.report.maps.close_ups import Window
from pbem.report.maps.geometry import GRAIN, PITCH
from pbem.report.maps.svg import Drawing, Sketch

# The scale is `steps / GRAIN`, so that every hex lines up alike with the pixels and the file is much smaller.
_MOST_STEPS = 10  # the classic map comes out about as wide as a phone's screen
_FEWEST_STEPS = 5  # hex numbers can still be read
_PIXELS = 3_600_000
_OVERVIEW_PIXELS = 1_500_000
_WIDEST_WHOLE = 18 * PITCH  # a wider page cannot be read when it is fitted to a phone
_CLOSE_UP = 14 * PITCH
_WIDEST_PIXELS = 1400
# A colour joins the palette if it is _DISTINCT from all the others. If it covers more than the share _COMMON
# of the picture, _DISTINCT_IF_COMMON is enough.
_DISTINCT, _DISTINCT_IF_COMMON, _COMMON = 42, 9, 0.0012


def rasterize(briefing: Briefing) -> bytes:
    """Return the briefing's map as a PNG. A wide board is drawn as close-ups above an overview."""
    sketch = Sketch(briefing)
    if sketch.width <= _WIDEST_WHOLE:
        image = _page(sketch)
        return _saved(image.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))
    steps = _steps(_OVERVIEW_PIXELS, sketch.width * sketch.layout.height)
    if sketch.width * steps > _WIDEST_PIXELS * GRAIN:
        steps = _FEWEST_STEPS - 1  # still readable, as the overview has larger hex numbers
    close_steps = ceil(sketch.width * steps / _CLOSE_UP)
    windows = sketch.windows(sketch.width * steps / close_steps)
    whole = _page(sketch, windows, steps)
    title = ceil(sketch.title_height * steps / GRAIN)
    parts = [
        whole.crop((0, 0, whole.width, title)),
        *(_drawn(sketch.close_up(window, whole.width, close_steps / GRAIN), GRAIN) for window in windows),
        whole.crop((0, title, whole.width, whole.height)),
    ]
    image, top = Image.new("RGB", (whole.width, sum(part.height for part in parts))), 0
    for part in parts:
        image.paste(part, (0, top))
        top += part.height
    return _saved(image.quantize(palette=_few_colours(image), dither=Image.Dither.NONE))


def _page(sketch: Sketch, frames: Sequence[Window] = (), overview_steps: int = 0) -> Image.Image:
    """Return the whole map as an image.

    Only the legend says who the reader is, so the board is drawn apart and cached for readers who see the
    same.
    """
    board, legend = (sketch.page(frames, bool(overview_steps), part) for part in ("board", "legend"))
    steps = overview_steps or _steps(_PIXELS, board.width * board.height)
    image, strip = _board(board, steps).copy(), _drawn(legend, steps, "RGBA")
    image.paste(strip, (0, image.height - strip.height), strip)
    return image


@lru_cache(maxsize=1)
def _board(drawing: Drawing, steps: int) -> Image.Image:
    return _drawn(drawing, steps)


def _steps(pixels: int, area: float) -> int:
    """Return the scale, in steps of 1/GRAIN, at which `area` takes about this many pixels."""
    return max(_FEWEST_STEPS, min(_MOST_STEPS, int(GRAIN * sqrt(pixels / area))))


@lru_cache(maxsize=8)
def svg_to_png(svg: str, width: int) -> bytes:
    """Return any SVG as a full-colour PNG, drawn with the bundled font."""
    fonts = files("font_roboto") / "files"
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        skip_system_fonts=True,
        font_files=[str(fonts / f"Roboto-{weight}.ttf") for weight in ("Regular", "Bold")],
    )


def _drawn(drawing: Drawing, steps: int, mode: str = "RGB") -> Image.Image:
    with Image.open(BytesIO(svg_to_png(drawing.svg, drawing.width * steps // GRAIN))) as image:
        return image.convert(mode)


def _few_colours(image: Image.Image) -> Image.Image:
    """Return a palette that keeps flat colours exact, with few shades for edges, which take most bytes."""
    sample = image.resize((image.width // 4, image.height // 4), Image.Resampling.NEAREST)
    area = sample.width * sample.height
    counts = cast(list[tuple[int, tuple[int, int, int]]], sample.getcolors(area))
    chosen: list[tuple[int, int, int]] = []
    for count, colour in sorted(counts, reverse=True)[:2000]:
        least = _DISTINCT_IF_COMMON if count > area * _COMMON else _DISTINCT
        if len(chosen) < 256 and all(dist(colour, other) > least for other in chosen):
            chosen.append(colour)
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in chosen for part in colour])
    return palette


def _saved(image: Image.Image) -> bytes:
    out = BytesIO()
    image.save(out, "PNG")
    return out.getvalue()
