"""The legend under the map, which explains only what that map shows."""

from typing import NamedTuple, get_args

from pbem.game.markers import shown_markers
from pbem.game.trains import REAR
from pbem.report.briefing import Briefing
from pbem.report.document.condition import ground_damage
from pbem.report.document.vocabulary import rewording
from pbem.report.maps.action import Action, Result
from pbem.report.maps.captions import conditions, stacks, stats_key
from pbem.report.maps.counters import Livery, Picture, picture_of
from pbem.report.maps.deployment import Area, areas, gates
from pbem.report.maps.geometry import Point
from pbem.report.maps.lettering import shortened, width_of
from pbem.report.maps.marker_tags import MarkerTag, sign
from pbem.report.maps.stacking import MOST_ROWS

SIZE = 16
ROW = 27
ICON = 38
_GAP = 12
_SIGHT = {"unseen": "out of sight of", "range": "range of"}
_OF_ONE_TURN = {"move", "earlier", "token", "mine", "road mine", *_SIGHT}
_NAMES = {
    "cut": "road or rail cut",
    "rail": "railroad",
    "fallen": "bridge down",
    "border": "edge of a map",
    "riding": "riding the unit above",
    "drained": "laser drained",
    "planned": "planned shot",
    "downed": "missile lost",
}


class LegendItem(NamedTuple):
    """One item of the legend: an icon and its words."""

    icon: str  # the template's name for the icon; empty for words alone
    text: str
    livery: Livery | None = None
    picture: Picture | None = None
    token: MarkerTag | None = None
    telling: bool = False  # whether its words name a player, or say what is where

    @property
    def recurs(self) -> bool:
        """Whether other turns' legends have it too, so that it is worth keeping, and gives nothing away."""
        return not self.telling and self.icon not in _OF_ONE_TURN

    @property
    def reach(self) -> int:
        """A width that it surely fits in, whatever its letters."""
        return ICON + round(1.2 * width_of(self.text, SIZE))


def entries(
    briefing: Briefing, action: Action, features: list[str], looks: dict[str, Livery], room: float
) -> list[list[LegendItem]]:
    """Return the legend's items in groups, each of which begins a row. `room` is the legend's width."""
    view, say = briefing.view, rewording(briefing.view.scenario)
    groups = [
        [_side(briefing, side, livery) for side, livery in looks.items()] + _units(briefing),
        [LegendItem(feature, say(_NAMES.get(feature, feature))) for feature in features]
        + _marks(briefing, action, looks),
        [_zone(area, looks[area.side]) for area in areas(view)],
        [
            LegendItem(gate.verb, f"{gate.side} {gate.verb} by the {gate.edge}", looks[gate.side])
            for gate in gates(view)
        ],
        [
            LegendItem(icon, f"{words} {briefing.watcher}")
            for icon, words in _SIGHT.items()
            if briefing.watcher
        ],
        [LegendItem("", line) for line in stats_key(view)],
        _list("Lost:", [loss.in_words(view) for loss in action.losses], room),
    ]
    hidden = [f"{hex} {change}" for hex, change in ground_damage(view).items() if view.at(hex)]
    groups.append(_list("Under counters:", hidden, room))
    markers = shown_markers(view)
    groups.append(
        [LegendItem("token", name, token=sign(name)) for name in sorted({one.name for one in markers})]
    )
    groups.append(
        _list("Markers:", [f"{m.unit or m.hex} {m.text}" for m in markers if m.details or m.unit], room)
    )
    for hex, units in stacks(view).items():
        if len(units) > MOST_ROWS:  # some have no counter
            groups.append(_list(f"In {hex}:", [unit.id for unit in units], room))
    return [group for group in groups if group]


def flow(groups: list[list[LegendItem]], room: float) -> tuple[list[tuple[Point, LegendItem]], int]:
    """Lay out the items in rows of width `room`. Return each item with its position, and the total height."""
    placed, y = [], 0
    for group in groups:
        x = 0.0
        for entry in group:
            entry = entry._replace(text=shortened(entry.text, SIZE, room - ICON))
            width = width_of(entry.text, SIZE) * 0.95 + (ICON if entry.icon else 0)
            if x and x + width > room:
                x, y = 0, y + ROW
            placed.append((Point(round(x), y + ROW / 2), entry))
            x += width + (_GAP if entry.icon else 8)
        y += ROW
    return placed, y


def _side(briefing: Briefing, side: str, livery: Livery) -> LegendItem:
    player = "you" if side == briefing.side else briefing.players.get(side)
    text = f"{side} ({shortened(player, SIZE, 200)})" if player and player != side else side
    return LegendItem("side", text, livery, telling=player not in (None, "you", side))


def _zone(area: Area, livery: Livery) -> LegendItem:
    icon = "side" if not area.name else "zone" if area.limit is None else "limited"
    return LegendItem(icon, area.caption, livery)


def _list(heading: str, items: list[str], room: float) -> list[LegendItem]:
    """Return a heading and a list as lines of text, without breaking any item across lines."""
    lines = [heading] if items else []
    for item in (*(f"{item}," for item in items[:-1]), *items[-1:]):
        if width_of(f"{lines[-1]} {item}", SIZE) < room - ICON:
            lines[-1] += f" {item}"
        else:
            lines.append(item)
    return [LegendItem("", line, telling=True) for line in lines]


def _units(briefing: Briefing) -> list[LegendItem]:
    view = briefing.view
    left = sorted(
        (unit for unit in view.units.values() if not unit.fate), key=lambda u: not u.id.endswith(REAR)
    )
    pictures = {unit.type: picture_of(view, unit) for unit in left}
    order = {code: n for n, code in enumerate(view.scenario.tables.units)}
    codes = sorted(pictures, key=lambda code: order.get(code, len(order)))
    return [LegendItem("unit", pictures[code].type.name, picture=pictures[code]) for code in codes]


def _marks(briefing: Briefing, action: Action, looks: dict[str, Livery]) -> list[LegendItem]:
    view = briefing.view
    badges = sorted(
        {name for unit in view.units.values() if not unit.fate for name in conditions(view, unit)}
    )
    flights = [flight for turn in action.turns for flight in turn.flights if flight.hexes]
    results = {group.result for turn in action.turns for group in turn.fire.values()}
    shown = {
        "fired": any(turn.fire for turn in action.turns[-1:]),
        **{result: result in results for result in get_args(Result)},
        "ram": any(turn.rams for turn in action.turns),
        "overrun": any(turn.overruns for turn in action.turns),
        "cruise missile": bool(flights),
        "downed": any(not flight.exploded for flight in flights),
        "blast": any(flight.exploded for flight in flights),
        "mine explosion": any(turn.mines for turn in action.turns),
        **dict.fromkeys(badges, True),
        "destroyed": bool(action.losses),
    }
    moves = [
        LegendItem(
            "move" if turn is action.turns[-1] else "earlier",
            f"{turn.side}, turn {turn.number}",
            looks[turn.side],
        )
        for turn in action.turns
        if turn.trails and turn.side
    ]
    mines = {"road mine" if road else "mine": looks[side] for side, _, road in sorted(view.mines)}
    marks = [LegendItem(mark, _NAMES.get(mark, mark)) for mark, present in shown.items() if present]
    return moves + marks + [LegendItem(mine, mine, livery) for mine, livery in mines.items()]
