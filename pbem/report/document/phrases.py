"""The words for units, weapons and dice that every part of a report shares."""

from itertools import groupby
from typing import get_args

from pbem.game import events as ev
from pbem.game.figures import armament, movement_points
from pbem.game.scenario.model import Scenario
from pbem.game.scenario.objectives import VictoryLevel
from pbem.game.scenario.tables import BUILDING, UNKNOWN, Kind, UnitType
from pbem.game.scenario.zones import Zone
from pbem.game.state import State
from pbem.game.units import Unit, id_order
from pbem.report.document.blocks import unbroken
from pbem.text import counted, listed

_KINDS = get_args(Kind)
_KEYWORDS = ("NONE", "ALL", "YES", "STAY", "DISMOUNT", "CRUISE", "EARLY")
_WEAPONS = ("main", "secondary", "gun", "missile", "rack", "internal", "ap")


def weapon_name(state: State, weapon: str, count: int = 1) -> str:
    """Return a weapon's name, such as 'main battery', in the plural unless `count` is 1."""
    known = state.scenario.tables.weapons.get(weapon)
    name = known.name if known else {"internal": "stored missile"}.get(weapon, weapon)
    if count == 1 or name == "SP":
        return name
    return f"{name[:-1]}ies" if name.endswith("y") else f"{name}s"


def weapons(state: State, weapon: str, count: int) -> str:
    """Return a count with the weapon's name, such as '1 main battery' or '2 AP guns'."""
    return f"{count} {weapon_name(state, weapon, count)}"


def rolled(roll: ev.Roll) -> str:
    """Return a roll in words, such as 'Die #3 rolls 5' or 'Dice #3-4 roll 5 + 2 = 7'."""
    if len(roll.dice) == 1:
        return f"Die #{roll.number} rolls {roll.total}"
    last = roll.number + len(roll.dice) - 1
    return f"Dice #{roll.number}-{last} roll {' + '.join(map(str, roll.dice))} = {roll.total}"


def die_and_result(roll: ev.Roll | None, result: str) -> str:
    """Return a sentence such as 'Die #3 rolls 5: X.' or 'No die needed: X.'"""
    return f"{rolled(roll) if roll else 'No die needed'}: {result}."


def die_in_passing(roll: ev.Roll | None, result: str) -> str:
    """Return the end of a sentence about a lesser attack, such as '#3=5: X.' or 'no die: X.'"""
    die = f"#{roll.number}={roll.total}" if roll else "no die"
    return f"{die}: {result}."


def short_die(roll: ev.Roll, result: str) -> str:
    """Return a roll in short form, for long lists: '#3=5 (X)', or with no result '#4=1'."""
    return unbroken(f"#{roll.number}={roll.total}" + (f" ({result})" if result else ""))


def attackers(state: State, shots: tuple[ev.Shot, ...], verb: str = "") -> str:
    """Return who fired the shots, such as 'HVY1 and O1 (1 main battery)', then `verb` made to agree."""
    names = [_attacker(state, unit, list(run)) for unit, run in groupby(shots, lambda shot: shot.unit)]
    return listed(names) + (f" {verb}{'' if names[1:] else 's'}" if verb else "")


def _attacker(state: State, unit_id: str, shots: list[ev.Shot]) -> str:
    """Return the unit's id, with the weapons fired if it is an Ogre or did not fire all that it has."""
    unit = state.units.get(unit_id)
    used = {shot.weapon: shot.count for shot in shots}
    if unit is None or (state.type_of(unit).kind != "ogre" and used == (armament(state, unit) or used)):
        return unit_id
    arms = ", ".join(map(_as_ordered, shots))
    return f"{unit_id} {arms}" if arms.isalpha() else f"{unit_id} ({arms})"


def _as_ordered(shot: ev.Shot) -> str:
    """Return a shot's weapons as an order names them: 'main', '2 secondary', '1 squad'."""
    if shot.weapon in ("gun", "squad"):
        return counted(shot.count, shot.weapon)
    return shot.weapon if shot.count == 1 and shot.weapon != "ap" else f"{shot.count} {shot.weapon}"


def part_lost(event: ev.Event) -> tuple[str, int] | None:
    """Return the part that the event takes from a unit and how many, as arguments for `weapons`, or None."""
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
    """Return whether damage at this place means a fallen bridge: it is a water hex or a hexside."""
    return state.board.terrain.get(place, "water") == "water"


def standing_order(subject: str, words: tuple[str, ...]) -> str:
    """Return a standing order as a player would write it."""
    choice = ", ".join(words) or "default"
    keyword = words[1:] == () and choice in _KEYWORDS
    return f"standing {subject} {choice.lower() if keyword else choice}"


