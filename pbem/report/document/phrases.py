"""The words for units, weapons and dice that every part of a report shares."""

from itertools import groupby
from typing import get_args

from pbem.game import events as ev
from pbem.game.figures import armament
from pbem.game.scenario.model import Scenario
from pbem.game.scenario.objectives import VictoryLevel
from pbem.game.scenario.tables import Kind, UnitType
from pbem.game.scenario.zones import Zone
from pbem.game.state import State
from pbem.game.units import Unit, id_order
from pbem.report.document.blocks import unbroken
from pbem.text import listed

_KINDS = get_args(Kind)
_KEYWORDS = ("NONE", "ALL", "YES", "STAY", "DISMOUNT", "CRUISE", "EARLY")
_WEAPONS = ("main", "secondary", "gun", "missile", "rack", "internal", "ap")


def weapon_name(state: State, weapon: str, count: int = 1) -> str:
    """'main battery', or for any other count than one, 'main batteries'."""
    known = state.scenario.tables.weapons.get(weapon)
    name = known.name if known else {"internal": "stored missile"}.get(weapon, weapon)
    if count == 1 or name == "SP":
        return name
    return f"{name[:-1]}ies" if name.endswith("y") else f"{name}s"


def weapons(state: State, weapon: str, count: int) -> str:
    """'1 main battery', '2 AP guns'."""
    return f"{count} {weapon_name(state, weapon, count)}"


def rolled(roll: ev.Roll) -> str:
    """'Die #3 rolls 5', 'Dice #3-4 roll 5 + 2 = 7'."""
    if len(roll.dice) == 1:
        return f"Die #{roll.number} rolls {roll.total}"
    last = roll.number + len(roll.dice) - 1
    return f"Dice #{roll.number}-{last} roll {' + '.join(map(str, roll.dice))} = {roll.total}"


def die_and_result(roll: ev.Roll | None, result: str) -> str:
    return f"{rolled(roll) if roll else 'No die needed'}: {result}."


def short_die(roll: ev.Roll, result: str) -> str:
    """For where there are many: '#3=5 (X)', or with no result '#4=1'."""
    return unbroken(f"#{roll.number}={roll.total}" + (f" ({result})" if result else ""))


def attackers(state: State, shots: tuple[ev.Shot, ...], verb: str = "") -> str:
    """'HVY1 and O1 (1 main battery)', and then the verb in the form that agrees."""
    names = [_attacker(state, unit, list(run)) for unit, run in groupby(shots, lambda shot: shot.unit)]
    return listed(names) + (f" {verb}{'' if names[1:] else 's'}" if verb else "")


def _attacker(state: State, unit_id: str, shots: list[ev.Shot]) -> str:
    """The unit, and which weapons unless it fired all of its only kind."""
    unit = state.units.get(unit_id)
    used = {shot.weapon: shot.count for shot in shots}
    if unit is None or (state.type_of(unit).kind != "ogre" and used == (armament(state, unit) or used)):
        return unit_id
    return f"{unit_id} ({', '.join(weapons(state, shot.weapon, shot.count) for shot in shots)})"


def part_lost(event: ev.Event) -> tuple[str, int] | None:
    """What the event takes from a unit, as `weapons` would name it, and how many."""
    match event:
        case ev.TreadsLost():
            return "tread", event.treads
        case ev.SquadsLost():
            return "squad", event.squads
        case ev.StructureLost():
            return "SP", event.points
        case ev.WeaponLost():
            return event.weapon, 1
    return None


def is_bridge(state: State, place: str) -> bool:
    """Whether damage here is a bridge's: a water hex, or a hexside."""
    return state.board.terrain.get(place, "water") == "water"


def standing_order(subject: str, words: tuple[str, ...]) -> str:
    """As a player would write it."""
    choice = ", ".join(words) or "default"
    keyword = words[1:] == () and choice in _KEYWORDS
    return f"standing {subject} {choice.lower() if keyword else choice}"


def printed_figures(kind: UnitType, with_defense: bool = True) -> str:
    """What is on the counter: 'attack 2, range 2, defense 2, move 4+3'."""
    if kind.kind in ("unknown", "dummy"):
        return ""
    parts = []
    if kind.attack:
        guns = f"{kind.guns} guns of " if kind.guns > 1 else ""
        guns = "any gun: " if kind.kind == "train" else guns
        parts += [f"{guns}attack {kind.attack}", f"range {kind.range}"]
    if with_defense and kind.kind not in ("ogre", "building"):
        parts.append(f"defense {kind.defense}")
    if kind.kind not in ("train", "building"):
        parts.append(f"move {kind.move}+{kind.second_move}" if kind.second_move else f"move {kind.move}")
    if kind.launched:
        parts.append("one cruise missile")
    return ("each squad: " if kind.kind == "infantry" else "") + ", ".join(parts)


def level_in_words(level: VictoryLevel) -> str:
    """A level may name a nation, and the player knows only the sides."""
    named = not level.winner or level.winner.lower() in level.level.lower()
    return level.level if named else f"{level.level} ({level.winner} wins)"


def whereabouts(unit: Unit) -> str:
    """'at 0412', 'waiting to enter', 'destroyed'."""
    return f"at {unit.hex}" if unit.hex else fate_of(unit) or "waiting to enter"


def fate_of(unit: Unit) -> str | None:
    return "captured" if unit.captured else unit.fate


def units_of(state: State, side: str) -> list[Unit]:
    """All that a side has or had: armor, infantry and then the rest, by type and id."""
    units = (unit for unit in state.units.values() if unit.side == side)
    return sorted(units, key=lambda u: (_KINDS.index(state.type_of(u).kind), u.type, id_order(u.id)))


def in_sheet_order(counts: dict[str, int]) -> list[tuple[str, int]]:
    """Weapons as a record sheet lists them. A stored game has its keys sorted, so their order is no guide."""
    rank = {weapon: place for place, weapon in enumerate(_WEAPONS)}
    return sorted(counts.items(), key=lambda item: (rank.get(item[0], len(rank)), item[0]))


def zone_in_words(scenario: Scenario, name: str) -> str:
    zone = scenario.zones[name]
    spans = (("rows", zone.rows), ("columns", zone.columns))
    area = ", ".join(f"{what} {span.replace('-', ' to ')}" for what, span in spans if span)
    plain = zone == Zone(rows=zone.rows, columns=zone.columns, hexes=zone.hexes)
    return zone.about or (plain and listed(filter(None, (area, *zone.hexes.split())))) or f"the {name} area"
