"""A game of any length and size, in which every turn is the same work whatever the dice.

Each lane has an Ogre and a heavy tank of each side. On each turn every tank moves, and fires at the treads
of the enemy Ogre in its lane. The Ogres stand still, and have treads enough to last.
"""

from pathlib import Path
from typing import NamedTuple

from bench.timing import require
from pbem import Judge, read_sheet
from pbem.game.loading.load import read_scenario
from pbem.game.scenario.model import Scenario

NAME = "drill"
_SIDES = ("blue", "red")
_COLUMNS, _LANE_ROWS = 25, 8
_HEAD = """
rules = "gev"
[map]
columns = 25
rows = 32
[tables.units.MARK-III]
treads = 900
"""


class Drill(NamedTuple):
    """The size of a drill game: its number of lanes, and the number of sheets to play."""

    lanes: int
    sheets: int

    @property
    def scenario(self) -> Scenario:
        return read_scenario(_HEAD + "".join(map(self._side, range(len(_SIDES)))), NAME)

    def play(self, home: Path) -> bytes:
        """Play the game in a new home, and return its transcript."""
        with Judge(home) as judge:
            game = judge.new_game(NAME, self.scenario, {side: f"{side}@example.org" for side in _SIDES})
            for number in range(self.sheets):
                side, text = self.sheet(number)
                receipt = judge.submit(game, side, read_sheet(text))
                require(receipt.accepted, f"the drill is refused: {receipt.verdict.check.problems}")
            return judge.export(game)

    def sheet(self, number: int) -> tuple[str, str]:
        """Return the side and the text of the sheet with this number, counted from 0."""
        turn, seat = divmod(number, len(_SIDES))
        lanes, row = range(self.lanes), 3 - turn % 2
        moves = [f"move HVY{_number(lane, seat)} {_hex(lane, 1 - seat, row)}" for lane in lanes]
        shots = [f"fire HVY{_number(lane, seat)} at O{_number(lane, 1 - seat)} treads" for lane in lanes]
        return _SIDES[seat], "\n".join(moves + shots)

    def _side(self, seat: int) -> str:
        units = "".join(
            f'{{ id = "O{_number(lane, seat)}", type = "MARK-III", at = "{_hex(lane, seat, 1)}" }},'
            f'{{ id = "HVY{_number(lane, seat)}", type = "HVY", at = "{_hex(lane, 1 - seat, 2)}" }},'
            for lane in range(self.lanes)
        )
        return f'[[sides]]\nname = "{_SIDES[seat]}"\nunits = [{units}]\n'


def _number(lane: int, seat: int) -> int:
    return 2 * lane + seat + 1


def _hex(lane: int, half: int, row: int) -> str:
    band, column = divmod(lane, _COLUMNS)
    return f"{column + 1:02}{band * _LANE_ROWS + half * _LANE_ROWS // 2 + row:02}"
