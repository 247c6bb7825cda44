"""The board and the counters of a web page. They are drawn once, and the page's script moves the counters."""

from collections.abc import Collection
from hashlib import blake2s
from typing import Any

from markupsafe import Markup

from pbem.board.hexes import Hex
from pbem.game.map_corrections import map_corrections
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.document.blocks import sanitized
from pbem.report.document.condition import ground_damage
from pbem.report.document.templating import template
from pbem.report.maps.captions import conditions, stats
from pbem.report.maps.counters import Picture, counter, liveries, picture_of, silhouette, stacked
from pbem.report.maps.geometry import HALF_HEIGHT, Point
from pbem.report.maps.terrain import ground_of

ROW_HEIGHT = 18  # of a counter in a stack, as in common/board.js
_KEPT_FACES = 2_000


class Faces:
    """The pictures of the counters that a page shows. A unit that has only moved keeps its face."""

    _markup: dict[str, str] = {}  # shared by every game, since a face's name depends on all that it shows

    def __init__(self, view: State) -> None:
        self.looks = liveries(view)
        self._used: dict[str, tuple[Unit, Picture, str]] = {}
        self._look = view.scenario.look

    def of(self, view: State, unit: Unit) -> str:
        """Return the name of the unit's face as it looks at present, and note that the page needs it."""
        name = self._name(view, unit)
        if name not in self._used:
            self._used[name] = (
                unit,
                picture_of(view, unit),
                self._markup.get(name) or self._draw(name, view, unit),
            )
        return name

    def _name(self, view: State, unit: Unit) -> str:
        spots, kind = view.board.spots, view.type_of(unit)
        heading = unit.hex and unit.behind and spots[unit.hex].x < spots[unit.behind].x
        figures = (
            stats(view, unit),
            conditions(view, unit),
            unit.squads,
            heading,
            not unit.hex and unit.speed,
        )
        drawn = (
            view.scenario.look,
            self.looks[unit.side],
            unit.id,
            unit.type,
            kind.kind,
            kind.treads,
            figures,
        )
        return f"f{_digest(drawn)}"

    def drawn(self, known: State | None = None) -> dict[str, str]:
        """Return the SVG of each face and silhouette, by name. Faces on the map in `known` are left out."""
        found = {}
        for name, (unit, picture, markup) in self._used.items():
            before = known.units.get(unit.id) if known else None
            if not (
                known and before and before.hex and (before is unit or self._name(known, before) == name)
            ):
                if picture.id not in found:
                    found[picture.id] = silhouette(picture, self._look)
                found[name] = markup
        return found

    def _draw(self, name: str, view: State, unit: Unit) -> str:
        look, centre = self.looks[unit.side], Point(0, 0)
        plain = Unit(sanitized(unit.id), "", "", hex="0", crippled=unit.disabled)
        forms = counter(view, unit, look, centre), stacked(view, unit, look, centre, ROW_HEIGHT)
        if len(self._markup) >= _KEPT_FACES:
            self._markup.clear()
        self._markup[name] = markup = str(_macros().face(name, *(one._replace(unit=plain) for one in forms)))
        return markup


def _digest(value: object) -> str:
    return blake2s(repr(value).encode(), digest_size=6).hexdigest()


def _macros() -> Any:
    return template("pages/faces.svg.j2").module


class BoardDrawing:
    """The drawing of a web page's board, and of each distinct counter that the page needs."""

    def __init__(self, view: State) -> None:
        self.ground, self.faces = ground_of(view), Faces(view)
        self.hexes = sorted(view.board.spots)
        self.ground_name = _digest((view.board.spec, sorted(view.terrain.items())))

    def face(self, view: State, unit: Unit) -> str:
        """Return the name of the unit's face as it looks at present."""
        return self.faces.of(view, unit)

    def area(self, hexes: Collection[Hex]) -> str:
        """Encode a set of hexes as run lengths along `self.hexes`, outside the set and inside it by turns."""
        runs = [0]
        for hex in self.hexes:
            if (hex in hexes) == bool(len(runs) % 2):
                runs.append(0)
            runs[-1] += 1
        return " ".join(map(str, runs))

    def data(self) -> dict[str, Any]:
        """Return the board's size, columns and side colours, for the page's script.

        Each column is [name, first row, x, y, number of hexes], where x and y are the centre of its first
        hex.
        """
        layout = self.ground.layout
        columns: list[list[Any]] = []
        following = None
        for hex in self.hexes:
            name, row, (x, y) = hex[:-2], int(hex[-2:]), layout.centres[hex]
            if (name, row, x, y) != following:
                columns.append([name, row, x, y, 0])
            columns[-1][-1] += 1
            following = (name, row + 1, x, y + 2 * HALF_HEIGHT)
        colours = [[side, look.line] for side, look in self.faces.looks.items()]
        return {"columns": columns, "width": layout.width, "height": layout.height, "colours": colours}

    def terrain(self) -> str:
        """Return the board as SVG, with no faces."""
        return template("pages/board.svg.j2").render(ground=self.ground, faces=()).strip()

    def drawing(self) -> dict[str, Any]:
        """Return the variables for `board.svg.j2`. Call `face` for every unit first."""
        return {"ground": self.ground, "faces": [*map(Markup, self.faces.drawn().values())]}


def marks_of(view: State, damage: bool = False) -> dict[Hex, str]:
    """Return a label for each hex with a known mine, and with `damage`, for each that has changed."""
    marks = {hex: "road mine" if road else "mine" for _, hex, road in sorted(view.mines)}
    if damage:
        damaged = {place: word for place, word in ground_damage(view).items() if place in view.terrain}
        for place, word in (map_corrections(view) | damaged).items():
            marks |= {hex: word for hex in view.board.spots if place.startswith(hex)}
    return marks
