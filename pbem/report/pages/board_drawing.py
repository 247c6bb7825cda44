"""The board and the counters of a page. They are drawn once, and the page's script moves them about."""

from collections.abc import Collection
from typing import Any

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.document.blocks import inert
from pbem.report.document.condition import ground_damage
from pbem.report.maps.counters import Counter, counter, liveries
from pbem.report.maps.geometry import HALF_HEIGHT, Point
from pbem.report.maps.terrain import ground_of


class Scenery:
    def __init__(self, view: State) -> None:
        self.ground, self.looks = ground_of(view), liveries(view)
        self.hexes = sorted(view.board.spots)
        self.counters: list[Counter] = []

    def face(self, view: State, unit: Unit) -> int:
        """The number of the counter that shows the unit as it is now."""
        drawn = counter(view, unit, self.looks[unit.side], Point(0, 0))
        # All that the drawing reads of the unit itself, so that a unit which has only moved keeps its face.
        drawn = drawn._replace(unit=Unit(inert(unit.id), "", "", hex="0", crippled=unit.disabled))
        if drawn not in self.counters:
            self.counters.append(drawn)
        return self.counters.index(drawn)

    def area(self, hexes: Collection[Hex]) -> str:
        """A set of hexes as the lengths of runs, out and in by turns, along the board's list."""
        runs = [0]
        for hex in self.hexes:
            if (hex in hexes) == bool(len(runs) % 2):
                runs.append(0)
            runs[-1] += 1
        return " ".join(map(str, runs))

    def data(self) -> dict[str, Any]:
        """Each column is its name, its first row, where that lies, and its length."""
        layout = self.ground.layout
        columns: list[list[Any]] = []
        following = None
        for hex in self.hexes:
            name, row, (x, y) = hex[:-2], int(hex[-2:]), layout.centres[hex]
            if (name, row, x, y) != following:
                columns.append([name, row, x, y, 0])
            columns[-1][-1] += 1
            following = (name, row + 1, x, y + 2 * HALF_HEIGHT)
        colours = [[side, look.line] for side, look in self.looks.items()]
        return {"columns": columns, "width": layout.width, "height": layout.height, "colours": colours}

    def drawing(self) -> dict[str, Any]:
        """For `board.svg.j2`. Ask for every face first."""
        pictures = {one.picture.id: one.picture for one in self.counters}
        return {"ground": self.ground, "counters": self.counters, "pictures": list(pictures.values())}


def marks_of(view: State, damage: bool = False) -> dict[Hex, str]:
    """A word for each hex with a known mine, and if asked, for ground that play has changed."""
    marks = {hex: "road mine" if road else "mine" for _, hex, road in sorted(view.mines)}
    for place, word in ground_damage(view).items() if damage else ():
        if place in view.terrain:
            marks |= {hex: word for hex in view.board.spots if place.startswith(hex)}
    return marks
