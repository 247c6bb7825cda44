"""Taking a band of a picture apart as its template is rendered, since resvg is slow at letters and pixels.

A template hands each thing that it draws to its `pen`, from the bottom layer up.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pbem.report.maps.geometry import Point, Window

_PLACE = re.compile(r'translate\(([-\d.]+) ([-\d.]+)\)| x="([-\d.]+)" y="([-\d.]+)"')
_FOR_SCRIPTS = re.compile(r' data-\w+="[^"]*"')
_USED = re.compile(r'href="#([^"]+)"')
_NUMBER = re.compile(r"-?[\d.]+")
_PAIR = re.compile(r"(-?[\d.]+) (-?[\d.]+)")
_OVERHANG = 36  # the most by which a line or its end lies outside the points that place it

Box = tuple[float, float, float, float]
"""The left, top, right and bottom of a rectangle."""


class SvgPiece(NamedTuple):
    """Some SVG that is drawn on its own, within a `box` of its own coordinates."""

    markup: str
    box: Box
    at: Point  # where its origin is in the band
    zoom: Point
    is_sprite: bool  # whether it says nothing of what is where, and is likely to be drawn again
    holes: tuple[Window, ...] = ()


class Pen:
    """The pen for a whole SVG document, which leaves everything where it is."""

    pieces: list[SvgPiece] | None = None

    def stamp(self, markup: str, *reach: float) -> str:
        """Draw a thing that looks the same wherever it is, and that its first `translate` or `x, y` places.

        It `reach`es so far to each side and so far up and down, or else fills that `Box`.
        """
        return markup

    def trace(self, markup: str, start: Point, line: str) -> str:
        """Stamp a thing that is drawn in the board's own coordinates, along a line from `start`."""
        return markup

    def draw(
        self, markup: str, near: Iterable[Point | str] | None = None, holes: Iterable[Window] = ()
    ) -> str:
        """Draw what is `near` these points and lines (absolute path data), or else may be anywhere.

        A pen that makes pieces leaves the `holes` clear, which resvg would take long to clip.
        """
        return markup

    def heading(self, markup: str, height: int) -> str:
        """Draw a bar across the top of the band, in the band's coordinates."""
        return markup


class PiecePen(Pen):
    """A pen that keeps each thing as a piece. The template's origin is `at` in a band of this `size`."""

    pieces: list[SvgPiece]

    def __init__(self, size: Point, at: Point, zoom: Point, silhouettes: Mapping[str, str]) -> None:
        self.pieces = []
        self._size, self._at, self._zoom, self._silhouettes = size, at, zoom, silhouettes
        self._seen = (-at.x / zoom.x, -at.y / zoom.y, (size.x - at.x) / zoom.x, (size.y - at.y) / zoom.y)

    def stamp(self, markup: str, *reach: float) -> str:
        place = _PLACE.search(markup)
        assert place, "a stamp has no place"
        x, y = map(float, filter(None, place.groups()))
        left, top, right, bottom = reach if len(reach) == 4 else (-reach[0], -reach[1], *reach)
        if self._shows((x + left, y + top, x + right, y + bottom)):
            text = str(markup)
            bare = _FOR_SCRIPTS.sub("", text[: place.start()] + text[place.end() :])
            at = self._at.plus(x * self._zoom.x, y * self._zoom.y)
            self.pieces.append(SvgPiece(self._whole(bare), (left, top, right, bottom), at, self._zoom, True))
        return ""

    def trace(self, markup: str, start: Point, line: str) -> str:
        def moved(text: str) -> str:
            return _PAIR.sub(
                lambda pair: str(Point(float(pair[1]) - start.x, float(pair[2]) - start.y)), text
            )

        return self.stamp(f'<g transform="translate({start})">{moved(markup)}</g>', *_around(moved(line)))

    def draw(
        self, markup: str, near: Iterable[Point | str] | None = None, holes: Iterable[Window] = ()
    ) -> str:
        boxes = [self._seen] if near is None else list(filter(self._shows, map(_around, filter(None, near))))
        if boxes:
            lefts, tops, rights, bottoms = zip(*boxes, strict=True)
            left, top, right, bottom = self._seen
            box = (
                max(left, min(lefts)),
                max(top, min(tops)),
                min(right, max(rights)),
                min(bottom, max(bottoms)),
            )
            self.pieces.append(
                SvgPiece(self._whole(str(markup)), box, self._at, self._zoom, False, tuple(holes))
            )
        return ""

    def heading(self, markup: str, height: int) -> str:
        bar = f'<g text-anchor="start">{markup}</g>'
        self.pieces.append(SvgPiece(bar, (0, 0, self._size.x, height), Point(0, 0), Point(1, 1), True))
        return ""

    def _shows(self, box: Box) -> bool:
        left, top, right, bottom = self._seen
        return box[0] < right and box[1] < bottom and box[2] > left and box[3] > top

    def _whole(self, markup: str) -> str:
        used = "".join(self._silhouettes.get(id, "") for id in dict.fromkeys(_USED.findall(markup)))
        return f"<defs>{used}</defs>{markup}" if used else markup


def _around(place: Point | str) -> Box:
    numbers = list(map(float, _NUMBER.findall(place))) if isinstance(place, str) else place
    xs, ys = numbers[::2], numbers[1::2]
    return min(xs) - _OVERHANG, min(ys) - _OVERHANG, max(xs) + _OVERHANG, max(ys) + _OVERHANG
