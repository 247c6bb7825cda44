"""The sections on what each side has left, what it has just lost, and the score."""

from collections.abc import Collection
from itertools import groupby

from msgspec.structs import replace

from pbem.game import events as ev
from pbem.game.figures import movement_points, weapon_of
from pbem.game.map_corrections import map_corrections
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Block, Item, RecordSheet, Section, Track, unbroken
from pbem.report.document.condition import ground_damage, markers_in_words, mines_of, remarks
from pbem.report.document.phrases import (
    counter_figures,
    fate_of,
    in_sheet_order,
    is_face_down,
    level_in_words,
    part_lost,
    points_in_words,
    standing_order,
    units_of,
    weapon_name,
    weapons,
    whereabouts,
)
from pbem.rules.turn.criteria import tested_units
from pbem.rules.turn.victory import level_reached, levels, points_decide, surviving_strength
from pbem.text import capital, counted, listed

_FATES: dict[type[ev.Event], str] = {
    ev.Destroyed: "destroyed",
    ev.Captured: "captured",
    ev.Crippled: "crippled",
    ev.Disabled: "disabled",
    ev.Bogged: "bogged down",
    ev.Stuck: "stuck",
}
_FOUND_OUT = "found out"
_DAMAGE = {
    "bridge down": "Bridges down",
    "cut": "Road or railroad cut",
    "damaged": "Damaged, with any road or railroad cut",
    "rubble": "Rubble",
    "crater": "Craters",
}


def force_sections(briefing: Briefing, on_sheets: Collection[str] = ()) -> list[Section]:
    """Return the sections that give the position.

    They hold each side's units (the reader's first), the reader's standing orders, changed terrain and
    markers. The reader's own counters are left to the blank sheet, if there is one, and so are the face-up
    counters of the sides `on_sheets`.
    """
    view = briefing.view
    forces = []
    for side in _sides(briefing):
        units = units_of(view, side)
        tracked = [unit for unit in units if view.type_of(unit).treads and (view.result or not unit.fate)]
        counters = [unit for unit in units if not view.type_of(unit).treads and not unit.fate]
        blocks: list[Block] = [record_sheet(view, unit) for unit in tracked]
        if side in on_sheets:
            counters = [unit for unit in counters if is_face_down(unit)]
        if not (briefing.wants_orders and side == briefing.side):
            blocks += _roster(view, counters)
        blocks += [*_gone(view, [unit for unit in units if unit not in tracked]), *_stores(briefing, side)]
        forces.append(Section(_whose(briefing, side), blocks))
    own, *others = forces
    if briefing.wants_orders and len(others) == 1 and {type(block) for block in own.blocks} == {RecordSheet}:
        sheets = [
            replace(one, title=f"Your {one.title}") for one in own.blocks if isinstance(one, RecordSheet)
        ]
        forces = [Section(f"Forces: yours and {_sides(briefing)[1]}'s", [*sheets, *others[0].blocks])]
    return [*forces, _standing_orders(briefing), _ground(view), _markers(view)]


def _sides(briefing: Briefing) -> list[str]:
    """Return the sides in the order to list them: the reader, then its allies, then the rest."""
    scenario, reader = briefing.view.scenario, briefing.side
    team = scenario.team_of(reader) if reader else ()
    return sorted(scenario.side_names, key=lambda side: (side != reader, side not in team))


def _whose(briefing: Briefing, side: str) -> str:
    scenario, reader = briefing.view.scenario, briefing.side
    if side == reader:
        return f"Your forces ({side})"
    if reader and scenario.allied(reader, side):
        return f"Forces: {side}, your ally"
    allies = [other for other in scenario.team_of(side) if other != side]
    return f"Forces: {side}" + (f", allied with {listed(allies)}" if allies else "")


def record_sheet(view: State, unit: Unit) -> RecordSheet:
    kind = view.type_of(unit)
    tracks = []
    for code, full in in_sheet_order(kind.weapons):
        figures = ""
        if code != "internal":
            weapon = weapon_of(view, unit, code)
            figures = f"{weapon.attack}/{weapon.range}"
            figures += f" D{weapon.defense}" * (kind.kind == "ogre")
        tracks.append(Track(capital(weapon_name(view, code, full)), unit.weapons.get(code, 0), full, figures))
    move = movement_points(view, unit)
    slower = f", falling to {move - 1} at {(move - 1) * kind.treads // kind.move}" if move > 1 else ""
    tracks.append(Track("Treads", unit.treads, kind.treads, f"move {move}{slower}"))
    defense = [f"defense {kind.defense}"] * (kind.kind != "ogre")
    title = [f"{unit.id}, {kind.name}", whereabouts(unit), *defense, *remarks(view, unit)]
    return RecordSheet(", ".join(title[:2] if unit.fate else title), tracks)


def _roster(view: State, units: list[Unit]) -> list[Block]:
    blocks: list[Block] = []
    for kind, group in groupby(units, view.type_of):
        counters = list(group)
        plainest = min(counters, key=lambda unit: unit.defense is not None)
        figures = "each squad " * bool(plainest.squads) + counter_figures(view, plainest)
        heading = f"{kind.name} ({figures}):" if figures else f"{kind.name}:"
        blocks.append(Item(heading, _counters(view, counters), joint=","))
    return blocks


