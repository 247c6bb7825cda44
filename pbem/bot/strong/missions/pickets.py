"""Where infantry stands to shoot down cruise missiles before they come near enough to harm a prize."""

from pbem.board.hexes import Hex
from pbem.bot.goals import Goals
from pbem.game.figures import movement_points
from pbem.game.state import State

_RING = (5, 6)  # a picket's distance from the prize: it fires where a blast can do no harm (10.04)


def off_the_ring(distance: int) -> int:
    """Return how many hexes out of place a picket is at this distance from the prize."""
    return max(_RING[0] - distance, distance - _RING[1], 0)


def faces_missiles(view: State, side: str) -> bool:
    """Whether an enemy has cruise missiles off the board."""
    return any(left for name, left in view.offboard.items() if not view.scenario.allied(name, side))


def picketed(goals: Goals) -> Hex | None:
    """Return the hex of a fixed prize that cruise missiles threaten, or None."""
    view = goals.view
    wards = goals.wards if faces_missiles(view, goals.side) and not goals.by_points else ()
    return next((ward.hex for ward in wards if not (movement_points(view, ward) or ward.speed)), None)
