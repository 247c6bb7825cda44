"""The board and the counters of a web page. They are drawn once, and the page's script moves the counters."""

from collections.abc import Collection
from typing import Any

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.document.blocks import sanitized
from pbem.report.document.condition import ground_damage
from pbem.report.maps.counters import Counter, counter, liveries
from pbem.report.maps.geometry import HALF_HEIGHT, Point
from pbem.report.maps.terrain import ground_of


class BoardDrawing:
    """The drawing of a web page's board, and of each distinct counter that the page needs."""

    def __init__(self, view: State) -> None:
        self.ground, self.looks = ground_of(view), liveries(view)
        self.hexes = sorted(view.board.spots)
        self.counters: list[Counter] = []

    def face(self, view: State, unit: Unit) -> int:
        """Return the index in `counters` of the unit's counter as it looks at present, adding it if new."""
        drawn = counter(view, unit, self.looks[unit.side], Point(0, 0))
        # Keep only what the template reads of the unit, so that a unit which has only moved keeps its face.
        drawn = drawn._replace(unit=Unit(sanitized(unit.id), "", "", hex="0", crippled=unit.disabled))
        if drawn not in self.counters:
            self.counters.append(drawn)
        return self.counters.index(drawn)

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
        colours = [[side, look.line] for side, look in self.looks.items()]
        return {"columns": columns, "width": layout.width, "height": layout.height, "colours": colours}

    def drawing(self) -> dict[str, Any]:
        """Return the variables for `board.svg.j2`. Call `face` for every unit first."""
        pictures = {one.picture.id: one.picture for one in self.counters}
        return {"ground": self.ground, "counters": self.counters, "pictures": list(pictures.values())}


def marks_of(view: State, damage: bool = False) -> dict[Hex, str]:
    """Return a label for each hex with a known mine, and with `damage`, for each that play has damaged."""
    marks = {hex: "road mine" if road else "mine" for _, hex, road in sorted(view.mines)}
    for place, word in ground_damage(view).items() if damage else ():
        if place in view.terrain:
            marks |= {hex: word for hex in view.board.spots if place.startswith(hex)}
    return marks
