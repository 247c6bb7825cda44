"""Line of sight. Under the base rules nothing blocks it, except for a laser (7.02, 12.02)."""

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.lasers import line_fault
from pbem.rules.engine.hooks import hook


@hook
def obstacle(state: State, viewer: Unit, hex: Hex, target: Unit | None = None) -> str:
    """Return a clause that says what hides the hex, or `target` in it, from the viewer; or "" if nothing."""
    fault = state.type_of(viewer).laser and line_fault(state, viewer, hex)
    return f"{fault.message[0].lower()}{fault.message[1:-1]}" if fault else ""
