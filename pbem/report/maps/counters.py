"""What each counter shows."""

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from pbem.game.scenario.tables import UnitType
from pbem.game.state import State
from pbem.game.trains import REAR
from pbem.game.units import Unit
from pbem.report.document.condition import leads
from pbem.report.document.templating import template
from pbem.report.maps.captions import conditions, stats
from pbem.report.maps.geometry import LETTERING, Point
from pbem.report.maps.lettering import CAPITAL, Label, fitted, width_of

DROP = 8
"""How far below the centre of its hex a counter sits, which leaves the hex number clear."""
STACKED_WIDTH = 62
_LOWEST_HALF = 26  # a lower counter has no room for figures
_BADGE, _SILHOUETTE = 13, 20  # their widths in a stack

Form = Literal["full", "half", "strip", "chip"]


class Livery(NamedTuple):
    """The counter shape and the colours of one side.

    The sides' colours differ in lightness as well as hue, for readers who are colour-blind.
    """

    shape: str
    fill: str
    ink: str  # for lettering on the fill
    line: str  # for lines on the map
    pale: str
    zone: str = ""  # for set-up zones, if `pale` would look like water


_LIVERIES = (
    Livery("octagon", "#c23b0c", "#fff", "#c23b0c", "#f7cdb8"),
    Livery("square", "#0d57a1", "#fff", "#0d57a1", "#c3dbf2", "#dcd9f5"),
    Livery("dome", "#f5d327", "#1c1a17", "#8f7400", "#fbf0b0"),
    Livery("spool", "#33363b", "#fff", "#33363b", "#d0d2d6"),
    Livery("slant", "#eba6d2", "#1c1a17", "#a83a80", "#f8def0"),
    Livery("gable", "#5fd0b4", "#1c1a17", "#00795c", "#cdf1e7"),
)
_FIRST_SIDES = {
    "classic": _LIVERIES[:2],
    "ww2": (
        Livery("octagon", "#b5651d", "#fff", "#7a3d0c", "#ecd2b3"),
        Livery("square", "#fbfaf2", "#27331a", "#1f4f8f", "#d5d9e0", "#f5d9a8"),
    ),
}


class Picture(Struct, frozen=True):
    """A silhouette, drawn once and used by each counter that has it."""

    id: str
    code: str
    type: UnitType
    squads: int
    rear: bool  # whether it is a train's rear half


class Counter(NamedTuple):
    """One unit's counter, with all that the template needs to draw it."""

    unit: Unit
    at: Point
    form: Form
    width: int
    height: float
    livery: Livery
    picture: Picture
    name: Label
    stats: Label
    treads: float | None  # the share of its treads that an Ogre has left
    badges: list[str]
    mirrored: bool  # a train that is heading west
    indent: int = 0  # in a stack, the room left of the id for a badge, or else for the silhouette

    @property
    def name_at(self) -> Point:
        """The middle of the id's baseline, from the counter's centre."""
        if self.form == "full":
            return Point(0, 10 if self.stats.text else 20)
        lift = 5 if self.form == "half" and self.stats.text else 0
        return Point(self.indent / 2, self.name.size * CAPITAL / 2 - lift)


def liveries(view: State) -> dict[str, Livery]:
    """Return each side's livery. Past six sides, the shapes and colours are reused in new pairs."""
    count, looks = len(_LIVERIES), (*_FIRST_SIDES[view.scenario.look], *_LIVERIES[2:])
    return {
        side: looks[n % count]._replace(shape=looks[(n + n // count) % count].shape)
        for n, side in enumerate(view.scenario.side_names)
    }


def picture_of(view: State, unit: Unit) -> Picture:
    kind = view.type_of(unit)
    squads = unit.squads if kind.kind == "infantry" else 0
    code = re.sub(r"[^A-Za-z0-9-]", lambda odd: f"_{ord(odd[0]):x}_", unit.type)
    rear = unit.id.endswith(REAR)
    return Picture(f"unit-{code}.{'rear' if rear else squads}", unit.type, kind, squads, rear)


def silhouette(picture: Picture, look: str) -> str:
    """Return the SVG that defines a picture."""
    return str(vars(template("map/silhouette.svg.j2").module)["defined"](picture, look))


def counter(view: State, unit: Unit, livery: Livery, at: Point) -> Counter:
    """Return the unit's counter at full size, centred on `at`."""
    kind = view.type_of(unit)
    treads = min(1, unit.treads / (kind.treads or 1)) if kind.kind == "ogre" else None
    width, stats_size = (56, 11.5) if treads is None else (62, 12.5)
    name, figures = fitted(_name(view, unit), LETTERING, 53), fitted(stats(view, unit), stats_size, 48)
    spots, badges = view.board.spots, conditions(view, unit)[:2]
    mirrored = bool(unit.hex and unit.behind and spots[unit.hex].x < spots[unit.behind].x)
    picture = picture_of(view, unit)
    return Counter(unit, at, "full", width, 50, livery, picture, name, figures, treads, badges, mirrored)


def stacked(view: State, unit: Unit, livery: Livery, at: Point, height: float) -> Counter:
    """Return the unit's counter as one row of a stack. Its id keeps its size, and the rest gives way."""
    full, name, room = counter(view, unit, livery, at), _name(view, unit), STACKED_WIDTH - 4
    fits = width_of(name, LETTERING) * 0.85 <= room - _SILHOUETTE
    indent, half = _BADGE if full.badges else _SILHOUETTE * fits, height >= _LOWEST_HALF
    return full._replace(
        form="half" if half else "strip",
        width=STACKED_WIDTH,
        height=height,
        name=fitted(name, LETTERING, room - indent),
        stats=fitted(stats(view, unit) * half, 11.5, room - 4),
        badges=full.badges[:1],
        indent=indent,
    )


def chip(view: State, unit: Unit, livery: Livery, at: Point, words: str, size: float) -> Counter:
    """Return the unit's counter for an overview. It has only these words, or without any, its silhouette."""
    full = counter(view, unit, livery, at)
    return full._replace(form="chip", width=60, height=56, name=fitted(words, size, 57), badges=[])


def _name(view: State, unit: Unit) -> str:
    follows = view.type_of(unit).kind == "train" and not leads(view, unit)
    return REAR.strip() if follows and unit.hex else unit.id.removesuffix(REAR)
