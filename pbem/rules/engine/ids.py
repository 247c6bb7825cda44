"""Choosing ids for new counters without giving away the secret id of a face-down counter (13.05).

A new id is chosen as if the secret ids did not exist. A face-down counter that already has the chosen id
gives it up, and goes by its alias from then on.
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
    """Return the next id for a new unit of this type: HVY1, HVY2..., and for Ogres O1, O2...

    If the scenario gives the type its own id prefix, the id is JEEP1, say, or with `by_code` GEV1. The two
    prefixes share one series of numbers.
    """
    kind = play.scenario.tables.units[code]
    plain = "O" if kind.kind == "ogre" else code
    stems = (plain, kind.stem)
    public = [unit.alias or "" if unit.hidden else unit.id for unit in play.state.units.values()]
    number = max([0, *[number for stem, number, _ in map(id_order, public) if stem in stems]]) + 1
    return f"{plain if by_code else kind.stem or plain}{number}"


@hook
def is_taken(play: Play, id: str) -> bool:
    """Return whether a unit has this id, as far as the sheet's sender knows."""
    return by_id(play, id) is not None


def check_new_id(play: Play, parent: Unit, typed: str | None) -> None:
    """Raise Illegal if the id typed for a counter split off `parent` is taken or malformed (5.023)."""
    if typed is None:
        return
    stem, first, _ = id_order(next_id(play, parent.type))
    free = next(id for number in count(first) if not by_id(play, id := f"{stem}{number}"))
    if is_taken(play, typed) and not play.unsure(typed, "place"):
        raise Illegal("5.023", f"The id {typed} is taken. {free} is free.")
    if not re.fullmatch(r"[A-Z]{1,8}[0-9]{1,4}", typed):
        raise Illegal("5.023", f"{typed} cannot be an id. Use letters and then a number, such as {free}.")


def new_id(play: Play, parent: Unit, typed: str | None) -> str:
    """Return the id for a counter split off `parent`, as typed or else the next, and free it for use."""
    id = typed or next_id(play, parent.type)
    if not typed:
        play.note(f"The new counter is {id}.")
    make_way(play, id)
    return id


@hook
def make_way(play: Play, id: str) -> None:
    """Free an id for a new counter, by renaming any face-down counter that has it to its alias.

    Only the face-down counter's own side and its allies learn of this.
    """
    holder = play.state.units.get(id)
    if not (holder and holder.hidden and holder.alias):
        return
    play.emit_secret(holder.side, event := Renamed(id, holder.alias))
    if id in play.start.units:  # rename it there too, or the new counter would be mistaken for it
        play.start = play.start.copy()
        apply(play.start, event)
    if play.scenario.allied(play.side, holder.side):
        play.renamed[id] = holder.alias
        play.note(f"The face-down {id} goes by {holder.alias} after this sheet, as a new counter has its id.")
