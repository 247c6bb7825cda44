"""The map in ASCII. A hex has three lines: its terrain, its number and what stands in it."""

import re
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import cycle
from string import ascii_lowercase

from pbem.board.hexes import Hex
from pbem.board.map import Board
from pbem.game.markers import shown_markers
from pbem.game.state import State
from pbem.game.trains import REAR
from pbem.game.units import Unit, id_order
from pbem.report.briefing import Briefing
from pbem.report.document.condition import ground_damage, markers_in_words, mines_of
from pbem.report.document.vocabulary import rewording
from pbem.report.maps import captions, deployment
from pbem.report.maps.action import Action, action_of
from pbem.report.maps.map_borders import sheet_of
from pbem.report.maps.sight import Sight, sight_of
from pbem.report.maps.terrain import present_terrain

_WIDTH = 78
_COLUMNS = 15  # as many as fit; a wider board is printed in strips that share a column
_SIDE_MARKS = "*:@$&!"
_TERRAIN = {
    "town": "HHH",
    "forest": "^^^",
    "swamp": '"""',
    "water": "www",
    "crater": "(_)",
    "rubble": "%%%",
    "beach": "...",
}
_CRATER_FLOOR = "(___)"
# The strokes of each hexside, clockwise from the north: column, line and character.
_STROKES = (
    ((2, 0, "_"), (3, 0, "_"), (4, 0, "_")),
    ((5, 1, "\\"), (6, 2, "\\")),
    ((6, 3, "/"), (5, 4, "/")),
    ((2, 4, "_"), (3, 4, "_"), (4, 4, "_")),
    ((0, 3, "\\"), (1, 4, "\\")),
    ((1, 1, "/"), (0, 2, "/")),
)


def write(briefing: Briefing) -> str:
    """Return the text map: the grid, its key, each side's units, and notes on what the grid cannot show."""
    view, action = briefing.view, action_of(briefing)
    sight = sight_of(briefing)
    cells, key = _cells(view, action, sight)
    lines = _wrapped(f"{briefing.game} - {captions.turn_caption(view)}")
    xs = [spot.x for spot in view.board.spots.values()]
    columns = range(min(xs), max(xs) + 1)
    for first in range(0, max(1, len(columns) - 1), _COLUMNS - 1):
        strip = columns[first : first + _COLUMNS]
        heading = [f"Columns {strip[0]:02} to {strip[-1]:02}"] if len(columns) > _COLUMNS else []
        if view.board.sheets[1:]:
            heading = _wrapped(_sheets_in(view.board, strip))
        lines += ["", *heading, *_grid(view.board, strip, cells)]
    for paragraph in (key, *_forces(view), list(_news(view, action)), _sight(sight)):
        if paragraph:
            lines += ["", *(line for text in paragraph for line in _wrapped(text))]
    return "\n".join(lines) + "\n"


def _ascii(text: str) -> str:
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.sub(r"[^ -~]", "?", re.sub(r"\s", " ", "".join(letters)))


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(_ascii(text), _WIDTH, subsequent_indent="    ", break_on_hyphens=False)


def _sheets_in(board: Board, columns: range) -> str:
    """Return a strip's heading, such as 'G1 columns 15 to 23, G2 columns 02 to 07', northern maps first."""
    numbers = defaultdict(list)
    for hex, spot in board.spots.items():
        if spot.x in columns:
            numbers[sheet_of(hex)].append(hex[-4:-2])
    return ", ".join(f"{name} columns {min(found)} to {max(found)}" for name, found in numbers.items())


def _side_mark(view: State, side: str) -> str:
    return _SIDE_MARKS[view.scenario.side_names.index(side) % len(_SIDE_MARKS)]


def _cells(view: State, action: Action, sight: Sight | None) -> tuple[dict[Hex, list[str]], list[str]]:
    """Return each hex's three lines, and the key to the signs that they use."""
    board, stacks = view.board, captions.stacks(view)
    terrain = present_terrain(board, view.terrain)
    cells = {hex: [_TERRAIN.get(kind, "   "), hex[-4:], ""] for hex, kind in terrain.items()}
    key = {sign: kind for kind, sign in _TERRAIN.items() if kind in terrain.values()}

    def mark(hexes: Iterable[Hex], sign: str, meaning: str, column: int | None = None) -> None:
        for hex in hexes:
            key[sign] = meaning
            if column is None:
                cells[hex][2] = sign
            else:
                cells[hex][0] = cells[hex][0][:column] + sign + cells[hex][0][column + 1 :]

    mark({hex for link in board.roads for hex in link}, "=", "road", 1)
    mark({hex for link in board.rails for hex in link}, "+", "railroad", 2)
    damage = {place: now for place, now in ground_damage(view).items() if place in cells}
    mark((hex for hex, now in damage.items() if now == "damaged"), "d", "damaged", 1)
    mark((hex for hex, now in damage.items() if now in ("cut", "bridge down")), "X", "road or rail cut", 1)
    for letter, area in zip(cycle(ascii_lowercase), deployment.areas(view)):
        mark(area.hexes, f"-{letter}-", area.caption)
    for turn in action.turns[-1:]:
        passed = {hex for trail in turn.trails.values() for hex in trail.hexes}
        mark(passed - stacks.keys(), "o", f"moved through by {turn.side}")
        flown = {hex for flight in turn.flights for hex in flight.hexes}
        mark(flown - stacks.keys(), "-->", "flown over by a cruise missile")
    mark((one.hex for one in shown_markers(view) if one.hex not in stacks), "[!]", "a marker, listed below")
    mark((hex for _, hex, _ in view.mines if hex not in stacks), "[m]", "mine")
    mark((loss.hex for loss in action.losses if not view.at(loss.hex)), "><", "unit lost")
    mark(sight.unseen if sight else (), "/////", f"out of sight of {sight and sight.unit}")
    for hex, kind in terrain.items():
        if kind == "crater":
            cells[hex][2] = _CRATER_FLOOR
    for hex, units in stacks.items():
        cells[hex][1:] = hex[-4:] + _side_mark(view, units[0].side), _stack(units)
    for sign, meaning, shown in (
        ("#", "ridge", board.ridges),
        ("~", "stream", board.streams),
        ("|", "(or =) in a hex's outline: the edge of a map", board.sheets[1:]),
        ("rear", "the rear of a train", any(units[0].id.endswith(REAR) for units in stacks.values())),
        ("+1", "(or +) after an id: more units share the hex", any(units[1:] for units in stacks.values())),
        ("hvy1", "(lower case) disabled or stuck", any(_halted(units[0]) for units in stacks.values())),
    ):
        if shown:
            key[sign] = meaning
    say = rewording(view.scenario)
    return cells, [f"{sign:>5}  {say(meaning)}" for sign, meaning in key.items()] + captions.stats_key(view)


