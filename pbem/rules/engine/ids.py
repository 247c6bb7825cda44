"""The ids of new counters. No id tells anything of a face-down counter, whose own id is a secret (13.05).

So a new id is chosen as if there were none, and a face-down counter that has it goes by its alias instead.
"""

import re
from itertools import count

from pbem.game.apply import apply
from pbem.game.events import Renamed
from pbem.game.units import Unit, id_order
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.names import by_id
from pbem.rules.engine.play import Illegal, Play


@hook
def next_id(play: Play, code: str, by_code: bool = False) -> str:
    """The next id for a new unit of this type: HVY1, HVY2..., and for Ogres O1, O2...

    A type with a stem of its own makes JEEP1, or `by_code` GEV1. The two share their numbers.
    """
    kind = play.scenario.tables.units[code]
    plain = "O" if kind.kind == "ogre" else code
    public = [id_order(unit.alias or "" if unit.hidden else unit.id) for unit in play.state.units.values()]
    number = max((number for stem, number, _ in public if stem in (plain, kind.stem)), default=0) + 1
    return f"{plain if by_code else kind.stem or plain}{number}"


@hook
def is_taken(play: Play, id: str) -> bool:
    """As far as the sender knows."""
    return by_id(play, id) is not None


def check_new_id(play: Play, parent: Unit, typed: str | None) -> None:
    """The id that an order gives to a counter split off this one, if it gives any."""
    if typed is None:
        return
    stem, first, _ = id_order(next_id(play, parent.type))
    free = next(id for number in count(first) if not by_id(play, id := f"{stem}{number}"))
    if is_taken(play, typed) and not play.unsure(typed, "place"):
        raise Illegal("5.023", f"The id {typed} is taken. {free} is free.")
    if not re.fullmatch(r"[A-Z]{1,8}[0-9]{1,4}", typed):
        raise Illegal("5.023", f"{typed} cannot be an id. Use letters and then a number, such as {free}.")


def new_id(play: Play, parent: Unit, typed: str | None) -> str:
    """The id of a counter split off this one: as typed, or else the next."""
    id = typed or next_id(play, parent.type)
    if not typed:
        play.note(f"The new counter is {id}.")
    make_way(play, id)
    return id


@hook
def make_way(play: Play, id: str) -> None:
    """Free this id for a new counter. Only the face-down counter's own side learns that it was held."""
    holder = play.state.units.get(id)
    if not (holder and holder.hidden and holder.alias):
        return
    play.emit_secret(holder.side, event := Renamed(id, holder.alias))
    if id in play.start.units:  # where the new counter would be taken for the old one
        play.start = play.start.copy()
        apply(play.start, event)
    if play.scenario.allied(play.side, holder.side):
        play.renamed[id] = holder.alias
        play.note(f"The face-down {id} goes by {holder.alias} after this sheet, as a new counter has its id.")
