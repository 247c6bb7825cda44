"""The sections on what each side has left, what it has just lost, and the score."""

from itertools import groupby

from pbem.game import events as ev
from pbem.game.figures import movement_points, printed_strength, weapon_of
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Block, Item, Paragraph, RecordSheet, Section, Track, unbroken
from pbem.report.document.condition import ground_damage, markers_in_words, mines_of, remarks
from pbem.report.document.phrases import (
    fate_of,
    in_sheet_order,
    level_in_words,
    part_lost,
    printed_figures,
    standing_order,
    units_of,
    weapon_name,
    weapons,
    whereabouts,
)
from pbem.rules.turn.victory import level_reached, levels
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


def force_sections(briefing: Briefing) -> list[Section]:
    """Return the sections that give the position.

    They hold the record sheets, each side's other units (the reader's first), the reader's standing orders,
    changed terrain and markers.
    """
    view = briefing.view
    with_sheets: list[Unit] = []
    forces = []
    for side in _sides(briefing):
        units = units_of(view, side)
        with_sheets += [unit for unit in units if view.type_of(unit).treads]
        counters = [unit for unit in units if not view.type_of(unit).treads]
        blocks = [*_roster(view, counters), *_stores(briefing, side), *_strength(view, counters)]
        forces.append(Section(_whose(briefing, side), blocks))
    ogres = all(view.type_of(unit).kind == "ogre" for unit in with_sheets)
    sheets = Section(
        "Ogre record sheets" if ogres else "Record sheets",
        [_record_sheet(view, unit) for unit in with_sheets],
    )
    return [sheets, *forces, _standing_orders(briefing), _ground(view), _markers(view)]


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


def _record_sheet(view: State, unit: Unit) -> RecordSheet:
    kind = view.type_of(unit)
    tracks = []
    for code, full in in_sheet_order(kind.weapons):
        figures = ""
        if code != "internal":
            weapon = weapon_of(view, unit, code)
            figures = f"attack {weapon.attack}, range {weapon.range}"
            figures += f", defense {weapon.defense}" * (kind.kind == "ogre")
        tracks.append(Track(capital(weapon_name(view, code, full)), unit.weapons.get(code, 0), full, figures))
    move = movement_points(view, unit)
    slower = f", falling to {move - 1} at {(move - 1) * kind.treads // kind.move} treads" if move else ""
    tracks.append(Track("Treads", unit.treads, kind.treads, f"move {move}{slower}"))
    defense = [f"defense {kind.defense}"] * (kind.kind != "ogre")
    title = [f"{unit.id}, {kind.name} ({unit.side})", whereabouts(unit), *defense, *remarks(view, unit)]
    return RecordSheet(", ".join(title[:2] if unit.fate else title), tracks)


def _roster(view: State, units: list[Unit]) -> list[Block]:
    blocks: list[Block] = []
    left = [unit for unit in units if not unit.fate]
    for kind, group in groupby(left, view.type_of):
        counters = list(group)
        figures = printed_figures(kind, with_defense=any(unit.defense is None for unit in counters))
        heading = f"{kind.name} ({figures})" if figures else kind.name
        blocks.append(Item(heading, _counters(view, counters)))
    for fate in ("escaped", "captured", "destroyed"):
        if gone := [unit.id for unit in units if fate_of(unit) == fate]:
            blocks.append(Item(f"{capital(fate)}: {', '.join(map(unbroken, gone))}"))
    return blocks


def _strength(view: State, units: list[Unit]) -> list[Block]:
    """Return a line with the units' total attack strength, unless a face-down counter hides part of it."""
    left = [unit for unit in units if not unit.fate]
    if not left or any(view.type_of(unit).kind == "unknown" for unit in left):
        return []
    strength = sum(printed_strength(view, unit) for unit in left)
    return [Paragraph(f"Attack strength left in these counters: {strength}.")]


def _counters(view: State, units: list[Unit]) -> list[str]:
    """Return lines that say where each unit is. Units that are only waiting to enter share a line."""
    waiting = [unit.id for unit in units if unit.hex is None and not remarks(view, unit)]
    shared = set(waiting) if waiting[1:] else set()
    lines = [", ".join(_counter(view, unit) for unit in units if unit.id not in shared)]
    lines += [f"Waiting to enter: {', '.join(map(unbroken, waiting))}"] * bool(shared)
    return list(filter(None, lines))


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
    undo = Paragraph("Each holds until you change it, or end it with the word `default` for its choice.")
    return Section("Your standing orders", [*map(Item, own), undo])


def _ground(view: State) -> Section:
    damage = ground_damage(view)
    lists = {name: [place for place in damage if damage[place] == kind] for kind, name in _DAMAGE.items()}
    items: list[Block] = [Item(f"{name}: {', '.join(places)}") for name, places in lists.items() if places]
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
            blocks.append(Item(f"{whose}: {'; '.join(clauses)}.", tone="harm"))
    return blocks


def _add(parts: dict[str, dict[str, int]], unit: str, part: str, count: int) -> None:
    lost = parts.setdefault(unit, {})
    lost[part] = lost.get(part, 0) + count


def score(briefing: Briefing) -> Section:
    """Return the section with each side's victory points, and the result that they would give."""
    view = briefing.view
    blocks: list[Block] = []
    if view.turn:
        blocks += [
            Item(f"{side}: {counted(points, 'victory point')}") for side, points in view.points.items()
        ]
        teams = dict.fromkeys(map(view.scenario.team_of, view.points))
        blocks += [
            Item(f"{listed(team)} together: {sum(view.points[side] for side in team)}")
            for team in teams
            if team[1:]
        ]
    if blocks and view.scenario.victory and not view.result:
        blocks += map(Paragraph, _worth_of_points(view))
    return Section("Score", blocks)


def _worth_of_points(view: State) -> list[str]:
    by_points = [test.lead is not None for level in levels(view) for test in level.when]
    if not any(by_points):
        return ["The scenario's victory levels decide this game, and not the points."]
    level = level_reached(view) if all(by_points) else None
    return [f"If the game ended on these points: {level_in_words(level)}."] if level else []
