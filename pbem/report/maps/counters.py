"""What each counter shows, and how a stack shares its hex."""

import re
from typing import Literal, NamedTuple

from pbem.game.scenario.tables import UnitType
from pbem.game.state import State
from pbem.game.trains import REAR
from pbem.game.units import Unit
from pbem.report.document.condition import leads
from pbem.report.maps.captions import conditions, stats
from pbem.report.maps.geometry import Point
from pbem.report.maps.lettering import Label, fitted

DROP = 8
"""How far below the centre of its hex a counter sits, which leaves the hex number clear."""
MOST_IN_HEX = 6

Form = Literal["full", "half", "strip", "tab"]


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


class Picture(NamedTuple):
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
    height: int
    livery: Livery
    picture: Picture
    name: Label
    stats: Label
    treads: float | None  # the share of its treads that an Ogre has left
    badges: list[str]
    mirrored: bool  # a train that is heading west


# Width and height, then the size of the id and the room for it, then the same for the figures.
_FORMS: dict[Form, tuple[int, int, float, int, float, int]] = {
    "full": (56, 50, 16, 48, 11.5, 48),
    "half": (68, 25, 14, 35, 9.5, 37),
    "strip": (66, 17, 13.5, 36, 0, 0),
    "tab": (36, 17, 12.5, 30, 0, 0),
}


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


def counter(view: State, unit: Unit, livery: Livery, at: Point, form: Form = "full") -> Counter:
    """Return the unit's counter, centred on `at`, in the size that `form` names."""
    width, height, name_size, name_room, stats_size, stats_room = _FORMS[form]
    kind = view.type_of(unit)
    treads = min(1, unit.treads / (kind.treads or 1)) if kind.kind == "ogre" else None
    if treads is not None and form == "full":
        width, stats_size = 64, 12.5
    follows = kind.kind == "train" and not leads(view, unit)
    name = fitted(REAR.strip() if follows and unit.hex else unit.id.removesuffix(REAR), name_size, name_room)
    figures = fitted(stats(view, unit) if stats_size else "", stats_size, stats_room)
    spots, badges = view.board.spots, conditions(view, unit)[:2]
    mirrored = bool(unit.hex and unit.behind and spots[unit.hex].x < spots[unit.behind].x)
    picture = picture_of(view, unit)
    return Counter(unit, at, form, width, height, livery, picture, name, figures, treads, badges, mirrored)


def places(centre: Point, count: int) -> tuple[Form, list[Point]]:
    """Return the form that `count` counters take in one hex, and a position for each counter that fits."""
    x, y = centre.plus(0, DROP)
    if count == 1:
        return "full", [Point(x, y)]
    if count == 2:
        return "half", [Point(x, y - 13), Point(x, y + 13)]
    if count == 3:
        return "strip", [Point(x, y + dy) for dy in (-17, 0.5, 18)]
    rows = (-12, 7) if count == 4 else (-17, 0.5, 18)
    tabs = [Point(x + dx, y + dy) for dy in rows for dx in (-18.5, 18.5)]
    return "tab", [*tabs[:4], Point(x, y + 18)] if count == 5 else tabs
