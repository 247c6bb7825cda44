"""Choosing the parts of a large board to show at full size, as close-ups."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.game.figures import movement_points
from pbem.game.state import State
from pbem.report.briefing import Briefing
from pbem.report.maps.action import Action
from pbem.report.maps.deployment import areas
from pbem.report.maps.geometry import CAPTION_HEIGHT, HALF_HEIGHT, PITCH, RADIUS, WIDTH, Layout, Window

COLUMNS = 10
_SIDE_MARGIN = (WIDTH - (COLUMNS - 1) * PITCH - 2 * RADIUS) // 2
# Heights are in levels. A level is half a row, because every other column is half a hex lower.
_FEWEST_LEVELS = 5
LOWEST = CAPTION_HEIGHT + (_FEWEST_LEVELS + 1) * HALF_HEIGHT
_SURROUNDINGS = 1  # levels shown above and below the hexes that a close-up is for

# What a hex is worth, by what is in it. The focus is a missile's end, or the unit whose sight is shown.
_FOCUS, _FIGHT, _THREAT, _UNIT, _GROUND = 600, 200, 30, 10, 1
_NEAR = 6  # an enemy within this many hexes is a threat
_MOVER = 1.5  # how much more a unit is worth if its side has orders to write
_PRICES = (1.5, 6, 14, 30, 50)  # what a level must be worth to be shown, from the least choosy


class _Place(NamedTuple):
    column: int
    level: int


class _Block(NamedTuple):
    """The places from `left` for COLUMNS columns, and from `top` to `bottom`, and what they are worth."""

    worth: float
    left: int
    top: int
    bottom: int

    def holds(self, place: _Place) -> bool:
        return 0 <= place.column - self.left < COLUMNS and self.top <= place.level <= self.bottom


def interest(briefing: Briefing, action: Action, readable: bool) -> dict[Hex, float]:
    """Return what each hex is worth in a close-up.

    Fighting is worth most, then units near an enemy, then other units, and last the ground that is open to
    whoever has orders to write. If the overview is `readable`, it is enough for the last two, bar stacks.
    """
    view = briefing.view
    movers = [side for side in view.awaiting if side == briefing.side] or view.awaiting
    near = {
        side: view.board.within((enemy.hex for enemy in view.enemies(side) if enemy.hex), _NEAR)
        for side in view.scenario.side_names
    }
    worth: defaultdict[Hex, float] = defaultdict(float)
    for unit, hex in ((unit, unit.hex) for unit in view.units.values() if unit.hex):
        quiet = 0 if readable and len(view.at(hex)) == 1 else _UNIT
        value = _FOCUS if unit.id == briefing.watcher else _THREAT if hex in near[unit.side] else quiet
        worth[hex] += value * (_MOVER if unit.side in movers else 1)
    for value, hexes in _events(action):
        for hex in hexes:
            worth[hex] += value
    for hex in () if readable else _open_ground(view, movers):
        worth[hex] += _GROUND
    return worth


def _events(action: Action) -> Iterator[tuple[int, set[Hex]]]:
    for turn in action.turns:
        fought = {*(hex for line in turn.fire for hex in line), *turn.rams, *turn.overruns, *turn.mines}
        yield _FIGHT if turn is action.turns[-1] else _THREAT, fought
        yield _FOCUS, {flight.hexes[-1] for flight in turn.flights if flight.hexes}
    yield _FIGHT, {loss.hex for loss in action.losses}


def _open_ground(view: State, sides: Collection[str]) -> set[Hex]:
    """Return the hexes in which these sides may set up, and those within a move of their units."""
    found = {hex for area in areas(view) if area.side in sides for hex in area.hexes}
    for unit in (unit for side in sides for unit in view.force(side)):
        found |= view.board.within((unit.hex,) if unit.hex else (), movement_points(view, unit))
    return found


def windows(worth: Mapping[Hex, float], layout: Layout, room: int) -> list[Window]:
    """Return windows on the hexes that are worth most, best first. Together they are at most `room` high.

    A higher price leaves out more of the quiet ground. The price that shows the most in this room is taken.
    """
    places = {_place(layout, hex): value for hex, value in worth.items() if value}
    return _best(tuple(places.items()), layout, room)


@lru_cache(maxsize=4)  # a second reader's are often the same
def _best(places: tuple[tuple[_Place, float], ...], layout: Layout, room: int) -> list[Window]:
    choices = (_choose(dict(places), layout, room, price) for price in _PRICES)
    return max(choices, key=lambda choice: choice[0])[1]


def _choose(
    unseen: dict[_Place, float], layout: Layout, room: int, price: float
) -> tuple[float, list[Window]]:
    """Take the windows that are worth this price while there is room. Return their worth, and them."""
    found: list[Window] = []
    total = 0.0
    for name in ascii_uppercase:
        levels = (room - CAPTION_HEIGHT) // HALF_HEIGHT - 1
        if not unseen or levels < _FEWEST_LEVELS:
            break
        block = max(_blocks(unseen, layout, levels - 2 * _SURROUNDINGS, price))
        if block.worth <= 2 * _SURROUNDINGS * price:
            break
        found.append(window := _window(name, block, layout))
        room -= window.height + CAPTION_HEIGHT
        shown = block._replace(top=window.top // HALF_HEIGHT, bottom=window.bottom // HALF_HEIGHT - 2)
        total += sum(value for place, value in unseen.items() if shown.holds(place))
        unseen = {place: value for place, value in unseen.items() if not shown.holds(place)}
    return total, found


def _place(layout: Layout, hex: Hex) -> _Place:
    x, y = layout.centres[hex]
    return _Place(int(x - RADIUS) // PITCH, int(y) // HALF_HEIGHT - 1)


def _blocks(
    worth: Mapping[_Place, float], layout: Layout, most_levels: int, price: float
) -> Iterator[_Block]:
    """Yield the best block that starts in each column."""
    last = max(0, layout.columns - COLUMNS)
    for left in range(last + 1):
        levels: defaultdict[int, float] = defaultdict(float)
        for (column, level), value in worth.items():
            west, east = column - left, left + COLUMNS - 1 - column
            if west >= 0 and east >= 0:
                # A hex is worth less near a side that cuts off its neighbours, which also centres the block.
                inset = min(west if left else COLUMNS, east if left < last else COLUMNS)
                levels[level] += value * (1 - 0.3 / 3**inset)
        rows, best = sorted(levels.items()), (0.0, 0, 0)
        for first, (top, _) in enumerate(rows):
            total = 0.0
            for bottom, value in rows[first:]:
                if bottom - top >= most_levels:
                    break
                total += value
                if (net := total - (bottom - top + 1) * price) > best[0]:
                    best = net, top, bottom
        yield _Block(best[0], left, *best[1:])


def _window(name: str, block: _Block, layout: Layout) -> Window:
    """Return the window that shows the block's hexes whole, with their surroundings."""
    levels = max(_FEWEST_LEVELS, block.bottom - block.top + 1 + 2 * _SURROUNDINGS)
    height = min((levels + 1) * HALF_HEIGHT, int(layout.height))
    top = (block.top + block.bottom + 1 - levels) // 2 * HALF_HEIGHT
    top = max(0, min(top, int(layout.height) - height))
    return Window(name, block.left * PITCH - _SIDE_MARGIN, top, WIDTH, height)
