"""What a unit can see. Under the rulebook that is everything, unless the unit is a laser (7.02, 12.02)."""

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.lasers import line_fault
from pbem.rules.engine.hooks import hook


@hook
def obstacle(state: State, viewer: Unit, hex: Hex, target: Unit | None = None) -> str:
    """What hides the hex, or this unit in it, from a viewer on the map, as a clause. Empty if nothing."""
    fault = state.type_of(viewer).laser and line_fault(state, viewer, hex)
    return f"{fault.message[0].lower()}{fault.message[1:-1]}" if fault else ""
