"""The ground and its hex numbers in pixels. They take most of a picture's time, and seldom change.

So they are drawn in tiles, which are kept in the user's cache folder. A tile shows no side's secret.
"""

from collections.abc import Iterator
from math import ceil

from PIL import Image

from pbem.board.hexes import Hex
from pbem.report.document.templating import template
from pbem.report.maps.geometry import ANY_PART, GRAIN, HALF_HEIGHT, PITCH, WIDTH, Point, Window
from pbem.report.maps.pens import PiecePen
from pbem.report.maps.raster import sprites
from pbem.report.maps.raster.pixels import Colour, extended, in_colours, named_in, packed, rgb
from pbem.report.maps.terrain import Backdrop, ground_on

_TILE_WIDTH, _TILE_HEIGHT = 11 * PITCH, 12 * HALF_HEIGHT
_NEAR = Point(-2 * PITCH, -3 * HALF_HEIGHT)  # a fallen bridge lies beyond the hex that it is named for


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


def paper() -> Colour:
    """Return the colour on which everything is drawn."""
    return rgb(vars(template("map/shapes.svg.j2").module)["PAPER"])


def _tile(backdrop: Backdrop, width: int) -> Image.Image:
    """Return one tile, as an indexed image, for a picture of this width."""
    tile = backdrop._replace(damage=tuple(_damage_on(backdrop)))
    size, palette, pixels = sprites.kept(
        "tile", (tile.board.spec, tile[1:], width), lambda: _drawn(tile, width)
    )
    image = Image.frombuffer("P", size, pixels, "raw", "P", 0, 1)
    image.putpalette(palette)
    return image


def _damage_on(tile: Backdrop) -> Iterator[tuple[Hex, str]]:
    """Yield the damage that can show on a tile. What happens elsewhere leaves the tile as it was."""
    centres = ground_on(tile.board, ()).layout.centres if tile.damage else {}
    for place, change in tile.damage:
        hexes = [place] if place in centres else [hex for hex in centres if place.startswith(f"{hex}-")]
        if not hexes or any(tile.window.holds(centres[hex], _NEAR) for hex in hexes):
            yield place, change


def _drawn(tile: Backdrop, width: int) -> tuple[tuple[int, int], bytes, bytes]:
    window, overview = tile.window, tile.overview
    ground = ground_on(tile.board, tile.damage)._replace(look=tile.look, plain=True)
    zoom = overview.zoom if overview else Point(1, 1)
    across, down = WIDTH if overview else window.width, ceil(window.height * zoom.y / GRAIN) * GRAIN
    pen = PiecePen(Point(across, down), Point(-window.left * zoom.x, -window.top * zoom.y), zoom, {})
    shown = {hex: at for hex, at in ground.layout.centres.items() if window.holds(at, ANY_PART)}
    template("map/tile.svg.j2").render(ground=ground, overview=overview, shown=shown, pen=pen)
    image = Image.new("RGB", (across * width // WIDTH, down * width // WIDTH), paper())
    sprites.paste(pen.pieces, image, width / WIDTH)
    palette = extended((), image, {paper(), *named_in("".join(piece.markup for piece in pen.pieces))})
    return image.size, packed(palette), in_colours(image, palette).tobytes()
