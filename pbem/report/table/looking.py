"""What a tap on a hex tells: its terrain, its units and their record sheets. The pad shows the same words."""

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game import ground
from pbem.game.markers import shown_markers
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.document.condition import remarks
from pbem.report.document.phrases import counter_figures, printed_figures
from pbem.report.sections.forces import record_sheet
from pbem.report.table.answers import Block, Record, Words
from pbem.text import capital, listed

_COMPASS = ("N", "NE", "SE", "S", "SW", "NW")


def terrain_in_words(view: State, hex: Hex) -> str:
    """Return a hex's terrain and all that lies on it, such as "Town, road, stream to the NE"."""
    board, terrain = view.board, view.terrain_at(hex)
    words: list[str] = [terrain, *["damaged"] * (view.damage_at(hex) == "damaged")]
    words += ["bridge"] * ground.river_bridge(view, hex) + ["bridge down"] * ground.fallen_bridge(view, hex)
    cut = "cut " * ground.is_cut(view, hex)
    words += [f"{cut}road"] * (hex in board.road_hexes) + [f"{cut}railroad"] * (hex in board.rail_hexes)
    beside = {board.spots[near]: near for near in board.neighbours(hex)}
    around = list(zip(_COMPASS, map(beside.get, board.spots[hex].around()), strict=True))
    for name, hexsides in (("ridge", board.ridges), ("stream", board.streams)):
        if ways := [way for way, near in around if frozenset((hex, near)) in hexsides]:
            words.append(f"{name} to the {listed(ways)}")
    words += [f"{side}'s {'road ' * road}mine" for side, where, road in sorted(view.mines) if where == hex]
    words += [marker.text for marker in shown_markers(view) if marker.hex == hex and not marker.unit]
    return capital(", ".join(words))


def name_in_full(view: State, unit: Unit) -> str:
    name = view.type_of(unit).name
    return unit.id if unit.id.rstrip("0123456789") == name else f"{unit.id}, {name}"


def condition(view: State, unit: Unit) -> list[str]:
    """Return how the unit differs from its printed counter, with any marker on it."""
    return [*remarks(view, unit), *(one.text for one in shown_markers(view) if one.unit == unit.id)]


def in_brief(view: State, unit: Unit) -> str:
    """Return a unit's side, figures and condition, for a row of a list."""
    figures = "" if unit.treads else counter_figures(view, unit, unit.squads or 1)
    return ", ".join(filter(None, (unit.side, figures, *condition(view, unit))))


def description(view: State, unit: Unit) -> list[Block]:
    """Return a unit's figures in words, and its record sheet if it has one."""
    kind = view.type_of(unit)
    if kind.treads:
        *weapons, treads = record_sheet(view, unit).tracks
        notes, record = condition(view, unit), Record((treads, *weapons))
        return [Words(f"{capital(', '.join(notes))}.", "aside"), record] if notes else [record]
    shown = kind if unit.defense is None else replace(kind, defense=unit.defense)
    figures = printed_figures(shown)
    notes = [note for note in condition(view, unit) if note != f"defense {unit.defense}"]
    sentences = filter(None, (figures, ", ".join(notes)))
    return [Words(" ".join(f"{capital(sentence)}." for sentence in sentences), "aside")]
