"""Words for how a unit differs from its printed counter, and the ground from the printed map."""

from pbem.game import ground
from pbem.game.entry_exit import entry_in_words
from pbem.game.markers import shown_markers
from pbem.game.state import State
from pbem.game.trains import halves, speed_name
from pbem.game.units import Unit
from pbem.report.document.phrases import is_bridge
from pbem.text import counted


def remarks(view: State, unit: Unit) -> list[str]:
    """Return short phrases for a unit's figures that are not the printed ones, and then for its condition."""
    kind = view.type_of(unit)
    found = [counted(unit.squads, "squad")] if unit.squads else []
    found += [unit.title] * bool(unit.title) + [f"worth {unit.points}"] * (unit.points is not None)
    if unit.hex is None and unit.gate and not unit.fate:
        found.append(f"enters {entry_in_words(view, unit)}")
    if unit.defense is not None:
        found.append(f"defense {unit.defense}")
    if unit.sp:
        found.append(f"{unit.sp} SP")
    if unit.worn:
        found.append(f"{max(0, kind.ramming_treads - unit.worn)} of {kind.ramming_treads} treads")
    if kind.kind == "train":
        found += [f"was the rear of {unit.rear_of}"] * bool(unit.rear_of)
        found += [f"speed {speed_name(unit.speed)}"] * leads(view, unit)
        found += [counted(guns, "gun")] if (guns := unit.weapons.get("gun")) else []
    if unit.disabled_until is not None and not unit.crippled:
        found.append(f"disabled until turn {unit.disabled_until}")
    states = {
        "bogged down": unit.bogged,
        "not alerted": unit.asleep,
        f"not before turn {unit.due}": unit.due > max(view.turn, 1),
        "crippled": unit.crippled,
        "stuck": unit.stuck,
        f"riding {unit.riding}": unit.riding,
        "under the bridge": unit.under,
        "submerged": ground.submerged(view, unit) and not unit.under,
        f"no attack in turn {unit.drained}": is_drained(view, unit),
        "face down" + (f" as {unit.alias}" if unit.alias not in (None, unit.id) else ""): unit.hidden,
    }
    return found + [words for words, holds in states.items() if holds]


def leads(view: State, half: Unit) -> bool:
    """Return whether `half` is the leading half of its train."""
    return [unit.id for unit in halves(view, half)[:1]] == [half.id]


def is_drained(view: State, unit: Unit) -> bool:
    """Return whether the turn in which a laser may not attack is this one or is still to come (12.06)."""
    if unit.drained is None:
        return False
    order = view.order
    return (unit.drained, order.index(unit.side)) >= (view.turn, order.index(view.to_move or unit.side))


def ground_damage(view: State) -> dict[str, str]:
    """Return the damage at each hex or hexside that has any, whether from the start or through play."""
    damage = sorted((view.board.damage | view.terrain).items())
    return {place: "bridge down" if is_bridge(view, place) else now for place, now in damage}


def markers_in_words(view: State) -> list[str]:
    """Return a phrase for each marker, such as '0505: hulk (HVY1)' or 'INF1 in 0607: roof'.

    Markers of one name that have no unit and no details share a phrase, which lists their hexes.
    """
    markers, found = shown_markers(view), []
    for marker in markers:
        plain = not (marker.unit or marker.details)
        hexes = [other.hex for other in markers if other == marker._replace(hex=other.hex)]
        where = f"{marker.unit} in {marker.hex}" if marker.unit else " ".join(hexes) if plain else marker.hex
        found.append(f"{where}: {marker.text}")
    return list(dict.fromkeys(found))


def mines_of(view: State, side: str) -> list[str]:
    """Return the side's mines that the view shows, each as '0505' or '0506 (2, road)'."""
    found = []
    for (owner, hex, road), count in sorted(view.mines.items()):
        notes = ", ".join([str(count)] * (count > 1) + ["road"] * road)
        if owner == side:
            found.append(f"{hex} ({notes})" if notes else hex)
    return found