def _gone(view: State, units: list[Unit]) -> list[Block]:
    """Return items for the units that have escaped. Losses are told as they happen, and again at the end."""
    fates = ("escaped", "captured", "destroyed") if view.result else ("escaped",)
    gone = ((fate, [unit.id for unit in units if fate_of(unit) == fate]) for fate in fates)
    return [Item(f"{capital(fate)}: {', '.join(map(unbroken, ids))}") for fate, ids in gone if ids]


def _counters(view: State, units: list[Unit]) -> list[str]:
    """Return where each unit is. Units that are only waiting to enter are listed together."""
    waiting = [unit.id for unit in units if unit.hex is None and not remarks(view, unit)]
    shared = set(waiting) if waiting[1:] else set()
    parts = [_counter(view, unit) for unit in units if unit.id not in shared]
    parts += [f"{', '.join(map(unbroken, waiting))} waiting to enter"] * bool(shared)
    return parts


def _counter(view: State, unit: Unit) -> str:
    where, extra = unbroken(f"{unit.id} {whereabouts(unit)}"), [*map(unbroken, remarks(view, unit))]
    if not extra:
        return where
    return f"{where} ({', '.join(extra)})" if extra[1:] else unbroken(f"{where} ({extra[0]})")


def _stores(briefing: Briefing, side: str) -> list[Block]:
    """Return items for a side's off-map missiles, mines and dummies.

    For an enemy, they give the number of mines and dummies that the scenario allows, which is public.
    """
    view, own = briefing.view, briefing.view.scenario.side(side)
    blocks: list[Block] = []
    if own.missiles:
        blocks.append(Item(f"Cruise missiles off the map: {view.offboard[side]} of {own.missiles}"))
    if mines := mines_of(view, side):
        blocks.append(Item(f"Mines: {', '.join(map(unbroken, mines))}"))
    friendly = briefing.side is not None and view.scenario.allied(briefing.side, side)
    if own.setup and not friendly:
        counts = ((own.setup.mines, "mine", ""), (own.setup.dummies, "dummy", "dummies"))
        if hidden := [counted(*count) for count in counts if count[0]]:
            blocks.append(Item(f"The scenario gives {side} {listed(hidden)}."))
    return blocks


def _standing_orders(briefing: Briefing) -> Section:
    standing = sorted(briefing.view.standing.items())
    own = [standing_order(subject, words) for (side, subject), words in standing if side == briefing.side]
    if not own or briefing.view.result:
        return Section("")
    return Section("Your standing orders", [*map(Item, own)])


def _ground(view: State) -> Section:
    damage = ground_damage(view)
    lists = {name: [place for place in damage if damage[place] == kind] for kind, name in _DAMAGE.items()}
    items: list[Block] = [Item(f"{name}: {', '.join(places)}") for name, places in lists.items() if places]
    if corrected := [f"{place} {now}" for place, now in map_corrections(view).items()]:
        items.append(Item(f"Corrected by the moderator: {'; '.join(corrected)}"))
    return Section("Changed terrain", items)


def _markers(view: State) -> Section:
    return Section("Markers", [Item(text) for text in markers_in_words(view)])


def losses(briefing: Briefing) -> list[Block]:
    """Return the losses in the briefing's chapters, as one item for each side that had any."""
    view = briefing.view
    parts: dict[str, dict[str, int]] = {}
    fates: dict[str, str] = {}
    for event in (event for chapter in briefing.chapters for event in chapter.events):
        unit = getattr(event, "unit", "")
        if fate := _FATES.get(type(event)):
            dummy = unit in view.units and view.type_of(view.units[unit]).kind == "dummy"
            fates[unit] = _FOUND_OUT if dummy else fate
        elif loss := part_lost(event):
            _add(parts, unit, *loss)
    blocks: list[Block] = []
    for side in _sides(briefing):
        own = [unit.id for unit in units_of(view, side)]
        clauses = [
            f"{listed(named)} {fate}"
            for fate in (*_FATES.values(), _FOUND_OUT)
            if (named := [unit for unit in own if fates.get(unit) == fate])
        ]
        clauses += [
            f"{unit} lost {listed(weapons(view, part, count) for part, count in parts[unit].items())}"
            for unit in own
            if unit in parts and fates.get(unit) != "destroyed"
        ]
        if clauses:
            whose = "Your losses" if side == briefing.side else f"Losses for {side}"
            text = f"{whose}: {'; '.join(clauses)}."
            blocks.append(Item(text, _strength_left(view, side), tone="harm", joint=""))
    return blocks


def _add(parts: dict[str, dict[str, int]], unit: str, part: str, count: int) -> None:
    lost = parts.setdefault(unit, {})
    lost[part] = lost.get(part, 0) + count


def _strength_left(view: State, side: str) -> list[str]:
    """Return the side's attack strength, if a victory level tests it and no face-down counter hides it."""
    tests = [one for level in levels(view) for one in level.when if one.side == side and one.strength]
    if not tests or view.result or any(view.type_of(unit).kind == "unknown" for unit in view.force(side)):
        return []
    return [f"Strength left: {surviving_strength(view, tested_units(view, tests[0]))}."]


def score(briefing: Briefing) -> list[Block]:
    """Return an item with the victory points and the result that they would give, if points count."""
    view = briefing.view
    if not view.turn or view.result or not points_decide(view):  # the verdict gives a finished game's
        return []
    only_points = all(test.lead is not None for level in levels(view) for test in level.when)
    level = level_reached(view) if only_points else None
    outlook = [f"If it ended now: {level_in_words(level)}."] if level else []
    return [Item(f"Points: {points_in_words(view)}.", outlook, joint="")]
