"""Laying out the map's title, its views of the board and its legend, for the SVG templates."""

from collections import deque
from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.report.briefing import Briefing
from pbem.report.document.templating import template
from pbem.report.maps import (
    arrows,
    captions,
    close_ups,
    deployment,
    legend,
    map_borders,
    symbols,
    zone_shapes,
)
from pbem.report.maps.action import action_of
from pbem.report.maps.counters import Counter, Livery, Picture, chip, counter, liveries, silhouette
from pbem.report.maps.geometry import (
    ANY_PART,
    CAPTION_HEIGHT,
    GRAIN,
    HALF_HEIGHT,
    OUTWARD,
    RADIUS,
    WHOLE_HEX,
    WIDTH,
    Point,
    Window,
)
from pbem.report.maps.lettering import fit_for_xml, fitted, shortened, width_of
from pbem.report.maps.marker_tags import marker_tags
from pbem.report.maps.overview import Overview, overview_of
from pbem.report.maps.pens import Pen, PiecePen, SvgPiece
from pbem.report.maps.shots import tracers
from pbem.report.maps.sight import sight_of
from pbem.report.maps.stacking import number_box, stacks_of
from pbem.report.maps.terrain import Backdrop, GroundShapes, damage_in, ground_of
from pbem.text import listed

_MARGIN = 3
_SIGN_MARGIN = 36
_PAD = 14
_WIDEST_LEGEND = 840
_TITLE_HEIGHT = 63
_GLIMPSES = 40  # the places that are tried as the centre of a glimpse
_TRAY_STEP = Point(68, 58)


class Drawing(Struct, frozen=True):
    """An SVG document and its size."""

    svg: str
    width: int
    height: int


class Layers(Struct, frozen=True):
    """A band of a picture for a phone, as pieces to be painted in order."""

    pieces: tuple[SvgPiece, ...]
    height: int
    backdrop: Backdrop | None  # what is to be painted beneath them, below the caption


class _Part(Struct, frozen=True):
    """A band of a drawing: its template, its height and the template's variables."""

    template: str
    height: int
    values: dict[str, Any]
    pictures: Sequence[Picture] = ()
    backdrop: Backdrop | None = None
    origin: Point = Point(0, 0)  # where the template's own lies in the band
    zoom: Point = Point(1, 1)


# The bands that were made last. Another reader's picture has those whose every value is the same.
_recent: deque[tuple[tuple[_Part, GroundShapes], Layers]] = deque(maxlen=12)


