"""The advice on a legal sheet, in words and as JSON: a lost game, idle weapons, and units in danger."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import to_builtins

from pbem.game.events import Shot
from pbem.game.state import State
from pbem.game.units import id_order
from pbem.orders.model import Sheet
from pbem.report.document.blocks import Block, Item, Paragraph, Section
from pbem.report.document.phrases import attackers
from pbem.rules.advice.defeat import Defeat, defeat
from pbem.rules.advice.idle import IdleWeapon, idle_weapons
from pbem.rules.advice.threats import threats
from pbem.rules.engine.ruling import Check
from pbem.text import counted, listed

MOST_UNITS = 400  # in the game; the time to find targets and threats grows with the square of their number

_NAMED = 6  # the most units that are named one by one


class Advice(NamedTuple):
    """What a player should know of a legal sheet, beyond its odds."""

    defeat: Defeat | None = None
    idle: tuple[IdleWeapon, ...] = ()
    threats: dict[str, list[str]] | None = None  # None if they were not worked out


def advice_for(view: State, side: str, sheet: Sheet, check: Check) -> Advice:
    """Work out the advice on a checked sheet. A refused one gets none, and a lost game needs no more."""
    if not check.accepted or not check.state:
        return Advice()
    lost = defeat(view, side, sheet, check)
    if (lost and lost.certain) or len(check.state.units) > MOST_UNITS:
        return Advice(lost)
    return Advice(lost, tuple(idle_weapons(view, side, check)), threats(side, check))


def advice_facts(advice: Advice) -> dict[str, Any]:
    """Return the JSON fields that give the advice."""
    return {name: to_builtins(value) for name, value in advice._asdict().items()}


def defeat_warning(lost: Defeat) -> Item:
    when = "If you play these orders" if lost.certain else "If the dice let you carry out these orders"
    return Item(f"{when}, you lose the game, and {lost.winner} wins: {lost.level}.", tone="harm")


def advice_sections(after: State, side: str, advice: Advice) -> list[Section]:
    """Return the sections on idle weapons and on threats, with alike units in one item."""
    idle: dict[str, list[Shot]] = defaultdict(list)
    for one in advice.idle:
        idle[_enemies(after, one.targets, "or")].append(Shot(one.unit, one.weapon, one.count))
    silent: list[Block] = [Item(f"{_firers(after, shots)} at {targets}.") for targets, shots in idle.items()]
    sections = [Section("Could fire, and do not", silent)]
    if advice.threats is not None:
        sections.append(Section("Could be hit next turn", _dangers(after, side, advice.threats)))
    return sections


def named(ids: Iterable[str], last: str = "and") -> str:
    """Return units in order. If there are many, each run of three or more is a range, such as GEV1-4."""
    units = sorted(set(ids), key=id_order)
    if len(units) <= _NAMED:
        return listed(units, last)
    names = []
    for _, run in groupby(enumerate(map(id_order, units)), lambda one: (one[1][0], one[1][1] - one[0])):
        keys = [key for _, key in run]
        names += [f"{keys[0][2]}-{keys[-1][1]}"] if keys[2:] else [key[2] for key in keys]
    return listed(names, last)


def _dangers(after: State, side: str, found: dict[str, list[str]]) -> list[Block]:
    alike: dict[str, list[str]] = defaultdict(list)
    for unit in sorted(found, key=lambda unit: -len(found[unit])):
        alike[_enemies(after, found[unit], "and")].append(unit)
    blocks: list[Block] = [Item(f"{named(units)}, by {enemies}.") for enemies, units in alike.items()]
    if not found and any(unit.hex for unit in after.force(side)):
        blocks.append(Paragraph("None of your units."))
    if unknown := sum(unit.type not in after.scenario.tables.units for unit in after.enemies(side)):
        blocks.append(Paragraph(f"This leaves out {counted(unknown, 'face-down counter')}."))
    return blocks


def _enemies(state: State, ids: Iterable[str], last: str) -> str:
    """Return a few enemies by name, or many by type: "O1, 5 GEV and 2 HVY"."""
    units = [state.units[unit] for unit in sorted(ids, key=id_order) if unit in state.units]
    if len(units) <= _NAMED:
        return listed((unit.id for unit in units), last)
    types = Counter(unit.type if unit.type in state.scenario.tables.units else "face down" for unit in units)
    alone = {unit.type: unit.id for unit in units}
    return listed(
        (f"{n} {code}" if n > 1 else alone.get(code, f"1 {code}") for code, n in types.items()), last
    )


def _firers(state: State, shots: list[Shot]) -> str:
    """Return the units of these shots, with the weapons of those that would fire only some."""
    by_unit = {unit: attackers(state, tuple(own)) for unit, own in groupby(shots, lambda shot: shot.unit)}
    return named(by_unit.values())
