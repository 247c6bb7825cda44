"""Laying out the map's title, board and legend, and passing them to the SVG templates."""

import re
from collections.abc import Sequence
from math import ceil
from typing import Literal, NamedTuple, TypeAlias

from pbem.game.state import State
from pbem.report.briefing import Briefing
from pbem.report.document.templating import template
from pbem.report.maps import arrows, captions, deployment, legend, map_borders, symbols, zone_shapes
from pbem.report.maps.action import action_of
from pbem.report.maps.close_ups import Window, windows
from pbem.report.maps.counters import MOST_IN_HEX, Counter, Livery, Picture, counter, liveries, places
from pbem.report.maps.geometry import GRAIN, HALF_HEIGHT, OUTWARD, RADIUS, Layout, Point
from pbem.report.maps.lettering import fitted, shortened, width_of
from pbem.report.maps.marker_tags import marker_tags
from pbem.report.maps.sight import sight_of
from pbem.report.maps.terrain import ground_of
from pbem.text import listed

Part: TypeAlias = Literal["all", "board", "legend"]

_MARGIN = 14
_SIGN_MARGIN = 38
_PAD = 20
_TITLE_HEIGHT = 88
_CAPTION_HEIGHT = 40
_NARROWEST = 600
_WIDEST_PANEL = (
    1050  # on a wider map the title and legend grow, to stay readable when it is fitted to a screen
)
_TRAY_STEP = Point(74, 60)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Drawing(NamedTuple):
    """An SVG document and its size."""

    svg: str
    width: int
    height: int


