"""The line by which a sheet plays the movement phase to its end, and goes no further.

No order says just that. A shot whose condition can never hold does it, and spends nothing. The judge records
that shot as skipped, which is no news to either side, so reports tell only that the phase ended.
"""

import re

from pbem.board.hexes import Hex
from pbem.game.events import Skipped

_SHAPE = re.compile(r"if (.+) destroyed and not \1 destroyed then fire ")


def stop_line(witness: str, gun: str, hex: Hex) -> str:
    """Return the line, given a unit whose fate is not in doubt, a gun as an order names it, and any hex."""
    return f"if {witness} destroyed and not {witness} destroyed then fire {gun} at {hex}"


def is_stop(event: Skipped) -> bool:
    return bool(_SHAPE.match(event.order))
