"""Reading the units and hexes, in any sequence, from an order such as `clear 0611 with INF1, INF2`."""

import re
from collections.abc import Collection
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.game.units import Unit
from pbem.orders.model import Special
from pbem.rules.engine.names import able_to, hex_named, own_unit, unit_named
from pbem.rules.engine.play import Illegal, Play

_HEX = re.compile(r"([A-Z][A-Z0-9]*-)?[0-9]{3,4}")
_LINKS = ("WITH", "AT", "IN", "TO", "VIA", "AND", "ON", "OFF", "FROM", "INTO", "BY")


class OrderWords(NamedTuple):
    """The units, hexes and keywords that an order names."""

    units: list[Unit]
    hexes: list[Hex]
    words: list[str]


def read(play: Play, order: Special, example: str, known: Collection[str] = ()) -> OrderWords:
    """Sort an order's words into units, hexes and the keywords in `known`.

    Linking words such as "with" are skipped. Any other word is refused, with `example` as advice.
    """
    units: dict[str, Unit] = {}
    hexes, words = [], []
    for word in (word for word in order.words if word not in _LINKS):
        if word in known:
            words.append(word)
        elif _HEX.fullmatch(word):
            hexes.append(hex_named(play.state, word))
        elif (
            re.search("[A-Z].*[0-9]", word)
            or word in play.state.units
            or play.scenario.tables.type_named(word)
        ):
            unit = unit_named(play, word)
            units[unit.id] = unit
        else:
            raise Illegal(None, f"`{word.lower()}` means nothing here. Write, for example: {example}")
    return OrderWords(list(units.values()), hexes, words)


def workers(play: Play, units: list[Unit], verb: str) -> list[Unit]:
    """Return the infantry among `units`, refusing any that is not the sender's, on foot and able to act."""
    found = [unit for unit in units if play.state.type_of(unit).kind == "infantry"]
    for unit in found:
        able_to(play, own_unit(play, unit.id), verb)
        if unit.riding and not play.unsure(unit.riding, "health"):
            raise Illegal("5.113", f"{unit.id} is riding {unit.riding}, and must be on foot to {verb}.")
    return found


def has_moved(unit: Unit) -> bool:
    """Whether the unit has moved, mounted or dismounted this turn. Valid only in the first movement phase."""
    return bool(unit.activity.spent or unit.activity.handled or unit.activity.entered)
