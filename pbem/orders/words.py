"""The words of the order language, for code that must recognise them outside a whole order.

A new spelling is added to grammar/orders.lark. Other code looks words up here, and keeps no list of its own.
"""

from functools import lru_cache

from pbem.orders.model import Fire, UnitTarget
from pbem.orders.parser import parse_line

# The verbs of the orders that only an option allows.
SPECIAL = (
    *("detonate", "mines", "bail", "shove", "clear", "repair", "demolish"),
    *("level", "disable", "group", "charge", "kamikaze", "jump"),
)
# Each word that can begin a line, and its standard verb. A test checks this table against the grammar.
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
    """Return the Ogre part that these words name in any spelling that `fire` takes: "sb" is "secondary"."""
    match parse_line(f"fire O1 at O2 {words}"):
        case Fire(targets=[UnitTarget("O2", part)], disable=False) if part not in ("front", "rear"):
            return part
    return None
