"""Which terrain blocks a line of sight (2.02, 2.03)."""

from pbem.board.hexes import Hex
from pbem.board.straight_lines import hexes_touched
from pbem.game.state import State

BLOCKING = ("forest", "swamp", "town")


def blocking_hexes(state: State, origin: Hex, hex: Hex) -> list[Hex]:
    """Return the forest, swamp and town hexes that block the line from `origin` to `hex`, nearest first."""
    if state.board.plain or state.board.distance(origin, hex) < 2:
        return []
    return [one for one in hexes_touched(state.board, origin, hex) if state.terrain_at(one) in BLOCKING]
