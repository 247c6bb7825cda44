"""Which of the sender's units a group such as `GEV1-4`, `all HVY` or `all in 0809` stands for."""

from contextlib import suppress

from pbem.game.trains import REAR, train_id
from pbem.game.units import Unit, id_order
from pbem.orders.model import Firer, Group
from pbem.rules.engine.names import hex_named, id_stems, own_unit, types_named, unit_named
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.text import listed


def units_in(play: Play, group: Group, left_out: tuple[str, ...] = ()) -> list[Unit]:
    """Return the units that fit the group, in order of id, whether or not they can act.

    Its scope is not looked at. Raise Illegal if none fits, or if the group could mean other units.
    """
    state, hex = play.state, group.hex and hex_named(play.state, group.hex)
    own = [unit for unit in state.units.values() if unit.side == play.side]
    own = [unit for unit in own if not unit.id.endswith(REAR) or state.units[train_id(unit)].fate]
    if group.kind and group.numbers:
        (first, last), stems = group.numbers, id_stems(play, group.kind, own)
        own = [one for one in own if (id := id_order(one.id))[0] in stems and first <= id[1] <= last]
    elif group.kind:
        own = _of_kind(play, group.kind, own)
    if hex and not (own := [unit for unit in own if unit.hex == hex]):
        raise Illegal(None, f"You have no {'such ' * bool(group.kind)}unit in {hex} when this line comes up.")
    if not own:
        raise Illegal(None, f"You have no unit with an id in this range of {group.kind}s.")
    if group.count:
        _check_count(group, [unit for unit in own if not play.start.units.get(unit.id, unit).fate])
    omitted = {unit.id for name in left_out for unit in _of_kind(play, name, list(state.force(play.side)))}
    found = (unit for unit in own if not unit.fate and unit.id not in omitted)
    return sorted(found, key=lambda unit: id_order(unit.id))


def _of_kind(play: Play, word: str, units: list[Unit]) -> list[Unit]:
    """Return those of the units that a type means, or else the one unit of this name."""
    codes = types_named(play.state, word)
    if not codes or word in play.state.units:
        return [own_unit(play, word)]
    if not (found := [unit for unit in units if unit.type in codes]):
        raise Illegal(None, f"You have no unit of the type {word}.")
    types = sorted({unit.type for unit in found if not play.start.units.get(unit.id, unit).fate})
    if word.startswith("TANK") and types[1:]:
        raise Ambiguous(None, f"{word} could be {listed(types, 'or')}, or all of those. Name the types.")
    return found


def _check_count(group: Group, units: list[Unit]) -> None:
    """Raise Ambiguous unless a group such as `both heavies` has just as many units as it says."""
    ids = listed([unit.id for unit in units[:20]] + ["more"] * (len(units) > 20))
    if len(units) != group.count:
        count = f"This is for {group.count}" if group.kind else "This line names no unit"
        raise Ambiguous(None, f"{count}, and you have {ids or 'none'}. Write the ids that you mean.")
    if group.count > 1 and (counter := next((unit for unit in units if unit.squads == group.count), None)):
        raise Ambiguous(None, f"This could be {ids}, or the {group.count} squads of {counter.id}. Write ids.")


def id_of(play: Play, member: str | Firer) -> str | None:
    """Return the id of the sender's unit that a name means, or None if the name is faulty."""
    with suppress(Illegal):
        return train_id(unit_named(play, member if isinstance(member, str) else member.unit, own=True))
    return None
