"""Where the enemy can reach and fire in its next turn."""

from pbem.board.hexes import Hex
from pbem.errors import InputError
from pbem.game.scenario.model import Side
from pbem.game.state import State
from pbem.game.units import Unit, id_order
from pbem.report.table import looking
from pbem.report.table.answers import Block, Choice, Offer, Pick, Shade, Words
from pbem.report.table.draft import Draft
from pbem.rules.advice.threats import Danger, danger_to
from pbem.text import listed

_KEY = "Dark red is where it can move, and light red what it could then hit."
_NUMBERS = "A number is all the attack strength that could be brought on your units there."


def danger(draft: Draft, pick: Pick) -> Offer:
    """Answer ("danger",) for all the enemy, or ("danger", UNIT) for one unit."""
    state = draft.state
    if pick[2:]:
        raise InputError("Reach is shown for one enemy unit, or for all.")
    unit = draft.unit(pick[1]) if pick[1:] else None
    if unit and state.scenario.allied(draft.side, unit.side):
        raise InputError(f"{unit.id} is not an enemy.")
    title = looking.name_in_full(state, unit) if unit else "The enemy's reach"
    back = Choice("Done", pick=("units", unit.id) if unit else ())
    if why := _nothing_to_show(state, unit):
        return Offer(title=title, blocks=[Words(why)], main=back)
    found = danger_to(draft.side, state, unit.id if unit else None)
    shades: dict[Hex, Shade] = dict.fromkeys(sorted(found.fire), "fire")
    shades |= dict.fromkeys(sorted(found.reach), "reach")
    tags = _tags(state, found)
    enemies = [unit] if unit else list(state.enemies(draft.side))
    sides = [
        side for side in state.scenario.sides if not (unit or state.scenario.allied(draft.side, side.name))
    ]
    blocks: list[Block] = [Words(_in_words(found, unit, bool(tags)))]
    if omitted := _left_out(state, enemies, sides):
        blocks.append(Words(f"Left out: {listed(omitted)}.", "aside"))
    return Offer(
        title=title,
        subtitle="In its next turn" + ", after your moves so far" * draft.plays,
        blocks=blocks,
        shades=shades | ({unit.hex: "chosen"} if unit and unit.hex else {}),
        tags=tags,
        focus=list(shades) if unit else [],
        main=back,
    )


def _nothing_to_show(state: State, unit: Unit | None) -> str:
    if state.result:
        return "The game is over."
    if unit and unit.fate:
        return f"{unit.id} is out of the game."
    if unit and state.type_of(unit).kind == "unknown":
        return f"{unit.id} is face down, so its move and its range are not known."
    return ""


def _tags(state: State, found: Danger) -> dict[Hex, str]:
    """Return, for each hex, the most that could be fired at one of the reader's units there."""
    strongest: dict[Hex, float] = {}
    for id in (*found.strength, *sorted(found.rammed)):
        if hex := state.units[id].hex:
            strongest[hex] = max(strongest.get(hex, 0), found.strength.get(id, 0))
    contact = "overrun" if state.scenario.uses_overruns else "ram"
    return {hex: f"{strength:g}" if strength else contact for hex, strength in strongest.items()}


def _in_words(found: Danger, unit: Unit | None, tagged: bool) -> str:
    if not found.reach and not found.fire:
        return f"{unit.id} can neither move nor fire." if unit else "No enemy in view can move or fire."
    if not unit:
        numbers = _NUMBERS if tagged else "None of your units is in range."
        return f"{_KEY} {numbers}"
    hit = listed(sorted({*found.strength, *found.rammed}, key=id_order))
    key = _KEY if found.reach else "It cannot move. Light red is what it could hit."
    return f"{key} It could attack {hit or 'none of your units'}."


def _left_out(state: State, enemies: list[Unit], sides: list[Side]) -> list[str]:
    """Return the dangers from these units, and from off the map, that the shading does not show."""
    kinds = [state.type_of(unit) for unit in enemies]
    dangers = {
        "face-down counters": any(kind.kind == "unknown" for kind in kinds),
        "cruise missiles": any(state.offboard[side.name] for side in sides)
        or any(kind.launched for kind in kinds),
        "second moves": any(kind.second_move for kind in kinds),
        "overruns by anything but an Ogre": state.scenario.uses_overruns
        and any(kind.move and kind.kind != "ogre" for kind in kinds),
        "reinforcements yet to be rolled": any(side.reinforcements for side in sides),
    }
    return [name for name, applies in dangers.items() if applies]