class Sketch:
    """The shapes on a briefing's board, placed once for every view of it.

    In a `layered` sketch, the bands for a phone come in pieces, and leave bare ground to a backdrop.
    """

    def __init__(self, briefing: Briefing, plain: bool = False, layered: bool = False) -> None:
        self._briefing, view = briefing, briefing.view
        self._ground = ground_of(view)._replace(plain=plain)
        self._action, self._looks = action_of(briefing), liveries(view)
        layout, looks, turns = self._ground.layout, self._looks, self._action.turns
        self._layout, self._units = layout, captions.stacks(view)
        self._stacks = stacks = stacks_of(view, self._units, self._action.losses, layout.centres, looks)

        gates = deployment.gates(view)
        trails = [trail for turn in turns for trail in turn.trails.values()]
        flights = [flight for turn in turns for flight in turn.flights]
        used = {gate.edge for gate in gates} | {edge for t in trails for edge in (t.entered, t.left)}
        used |= {flight.entered for flight in flights}
        self._margins = {edge: _SIGN_MARGIN if edge in used else _MARGIN for edge in OUTWARD}
        self._width = max(WIDTH, self._margins["west"] + int(layout.width) + self._margins["east"])
        self._overview = overview_of(layout, self._margins["north"], self._margins["south"])

        self._busy = set(stacks).union(*(trail.hexes for trail in trails))
        self._tracers = tracers(turns, layout, stacks)
        self._shot = {hex for turn in turns for line in turn.fire for hex in line}
        sight = sight_of(briefing)
        self._crossed = set[Hex]().union(*(t.hexes for t in trails), *(f.hexes for f in flights))
        self._board: dict[str, Any] = {
            "unseen": layout.outline(sight.unseen) if sight else "",
            "in_range": layout.outline(sight.in_range) if sight else "",
            "occupied": self._units,
            "backed": self._ground.paved | self._crossed,
            "shades": self._shades(18, -7.5),
            "signs": zone_shapes.signs(gates, layout, looks),
            "layers": arrows.layers(turns, layout, looks, stacks),
            "tracers": self._tracers,
            "firers": {id for turn in turns[-1:] for group in turn.fire.values() for id in group.firers},
            "trains": symbols.trains(view, layout, looks),
            "mines": symbols.mines(view, layout, looks, stacks),
            "tokens": marker_tags(view, layout, stacks),
            "tracks": symbols.flight_paths(turns, layout),
            "ogres": [
                (layout.centres[hex], looks[top.side])
                for hex, (top, *_) in self._units.items()
                if view.type_of(top).kind == "ogre"
            ],
        }
        self._board["marked"] = [
            *(one.at for one in self._board["mines"]),
            *(f"{one.at.plus(-one.width, 0)} {one.at.plus(one.width, 0)}" for one in self._board["tokens"]),
            *(at.plus(33, -26) for one in self._board["layers"] for at in (*one.rams, *one.mines)),
            *(track.end for track in self._board["tracks"] if track.exploded),
            *(one.path for one in self._tracers),
        ]
        self._silhouettes: dict[str, str] = {}
        # Ground that is tinted may never be drawn the same again.
        is_tinted = sight or self._board["shades"] or any(track.rings for track in self._board["tracks"])
        self._layered, self._is_bare = layered, not is_tinted

    def page(self) -> Drawing:
        """Draw the title, the whole board at full size, and the legend."""
        margins, width = self._margins, self._width
        left = (int(self._layout.width) - width - margins["west"] + margins["east"]) // 2
        height = margins["north"] + int(self._layout.height) + margins["south"]
        board = self._full_size(Window("", left, -margins["north"], width, height))
        # The title and legend grow with the page, to stay readable when it is fitted to a screen.
        scale = round(max(1, width / _WIDEST_LEGEND), 3)
        return self._drawing([self._title(width, scale), board, *self._legend(width, scale)], width)

    def for_phone(self, height: int, least_room: int = close_ups.LOWEST) -> list[Drawing | Layers]:
        """Draw the bands of a picture for a phone, from the top down.

        A board that is too wide for it is shown as close-ups and an overview. The close-ups keep the picture
        within about `height`, except that they always have `least_room`.
        """
        if self._width == WIDTH:
            return [self.page()]
        title, key, overview = self._title(WIDTH, 1), self._legend(WIDTH, 1, split=True), self._overview
        room = (
            height - title.height - sum(part.height for part in key) - len(overview.strips) * overview.height
        )
        worth = close_ups.interest(self._briefing, self._action, overview.fine)
        windows = close_ups.windows(worth, self._layout, max(least_room, room))
        strips = (self._reduced(strip, windows) for strip in overview.strips)
        return list(map(self._band, (title, *map(self._full_size, windows), *strips, *key)))

    def glimpse(self, width: int, height: int) -> Drawing:
        """Draw the piece of the board, of this size, in which the most is happening, with no numbers."""
        layout, worth = self._layout, close_ups.interest(self._briefing, self._action, readable=False)
        places = [(layout.centres[hex], value) for hex, value in worth.items() if hex in layout.centres]

        def around(at: Point) -> Window:
            return Window(
                "", _start(at.x, width, layout.width), _start(at.y, height, layout.height), width, height
            )

        def within(window: Window) -> list[tuple[Point, float]]:
            return [(at, value) for at, value in places if window.holds(at, WHOLE_HEX)]

        best = sorted(places, key=lambda place: (-place[1], place[0]))[:_GLIMPSES]
        seen = max(
            (within(around(at)) for at, _ in best), key=lambda some: sum(v for _, v in some), default=[]
        )
        points = [at for at, value in seen if value >= best[0][1] / 10] or [Point(layout.width / 2, 0)]
        xs, ys = zip(*points, strict=True)
        window = around(Point(min(xs), min(ys)).between(Point(max(xs), max(ys))))
        return self._drawing([self._full_size(window, numbered=False)], width)

    def _title(self, width: int, scale: float) -> _Part:
        view, room = self._briefing.view, width / scale - 2 * _PAD
        game = shortened(self._briefing.game, 17, room * 0.6)
        values = {
            "scale": scale,
            "game": game,
            "scenario": shortened(view.scenario.title, 17, room - width_of(game, 17) - 20),
            "standing": (standing := fitted(captions.turn_caption(view), 26, room - 36)),
            "reach": round(48 + 1.1 * width_of(standing.text, standing.size)),
            "leader": self._looks.get((view.result.winner if view.result else view.to_move) or ""),
        }
        return _Part("map/title.svg.j2", round(_TITLE_HEIGHT * scale), values)

    def _full_size(self, window: Window, numbered: bool = True) -> _Part:
        """Return the part that shows this window at full size. A close-up has a caption."""
        shown, whole = self._seen(window, ANY_PART), self._seen(window, WHOLE_HEX)
        sheets = list(map_borders.sheets_of(self._layout, whole))
        stacks = [stack for hex, stack in self._stacks.items() if hex in shown]
        numbers = [
            number_box(at, hex in self._units and self._ground.terrain[hex] != "clear")
            for hex, at in shown.items()
            if hex in self._stacks or hex in self._shot
        ]
        heading = CAPTION_HEIGHT if window.name else 0
        backdrop = self._backdrop(window) if window.name else None
        covered = self._crossed.union(self._stacks) if backdrop else shown  # these need their numbers drawn
        values = self._board | {
            "layered": bool(backdrop),
            "backed": covered if backdrop else self._board["backed"],
            "window": window,
            "heading": heading,
            "caption": f"Close-up {window.name}{_on(sheets)}",
            "shown": shown,
            "numbered": [hex for hex in shown if numbered and hex in covered],
            "stacks": stacks,
            "lettering": [*numbers, *(box for stack in stacks for box in stack.name_boxes)],
            "tags": map_borders.tags(self._layout, whole, self._busy) if sheets[1:] else [],
        }
        pictures = [one.picture for stack in stacks for one in stack.counters]
        origin = Point(-window.left, heading - window.top)
        return _Part("map/board.svg.j2", heading + window.height, values, pictures, backdrop, origin)

    def _reduced(self, strip: Window, frames: list[Window]) -> _Part:
        """Return the part that shows one strip of the overview, with a frame round each close-up."""
        view, overview, shown = self._briefing.view, self._overview, self._seen(strip, ANY_PART)
        chips = []
        for hex, (top, *others) in self._units.items():
            words = str(1 + len(others)) if others else top.id if overview.fine else ""
            if hex in shown:
                size = overview.lettering * (1.2 if others else 1)
                chips.append(chip(view, top, self._looks[top.side], shown[hex], words, size))
        # The columns at a strip's sides may belong to the next map.
        own = self._seen(strip, Point(3 * RADIUS, 0))
        numbered = [hex for hex in shown if overview.numbers(hex) and hex not in self._stacks]
        count, sheets = len(overview.strips), list(map_borders.sheets_of(self._layout, own))
        which = f", part {overview.strips.index(strip) + 1} of {count} from the west" if count > 1 else ""
        backdrop = self._backdrop(strip, overview)
        values = self._board | {
            "layered": bool(backdrop),
            "window": strip,
            "overview": overview,
            "heading": CAPTION_HEIGHT,
            "caption": f"The whole board{which}{_on(sheets)}",
            "shown": shown,
            "numbered": [hex for hex in numbered if hex in self._crossed] if backdrop else numbered,
            "unnumbered": [
                hex for hex in self._stacks if backdrop and hex in shown and overview.numbers(hex)
            ],
            "chips": chips,
            "wrecks": [
                (shown[hex], stack.lost)
                for hex, stack in self._stacks.items()
                if hex in shown and not stack.counters
            ],
            "tracers": [one for one in self._tracers if one.latest and not any(map(one.within, frames))],
            "frames": frames,
            "shades": self._shades(overview.lettering, HALF_HEIGHT / 2 if overview.fine else HALF_HEIGHT),
            "tags": map_borders.tags(
                self._layout, own, self._layout.board.within(self._stacks, 1) | set(numbered)
            ),
        }
        pictures, zoom = [one.picture for one in chips if not one.name.text], overview.zoom
        origin = Point(-strip.left * zoom.x, CAPTION_HEIGHT - strip.top * zoom.y)
        return _Part("map/overview.svg.j2", overview.height, values, pictures, backdrop, origin, zoom)

    def _legend(self, width: int, scale: float, split: bool = False) -> list[_Part]:
        """Return the legend. If `split`, its first row names the reader, and readers share the rest."""
        room = width / scale - 2 * _PAD
        tray, tray_height = _tray(self._briefing.view, self._looks, room)
        groups = legend.entries(self._briefing, self._action, self._ground.features, self._looks, room)
        entries, height = legend.flow(groups, room)

        def part(tray: list[Counter], above: float, rows: range) -> _Part:
            shown = [(at.plus(0, above), entry) for at, entry in entries if int(at.y) in rows]
            top = GRAIN if not rows.start else -rows.start
            values = {"scale": scale, "top": top, "tray": tray, "entries": shown}
            pictures = [*(one.picture for one in tray), *(one.picture for _, one in shown if one.picture)]
            height = ceil((top + above + rows.stop) * scale)
            return _Part("map/legend.svg.j2", height, values, pictures, origin=Point(_PAD, top))

        if not split:
            return [part(tray, tray_height, range(height + GRAIN))]
        return [part(tray, tray_height, range(legend.ROW)), part([], 0, range(legend.ROW, height + GRAIN))]

    def _backdrop(self, window: Window, overview: Overview | None = None) -> Backdrop | None:
        view = self._briefing.view
        backdrop = Backdrop(view.board, damage_in(view), view.scenario.look, window, overview)
        return backdrop if self._layered and self._is_bare else None

    def _shades(self, size: float, drop: float) -> list[zone_shapes.Shade]:
        areas = deployment.areas(self._briefing.view)
        return zone_shapes.shades(areas, self._ground, self._looks, self._units, size, drop)

    def _seen(self, window: Window, inset: Point) -> dict[Hex, Point]:
        return {hex: at for hex, at in self._layout.centres.items() if window.holds(at, inset)}

    def _silhouettes_in(self, *parts: _Part) -> dict[str, str]:
        pictures = {picture.id: picture for part in parts for picture in part.pictures}
        for id in pictures.keys() - self._silhouettes.keys():
            self._silhouettes[id] = silhouette(pictures[id], self._ground.look)
        return {id: self._silhouettes[id] for id in pictures}

    def _markup(self, part: _Part, width: int, pen: Pen) -> str:
        return template(part.template).render(part.values, ground=self._ground, width=width, pen=pen)

    def _band(self, part: _Part) -> Drawing | Layers:
        if not self._layered:
            return self._drawing([part], WIDTH)
        made_from = part, self._ground
        if known := next((band for source, band in tuple(_recent) if source == made_from), None):
            return known
        height = ceil(part.height / GRAIN) * GRAIN
        pen = PiecePen(Point(WIDTH, height), part.origin, part.zoom, self._silhouettes_in(part))
        rest = self._markup(part, WIDTH, pen)
        assert "/>" not in rest and "</text>" not in rest, f"{part.template} draws without its pen"
        _recent.append((made_from, band := Layers(tuple(pen.pieces), height, part.backdrop)))
        return band

    def _drawing(self, parts: list[_Part], width: int) -> Drawing:
        bands, height = [], 0
        for part in parts:
            bands.append((height, self._markup(part, width, Pen())))
            height += part.height
        height = ceil(height / GRAIN) * GRAIN
        svg = template("map/map.svg.j2").render(
            ground=self._ground,
            width=width,
            height=height,
            name=f"{shortened(self._briefing.game, 17, width)}: {captions.turn_caption(self._briefing.view)}",
            silhouettes=self._silhouettes_in(*parts).values(),
            bands=bands,
        )
        return Drawing(fit_for_xml(svg), width, height)


def _on(sheets: Iterable[str]) -> str:
    names = listed(list(sheets))
    return f": {names}" if names else ""


def _start(centre: float, size: int, whole: float) -> int:
    """Return where a window begins that is centred as nearly as the board's edges allow."""
    return int((whole - size) / 2 if size >= whole else min(max(centre - size / 2, 0), whole - size))


def _tray(view: State, looks: dict[str, Livery], room: float) -> tuple[list[Counter], float]:
    """Return the counters that wait to enter, in rows to the right of their heading, and the rows' height."""
    indent = 130
    across = int((room - indent) // _TRAY_STEP.x)
    tray = []
    for n, unit in enumerate(deployment.waiting(view)):
        at = Point(indent + (n % across + 0.5) * _TRAY_STEP.x, (n // across + 0.5) * _TRAY_STEP.y)
        tray.append(counter(view, unit, looks[unit.side], at))
    return tray, tray[-1].at.y + _TRAY_STEP.y / 2 + 4 if tray else 0