def _halted(unit: Unit) -> bool:
    return unit.status in ("disabled", "stuck")


def _stack(units: list[Unit]) -> str:
    """Return the first unit's id and a count of the others, in five characters.

    A dot stands for what is left out, so that a shortened id is never another unit's.
    """
    name = _ascii(units[0].id.lower() if _halted(units[0]) else units[0].id)
    name = REAR.strip() if name.endswith(REAR) else name
    more = f"+{len(units) - 1}" if units[1:] else ""
    if len(name + more) <= 5:
        return name + more
    room = 5 - len(more[:1])
    if len(name) > room:
        number = name[len(name.rstrip("0123456789")) :][-2:]
        name = f"{name[: room - len(number) - 1]}.{number}"
    return name + more[:1]


def _grid(board: Board, columns: range, cells: dict[Hex, list[str]]) -> list[str]:
    spots = {hex: spot for hex, spot in board.spots.items() if spot.x in columns}
    names = {spot: hex for hex, spot in board.spots.items()}
    top = min((spot.y for spot in spots.values()), default=0)
    canvas: defaultdict[int, list[str]] = defaultdict(lambda: [" "] * _WIDTH)
    for hex, spot in spots.items():
        x, y = (spot.x - columns[0]) * 5, (spot.y - top) * 2
        for strokes, beyond in zip(_STROKES, spot.around(), strict=True):
            side = {hex, names.get(beyond)}
            sign = "#" if side in board.ridges else "~" if side in board.streams else ""
            border = sheet_of(hex) != sheet_of(names.get(beyond, hex))
            for dx, dy, stroke in strokes:
                stroke = stroke if not border else "=" if stroke == "_" else "|"
                canvas[y + dy][x + dx] = sign or stroke
        terrain, number, content = cells[hex]
        canvas[y + 1][x + 2 : x + 5] = terrain
        canvas[y + 2][x + 1 : x + 6] = number.ljust(5)
        canvas[y + 3][x + 1 : x + 6] = f"{content:^5}"
    return ["".join(canvas[y]).rstrip() for y in sorted(canvas)]


def _forces(view: State) -> Iterator[list[str]]:
    for side in view.scenario.side_names:
        units = sorted(view.force(side), key=lambda unit: id_order(unit.id))
        items = [_ascii(f"{unit.hex or 'off '} {captions.description(view, unit)}") for unit in units]
        if items:
            width = max(map(len, items)) + 3
            across = max(1, _WIDTH // width)
            rows = (items[n : n + across] for n in range(0, len(items), across))
            heading = f"{side} (marked {_side_mark(view, side)} after the hex number)"
            yield [heading, *("  " + "".join(item.ljust(width) for item in row) for row in rows)]


def _sight(sight: Sight | None) -> list[str]:
    if not sight:
        return []
    near = " ".join(hex for hex in sight.in_range if hex in sight.unseen) or "none"
    hexes = f"Out of sight of {sight.unit} in {sight.hex}, within its range of {sight.range}: {near}"
    return [hexes, *(f"{sight.unit} does not see {id}, as {why}." for id, why in sight.enemies.items())]


def _news(view: State, action: Action) -> Iterator[str]:
    """Yield notes on what the grid has no room for, such as losses, mines, entry edges and roads."""
    if action.losses:
        yield "Lost: " + ", ".join(loss.in_words(view) for loss in action.losses)
    for turn in action.turns:
        for flight in (flight for flight in turn.flights if flight.hexes):
            end = "exploded" if flight.exploded else "lost"
            yield f"Cruise missile of {flight.side}: {' '.join(flight.hexes)}, {end}"
        for name, hexes in (("Overrun in", turn.overruns), ("Mine exploded in", turn.mines)):
            yield from [f"{name} {', '.join(hexes)}"] * bool(hexes)
    for side in view.scenario.side_names:
        if mines := mines_of(view, side):
            yield f"Mines of {side}: {', '.join(mines)}"
    if markers := markers_in_words(view):
        yield f"Markers: {'; '.join(markers)}"
    if fallen := [place for place, now in ground_damage(view).items() if now == "bridge down"]:
        yield f"Bridges down: {', '.join(fallen)}"
    if units := deployment.waiting(view):
        yield "Waiting to enter: " + ", ".join(unit.id for unit in units)
    for gate in deployment.gates(view):
        yield f"{gate.side} {gate.verb} by the {gate.edge} edge."
    for name, lines in (("Road", view.board.spec.roads), ("Railway", view.board.spec.rails)):
        for line in lines:
            yield f"{name}: {' '.join(view.board.read_hexes(line, name))}"
