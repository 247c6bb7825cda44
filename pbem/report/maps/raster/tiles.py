"""The ground and its hex numbers in pixels. They take most of a picture's time, and seldom change.

So they are drawn in tiles, which are kept in the user's cache folder. A tile shows no side's secret.
"""

import marshal
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from math import ceil

import resvg_py
from PIL import Image

from pbem.cache_folder import cache_folder, read_cached, source_version, write_cached
from pbem.report.document.templating import template, templates_folder
from pbem.report.maps.geometry import ANY_PART, GRAIN, HALF_HEIGHT, PITCH, WIDTH, Point, Window
from pbem.report.maps.raster.pixels import Colour, crisp, extended, in_colours, named_in, packed
from pbem.report.maps.terrain import Backdrop, ground_on

_TILE_WIDTH, _TILE_HEIGHT = 11 * PITCH, 12 * HALF_HEIGHT
_FOUR_SHADES = [round(opacity / 85) * 85 for opacity in range(256)]  # more would only add bytes


def paint(backdrop: Backdrop, image: Image.Image, top: int) -> set[Colour]:
    """Paint the backdrop across an image, from the row `top` down. Return the colours that it has."""
    scale, window, colours = image.width / WIDTH, backdrop.window, set[Colour]()
    for place in [window] if backdrop.overview else _tiles_under(window):
        tile = _tile(backdrop._replace(window=place), image.width)
        left, down = round((place.left - window.left) * scale), round((place.top - window.top) * scale)
        shown = tile.crop((max(0, -left), max(0, -down), *_within(tile, image, left, top + down)))
        image.paste(shown, (max(0, left), top + max(0, down)))
        palette = iter(tile.getpalette() or ())
        colours.update(zip(palette, palette, palette, strict=True))
    return colours


def _within(tile: Image.Image, image: Image.Image, left: int, top: int) -> tuple[int, int]:
    return min(tile.width, image.width - left), min(tile.height, image.height - top)


def _tiles_under(window: Window) -> Iterator[Window]:
    first = window.left % GRAIN - GRAIN  # the tiles' pixels line up with the window's
    first += (window.left - first) // _TILE_WIDTH * _TILE_WIDTH
    for top in range(window.top // _TILE_HEIGHT * _TILE_HEIGHT, window.bottom, _TILE_HEIGHT):
        for left in range(first, window.left + window.width, _TILE_WIDTH):
            yield Window("", left, top, _TILE_WIDTH, _TILE_HEIGHT)


def _tile(backdrop: Backdrop, width: int) -> Image.Image:
    """Return one tile, as an indexed image, for a picture of this width."""
    code = (
        source_version("report/maps/**/*.py", "board/*.py"),
        source_version("*", in_=templates_folder("map")),
    )
    key = repr((backdrop.board.spec, backdrop[1:], width, code, resvg_py.__resvg_version__))
    folder, name = cache_folder(), f"{sha256(key.encode()).hexdigest()[:32]}.tile"
    if not (data := read_cached(folder, name, key)):
        write_cached(folder, name, key, data := _drawn(backdrop, width))
    size, palette, pixels = marshal.loads(data)
    tile = Image.frombuffer("P", size, pixels, "raw", "P", 0, 1)
    tile.putpalette(palette)
    return tile


def _drawn(backdrop: Backdrop, width: int) -> bytes:
    window, overview = backdrop.window, backdrop.overview
    ground = ground_on(backdrop.board, backdrop.damage)._replace(look=backdrop.look, plain=True)
    zoom = overview.zoom if overview else Point(1, 1)
    across = WIDTH if overview else window.width
    render = partial(
        template("map/tile.svg.j2").render,
        ground=ground,
        window=window,
        overview=overview,
        zoom=zoom,
        width=across,
        height=ceil(window.height * zoom.y / GRAIN) * GRAIN,
        shown={hex: at for hex, at in ground.layout.centres.items() if window.holds(at, ANY_PART)},
    )
    land, numbers = render(numbers=False), render(numbers=True)
    image, lettering = (crisp(svg, across * width // WIDTH) for svg in (land, numbers))
    image = image.convert("RGB")
    image.paste(lettering, mask=lettering.getchannel("A").point(_FOUR_SHADES))
    palette = extended((), image, named_in(land + numbers))
    return marshal.dumps((image.size, packed(palette), in_colours(image, palette).tobytes()))
