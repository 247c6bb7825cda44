"""Carrying a battle's survivors into the next battle's scenario. The judge and `verify` both use this."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from pbem.game.loading.validate import validated
from pbem.game.scenario.forces import Allowance, Setup, UnitSpec
from pbem.game.scenario.model import Scenario, Side
from pbem.game.scenario.tables import UnitType
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit, id_order
from pbem.judge.series.campaigns.plan import Battle, Role
from pbem.rules.setup.veterans import REPAIR_COSTS, damage_of, veteran

_CARRIED = ("armor", "infantry", "ogre", "transport")  # command posts, buildings and trains stay


def survivors(state: State, side: str) -> list[Unit]:
    """Return a side's units that go on to later battles: those on the map, escaped or never entered.

    An Ogre with no treads survives only if its team won, and then gets one tread unit back.
    """
    winner = state.result and state.result.winner
    holds_field = bool(winner and state.scenario.allied(side, winner))
    found = []
    for unit in sorted(state.units.values(), key=lambda unit: id_order(unit.id)):
        kind = state.type_of(unit)
        if unit.side != side or unit.fate == "destroyed" or kind.kind not in _CARRIED or unit.crippled:
            continue
        if not kind.treads or unit.treads or holds_field:
            found.append(replace(unit, treads=max(unit.treads, 1)) if kind.treads else unit)
    return found


def enters(side: Side) -> bool:
    """Return whether units that join this side wait off the map to enter, rather than being placed on it."""
    setup = side.setup or Setup()
    return bool(side.enter or side.enter_zone) and (setup.reserve or not (setup.zones or setup.funded))


def can_join(scenario: Scenario, role: Role, unit: Unit) -> bool:
    """Return whether a survivor can take part in this battle. One that cannot waits for a later battle.

    For example, a howitzer cannot enter from off the map, and the scenario's tables may lack a unit's type.
    """
    kind = scenario.tables.units.get(unit.type)
    if role.forces == "fresh" or not kind or kind.kind not in _CARRIED:
        return False
    return bool(kind.move) or not enters(scenario.side(role.plays))


def scenario_with_survivors(
    battle: Battle, forces: Mapping[str, Sequence[Unit]], repair_costs: dict[str, int]
) -> Scenario:
    """Return the battle's scenario, with the survivors of each of the campaign's sides added."""
    scenario = battle.scenario
    roles = {role.plays: (name, role) for name, role in battle.sides.items()}
    own = [_own_forces(scenario, side, roles[side.name][1]) for side in scenario.sides]
    taken = {spec.id for side in own for spec in side.units}
    sides = []
    for side, (name, role) in ((side, roles[side.name]) for side in own):
        units = [unit for unit in forces.get(name, ()) if can_join(scenario, role, unit)]
        carried = tuple(_specs(scenario, units, taken))
        sides.append(_joined(scenario, side, role, carried, dict(sorted(repair_costs.items()))))
    return validated(replace(scenario, sides=tuple(sides)))


def _own_forces(scenario: Scenario, side: Side, role: Role) -> Side:
    """Return the side with the forces that the scenario itself gives it.

    A side that fights with survivors only keeps just what it has to guard, such as command posts.
    """
    if role.forces != "survivors":
        return side

    def stays(code: str) -> bool:
        return scenario.tables.units[code].kind not in _CARRIED

    setup = side.setup and replace(
        side.setup,
        armor=0,
        infantry=0,
        points=0,
        allowances={},
        train_guns=0,
        given=tuple(given for given in side.setup.given if stays(given.type)),
    )
    units = tuple(spec for spec in side.units if stays(spec.type))
    return replace(side, units=units, setup=setup, reinforcements=None)


def _joined(
    scenario: Scenario, side: Side, role: Role, carried: tuple[UnitSpec, ...], costs: dict[str, int]
) -> Side:
    """Return the side with its survivors added, and with its budgets for repairs and replacements."""
    entering = enters(scenario.side(side.name))
    units = side.units + carried * entering
    damaged = any(damage_of(scenario, veteran(scenario, side.name, spec)) for spec in carried)
    if units and not (side.setup or role.replacements or (role.repair and damaged)):
        return replace(side, units=units)  # with nothing to choose, the side needs no set-up sheet
    setup = side.setup or Setup(reserve=entering)
    if role.replacements:
        types = role.buys or setup.types
        budget = Allowance(points=role.replacements, types=types, zones=setup.zones, reserve=entering)
        setup = replace(setup, allowances={"replacements": budget} | setup.allowances)
    return replace(
        side, units=units, setup=replace(setup, carried=carried, repair=role.repair, repair_costs=costs)
    )


def _specs(scenario: Scenario, units: list[Unit], taken: set[str]) -> Iterator[UnitSpec]:
    """Yield the survivors as a scenario's units, adding their ids to `taken`.

    A vehicle keeps its id if that is free and of the ordinary form. Squads are regrouped into full counters.
    """

    def free_id(wanted: str, code: str) -> str:
        kind = scenario.tables.units[code]
        stem = "O" if kind.kind == "ogre" else re.sub("[^A-Z]", "", (kind.stem or code).upper())[:8] or "U"
        ids = (f"{stem}{number}" for number in count(1))
        id = wanted if wanted and wanted not in taken else next(id for id in ids if id not in taken | kept)
        taken.add(id)
        return id

    plain = re.compile(r"(?!X[0-9])[A-Z]{1,8}[0-9]{1,4}")  # X1 is a face-down counter's name
    kept = {unit.id for unit in units if plain.fullmatch(unit.id) and not unit.squads}
    squads: Counter[str] = Counter()
    for unit in units:
        if (kind := scenario.tables.units[unit.type]).kind == "infantry":
            squads[unit.type] += unit.squads
        else:
            yield UnitSpec(free_id(unit.id * (unit.id in kept), unit.type), unit.type, **_figures(kind, unit))
    for code, total in squads.items():
        for first in range(0, total, COUNTER_SQUADS):
            yield UnitSpec(free_id("", code), code, squads=min(total - first, COUNTER_SQUADS))


def _figures(kind: UnitType, unit: Unit) -> dict[str, Any]:
    """Return what the unit has left of each repairable part of which it has lost some."""
    whole, left = (
        kind.weapons | {"treads": kind.treads},
        unit.weapons | {"treads": unit.treads or kind.treads},
    )
    return {part: left[part] for part in REPAIR_COSTS if part in left and left[part] < whole.get(part, 0)}