def printed_figures(kind: UnitType) -> str:
    """Return the figures on a unit type's counter, such as 'attack 2, range 2, defense 2, move 4+3'."""
    if kind.kind in ("unknown", "dummy"):
        return ""
    parts = []
    if kind.attack:
        guns = f"{kind.guns} guns of " if kind.guns > 1 else ""
        guns = "any gun: " if kind.kind == "train" else guns
        parts += [f"{guns}attack {kind.attack}", f"range {kind.range}"]
    if kind.kind not in ("ogre", "building"):
        parts.append(f"defense {kind.defense}")
    if kind.kind not in ("train", "building"):
        parts.append(f"move {kind.move}+{kind.second_move}" if kind.second_move else f"move {kind.move}")
    if kind.launched:
        parts.append("one cruise missile")
    return ("each squad: " if kind.kind == "infantry" else "") + ", ".join(parts)


def counter_figures(state: State, unit: Unit, squads: int = 1) -> str:
    """Return a unit's figures as its counter prints them, such as '2/2 D2 M4+3'. Infantry has `squads`."""
    kind = state.type_of(unit)
    if kind.kind in ("unknown", "dummy"):
        return ""
    parts, times = [], squads if unit.squads else 1
    if kind.attack:
        guns = f"{kind.guns} x " * (kind.guns > 1 and kind.kind != "train")
        parts.append(f"{guns}{kind.attack * times}/{kind.range}")
    if kind.kind not in ("ogre", "building") and unit.defense is None:  # else `remarks` gives it
        parts.append(f"D{kind.defense * times}")
    if kind.move and kind.kind != "train":
        parts.append(f"M{movement_points(state, unit)}" + f"+{kind.second_move}" * bool(kind.second_move))
    return " ".join(parts + ["cruise missile"] * bool(kind.launched))


def level_in_words(level: VictoryLevel) -> str:
    """Return a victory level's name, with the winning side added if the name does not include it.

    A level may be named for a nation, while the player knows only the sides' names.
    """
    named = not level.winner or level.winner.lower() in level.level.lower()
    return level.level if named else f"{level.level} ({level.winner} wins)"


def points_in_words(state: State) -> str:
    """Return each team's victory points, such as 'red 18, blue 22' or 'red and green 30 (18+12), blue 22'."""
    words = []
    for team in dict.fromkeys(map(state.scenario.team_of, state.points)):
        points = [state.points[side] for side in team]
        words.append(f"{listed(team)} {sum(points)}" + f" ({'+'.join(map(str, points))})" * bool(team[1:]))
    return ", ".join(words)


def whereabouts(unit: Unit) -> str:
    """Return where a unit is, such as 'at 0412', 'waiting to enter' or 'destroyed'."""
    return f"at {unit.hex}" if unit.hex else fate_of(unit) or "waiting to enter"


def fate_of(unit: Unit) -> str | None:
    """Return 'captured', 'destroyed' or 'escaped', or None for a unit that is still in the game."""
    return "captured" if unit.captured else unit.fate


def units_of(state: State, side: str) -> list[Unit]:
    """Return every unit that a side has or had: armor, infantry and then the rest, by type and id."""
    units = (unit for unit in state.units.values() if unit.side == side)
    return sorted(units, key=lambda u: (_KINDS.index(state.type_of(u).kind), u.type, id_order(u.id)))


def in_sheet_order(counts: dict[str, int]) -> list[tuple[str, int]]:
    """Return (weapon, count) pairs in the order of a record sheet.

    The dict's own order is no guide, since a stored game has its keys sorted.
    """
    rank = {weapon: place for place, weapon in enumerate(_WEAPONS)}
    return sorted(counts.items(), key=lambda item: (rank.get(item[0], len(rank)), item[0]))


def zone_in_words(scenario: Scenario, name: str) -> str:
    """Return a zone's description, or else its rows, columns and hexes, or else 'the NAME area'."""
    zone = scenario.zones[name]
    spans = (("rows", zone.rows), ("columns", zone.columns))
    area = ", ".join(f"{what} {span.replace('-', ' to ')}" for what, span in spans if span)
    plain = zone == Zone(rows=zone.rows, columns=zone.columns, hexes=zone.hexes)
    return zone.about or (plain and listed(filter(None, (area, *zone.hexes.split())))) or f"the {name} area"


def is_face_down(unit: Unit) -> bool:
    """Return whether a view shows the unit only as a face-down counter."""
    return unit.type in (UNKNOWN, BUILDING)
