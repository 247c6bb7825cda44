"""Painting a band's pieces. Those that recur, such as counters and figures, are kept in the cache folder."""

import marshal
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from hashlib import sha256
from math import ceil, floor
from typing import Any

import resvg_py
from PIL import Image

from pbem.cache_folder import cache_folder, read_cached, source_version, write_cached
from pbem.report.document.templating import template, templates_folder
from pbem.report.maps.geometry import Point
from pbem.report.maps.lettering import fit_for_xml
from pbem.report.maps.pens import Box, SvgPiece
from pbem.report.maps.raster.pixels import FONTS, crisp

_FOUR_SHADES = [round(opacity / 85) * 85 for opacity in range(256)]  # more would only add bytes
_HALF = 0.501  # so that no error of floating point decides which pixel is the nearest

_Patch = tuple[Image.Image, int, int]  # with its left and top, from the piece's origin


def paste(pieces: Iterable[SvgPiece], image: Image.Image, scale: float) -> None:
    """Paint the pieces in order, at `scale` pixels to each unit. A sprite goes to the nearest pixel."""
    for markup, box, at, zoom, is_sprite, holes in pieces:
        x, y = floor(at.x * scale + _HALF), floor(at.y * scale + _HALF)
        size = Point(zoom.x * scale, zoom.y * scale)
        if is_sprite:
            patch, left, top = _sprite(markup, box, size)
        else:
            patch, left, top = _drawn(markup, box, size, Point(at.x * scale - x, at.y * scale - y))
        for hole in holes:
            xs = (
                round((at.x * scale + one * size.x) - x - left) for one in (hole.left, hole.left + hole.width)
            )
            ys = (round((at.y * scale + one * size.y) - y - top) for one in (hole.top, hole.bottom))
            (west, east), (north, south) = xs, ys
            patch.paste(0, (west, north, east, south))
        image.paste(patch, (x + left, y + top), patch)


def kept(kind: str, key: object, make: Callable[[], Any]) -> Any:
    """Return what `make` does, from the cache folder if this drawing code has made it for this key before."""
    whole, folder = f"{_version()} {key!r}", cache_folder()
    name = f"{sha256(whole.encode()).hexdigest()[:32]}.{kind}"
    if not (data := read_cached(folder, name, whole)):
        write_cached(folder, name, whole, data := marshal.dumps(make()))
    return marshal.loads(data)


@cache
def _version() -> str:
    code = source_version("report/maps/*.py", "report/maps/raster/*.py", "board/*.py")
    templates = source_version("*", in_=templates_folder("map"))
    fonts = [font.stat().st_size for font in FONTS]
    return f"{code} {templates} {resvg_py.__resvg_version__} {fonts}"


@lru_cache(maxsize=300)
def _sprite(markup: str, box: Box, size: Point) -> _Patch:
    extent, pixels, left, top = kept("sprite", (markup, box, size), partial(_trimmed, markup, box, size))
    return Image.frombuffer("RGBA", extent, pixels, "raw", "RGBA", 0, 1), left, top


def _trimmed(markup: str, box: Box, size: Point) -> tuple[tuple[int, int], bytes, int, int]:
    patch, left, top = _drawn(markup, box, size, Point(0, 0))
    patch.putalpha(patch.getchannel("A").point(_FOUR_SHADES))
    patch = patch.crop(inked := patch.getbbox() or (0, 0, 1, 1))
    return patch.size, patch.tobytes(), left + inked[0], top + inked[1]


def _drawn(markup: str, box: Box, size: Point, shift: Point) -> _Patch:
    left, top = floor(box[0] * size.x + shift.x), floor(box[1] * size.y + shift.y)
    width, height = ceil(box[2] * size.x + shift.x) - left, ceil(box[3] * size.y + shift.y) - top
    svg = template("map/piece.svg.j2").render(
        markup=markup, width=width, height=height, size=size, origin=shift.plus(-left, -top)
    )
    return crisp(fit_for_xml(svg), width), left, top