class Sketch:
    """The shapes on a briefing's board, placed once for both the whole map and any close-ups."""

    def __init__(self, briefing: Briefing) -> None:
        self._briefing, view = briefing, briefing.view
        self._ground, self._action, self._looks = ground_of(view), action_of(briefing), liveries(view)
        self.layout, self._stacks = self._ground.layout, captions.stacks(view)
        self._filled = {*self._stacks, *(loss.hex for loss in self._action.losses)}
        self._counters, overflow = _counters(view, self.layout, self._looks)

        turns, gates = self._action.turns, deployment.gates(view)
        trails = [trail for turn in turns for trail in turn.trails.values()]
        flights = [flight for turn in turns for flight in turn.flights]
        used = {gate.edge for gate in gates} | {edge for t in trails for edge in (t.entered, t.left)}
        used |= {flight.entered for flight in flights}
        self._margins = {edge: _SIGN_MARGIN if edge in used else _MARGIN for edge in OUTWARD}
        self.width = _whole(
            max(_NARROWEST, self._margins["west"] + self.layout.width + self._margins["east"])
        )
        self._scale = round(max(1, self.width / _WIDEST_PANEL), 3)
        self.title_height = round(_TITLE_HEIGHT * self._scale)

        self._busy = self._filled.union(*(trail.hexes for trail in trails))
        layout, looks, stacks = self.layout, self._looks, self._stacks
        sight = sight_of(briefing)
        self._board = {
            "ground": self._ground,
            "unseen": layout.outline(sight.unseen) if sight else "",
            "in_range": layout.outline(sight.in_range) if sight else "",
            "occupied": stacks,
            "backed": self._ground.paved.union(*(t.hexes for t in trails), *(f.hexes for f in flights)),
            "shades": zone_shapes.shades(deployment.areas(view), self._ground, looks, stacks),
            "signs": zone_shapes.signs(gates, layout, looks),
            "layers": arrows.layers(turns, layout, looks, self._filled),
            "hits": arrows.hits(turns, layout, stacks),
            "wrecks": arrows.wrecks(self._action.losses, layout, looks, stacks),
            "trains": symbols.trains(view, layout, looks),
            "mines": symbols.mines(view, layout, looks, self._filled),
            "tokens": marker_tags(view, layout, self._filled),
            "tracks": symbols.flight_paths(turns, layout),
            "counters": self._counters,
            "overflow": overflow,
            "ogres": [
                (layout.centres[hex], looks[top.side])
                for hex, (top, *_) in stacks.items()
                if view.type_of(top).kind == "ogre"
            ],
        }

    def windows(self, width: float) -> list[Window]:
        """Return the parts of the board to show as close-ups of this width."""
        return windows(self._briefing.view, self._action, self.layout, width)

    def page(self, frames: Sequence[Window] = (), overview: bool = False, part: Part = "all") -> Drawing:
        """Draw the title, the whole board with a frame round each close-up, and the legend.

        The `part` "board" leaves the legend's place empty, and "legend" is a transparent strip to lay over
        it.
        """
        briefing, view, layout, looks = self._briefing, self._briefing.view, self.layout, self._looks
        width, scale, margins = self.width, self._scale, self._margins
        room = width / scale - 2 * _PAD
        heading = round(_CAPTION_HEIGHT * scale) if frames else 0
        origin = Point(
            (width - layout.width + margins["west"] - margins["east"]) // 2,
            self.title_height + heading + margins["north"],
        )
        panel_top = origin.y + layout.height + margins["south"]
        tray, tray_height = _tray(view, looks, room)
        groups = legend.entries(briefing, self._action, self._ground.features, looks, room)
        entries, legend_height = legend.flow(groups, room)
        top = int(panel_top // GRAIN) * GRAIN if part == "legend" else 0
        game = shortened(briefing.game, 22, room * 0.6)
        return self._drawing(
            "map/map.svg.j2",
            width,
            _whole(panel_top + (tray_height + legend_height + _PAD) * scale) - top,
            part=part,
            top=top,
            scale=scale,
            origin=origin,
            panel_top=panel_top,
            game=game,
            scenario=shortened(view.scenario.title, 22, room - width_of(game, 22) - 30),
            standing=fitted(captions.turn_caption(view), 34, room - 50),
            leader=looks.get((view.result.winner if view.result else view.to_move) or ""),
            shown=layout.centres,
            tags=map_borders.tags(layout, layout.centres, self._busy),
            tag_scale=min(2, scale),
            frames=frames,
            overview=overview,
            pictures=_pictures([*self._counters, *tray], [entry for _, entry in entries]),
            tray=tray,
            tray_height=tray_height,
            entries=entries,
        )

    def close_up(self, window: Window, width: int, zoom: float) -> Drawing:
        """Draw the window, enlarged by `zoom` to fill a picture of this width."""
        centres, scale = self.layout.centres, self._scale * width / self.width
        whole = [hex for hex, at in centres.items() if window.holds(at, Point(RADIUS, HALF_HEIGHT))]
        names = sorted(set(map(map_borders.sheet_of, whole)) - {""})
        heading = round(_CAPTION_HEIGHT * scale)
        return self._drawing(
            "map/close_up.svg.j2",
            width,
            heading + round(window.height * zoom),
            window=window,
            zoom=zoom,
            scale=scale,
            heading=heading,
            caption=f"Close-up {window.name}" + (f", on {listed(names)}" if names else ""),
            shown={hex: at for hex, at in centres.items() if window.holds(at, Point(-RADIUS, -HALF_HEIGHT))},
            tags=map_borders.tags(self.layout, whole, self._busy) if names[1:] else [],
            tag_scale=0.8,
            overview=False,
            counters=[one for one in self._counters if window.holds(one.at, Point(-2 * RADIUS, -2 * RADIUS))],
            pictures=_pictures(self._counters, []),
        )

    def _drawing(self, name: str, width: int, height: int, **parts: object) -> Drawing:
        svg = template(name).render(self._board, width=width, height=height, **parts)
        return Drawing(_NOT_XML.sub("\ufffd", svg), width, height)


def _whole(length: float) -> int:
    """Round a length up to a multiple of GRAIN."""
    return ceil(length / GRAIN) * GRAIN


def _counters(
    view: State, layout: Layout, looks: dict[str, Livery]
) -> tuple[list[Counter], list[tuple[Point, int]]]:
    """Return the counters on the board, and for each overfull hex a position and the number not shown."""
    counters, overflow = [], []
    for hex, units in captions.stacks(view).items():
        form, spots = places(layout.centres[hex], len(units))
        if len(units) > MOST_IN_HEX:
            overflow.append((spots.pop(), len(units) - len(spots)))
        counters += [
            counter(view, unit, looks[unit.side], at, form) for unit, at in zip(units, spots, strict=False)
        ]
    return counters, overflow


def _tray(view: State, looks: dict[str, Livery], room: float) -> tuple[list[Counter], float]:
    """Return the counters that wait to enter, in rows to the right of their heading, and the rows' height."""
    indent = 160
    across = int((room - indent) // _TRAY_STEP.x)
    tray = []
    for n, unit in enumerate(deployment.waiting(view)):
        at = Point(indent + (n % across + 0.5) * _TRAY_STEP.x, (n // across + 0.5) * _TRAY_STEP.y)
        tray.append(counter(view, unit, looks[unit.side], at))
    return tray, tray[-1].at.y + _TRAY_STEP.y / 2 + 4 if tray else 0


def _pictures(counters: list[Counter], entries: list[legend.LegendItem]) -> list[Picture]:
    pictures = [counter.picture for counter in counters] + [entry.picture for entry in entries]
    return list({picture.id: picture for picture in pictures if picture}.values())
