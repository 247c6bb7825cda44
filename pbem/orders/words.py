"""The words of the order language, for the code that meets them outside a whole order.

The grammar, grammar/orders.lark, is where a spelling is added. Code asks here, and keeps no list of its own.
"""

from functools import lru_cache

from pbem.orders.model import Fire, UnitTarget
from pbem.orders.parser import parse_line

# The orders of options.
SPECIAL = (
    *("detonate", "mines", "bail", "shove", "clear", "repair", "demolish"),
    *("level", "disable", "group", "charge", "kamikaze", "jump"),
)
# Each word that can begin a line, and the order that it begins. A test holds this table to the grammar.
VERBS = {
    verb: verb
    for verb in (
        *("move", "fire", "place", "second", "attack", "if", "overrun", "launch", "split", "join", "mount"),
        *("dismount", "speed", "reserve", "standing", "say", "salt", "pass", "pause", "resign"),
        *("schedule", "arm", "ceasefire", "orders", "end", *SPECIAL),
    )
} | {
    **{"moves": "move", "mv": "move", "2nd": "second", "deploy": "place", "merge": "join"},
    **{"fires": "fire", "shoot": "fire", "shoots": "fire", "attacks": "attack"},
}


@lru_cache(maxsize=256)
def part_named(words: str) -> str | None:
    """The part of an Ogre that these words name, in any spelling that `fire` takes: "sb" is "secondary"."""
    match parse_line(f"fire O1 at O2 {words}"):
        case Fire(targets=[UnitTarget("O2", part)], disable=False) if part not in ("front", "rear"):
            return part
    return None
