"""Drawing an SVG in pixels, and reducing them to a few colours."""

import re
from functools import lru_cache
from math import dist
from pathlib import Path
from typing import Literal, TypeAlias, cast

import font_roboto
import resvg_py
from PIL import Image

from pbem.report.maps.raster.png_file import pixels_of

Colour: TypeAlias = tuple[int, ...]
Palette: TypeAlias = tuple[Colour, ...]

# A colour joins the palette if it is _DISTINCT from all the others. For a flat colour, one that the drawing
# names or that covers more than the share _COMMON of the picture, _DISTINCT_IF_FLAT is enough.
_DISTINCT, _DISTINCT_IF_FLAT, _COMMON = 64, 20, 0.01
_RARE = 0.0005  # a shade that covers less than this share of the picture is not worth its bytes
_NAMED = re.compile(r'"(#[0-9a-f]{3}|#[0-9a-f]{6})"')
FONTS = [Path(*font_roboto.__path__, "files", f"Roboto-{weight}.ttf") for weight in ("Regular", "Bold")]


@lru_cache(maxsize=16)
def svg_to_png(
    svg: str, width: int, edges: Literal["crisp_edges", "geometric_precision"] = "geometric_precision"
) -> bytes:
    """Return any SVG as a full-colour PNG, drawn with the bundled font."""
    fonts = list(map(str, FONTS))
    return resvg_py.svg_to_bytes(
        svg_string=svg, width=width, shape_rendering=edges, skip_system_fonts=True, font_files=fonts
    )


def crisp(svg: str, width: int) -> Image.Image:
    """Return an SVG's pixels, with their opacity. Only lettering has smooth edges, which take many bytes."""
    return pixels_of(svg_to_png(svg, width, "crisp_edges"))


def rgb(colour: str) -> Colour:
    """Return the colour that is written as "#fff" or "#ffffff"."""
    return tuple(bytes.fromhex(colour[1:] if colour[4:] else "".join(digit * 2 for digit in colour[1:])))


def named_in(svg: str) -> set[Colour]:
    return set(map(rgb, set(_NAMED.findall(svg))))


def extended(palette: Palette, image: Image.Image, named: set[Colour]) -> Palette:
    """Return the palette with an RGB image's flat colours added, and a few shades for letters' edges."""
    sample = image.resize((image.width // 2, image.height // 2), Image.Resampling.NEAREST)
    area = sample.width * sample.height
    counts = sorted(cast(list[tuple[int, Colour]], sample.getcolors(area)), reverse=True)
    flat = [colour for count, colour in counts if colour in named or count > area * _COMMON]
    shades = [colour for count, colour in counts if count > area * _RARE]
    for colours, least in ((flat, _DISTINCT_IF_FLAT), (shades, _DISTINCT)):
        for colour in colours:
            if len(palette) < 256 and all(dist(colour, other) > least for other in palette):
                palette += (colour,)
    return palette


def in_colours(image: Image.Image, palette: Palette) -> Image.Image:
    """Return an RGB image with each pixel as the number of its nearest colour in the palette."""
    holder = Image.new("P", (1, 1))
    holder.putpalette(packed(palette))
    return image.quantize(palette=holder, dither=Image.Dither.NONE)


def packed(palette: Palette) -> bytes:
    return b"".join(map(bytes, palette))
