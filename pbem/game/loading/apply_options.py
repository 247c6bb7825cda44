"""What options and handicaps change in a scenario's data."""

from typing import TypeVar

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.scenario.forces import Allowance, Setup
from pbem.game.scenario.model import FACE_UP, Scenario, Side
from pbem.game.scenario.option_catalogue import role_of
from pbem.text import listed

AnyAllowance = TypeVar("AnyAllowance", bound=Allowance)

ARMOR_POINTS, SQUAD_POINTS = 6, 2  # an armor unit's and a squad's price in victory points
DEFAULT_MINES = 6
DEFAULT_DUMMIES = 4
_TROOPS = ("armor", "infantry")


def with_options(scenario: Scenario) -> Scenario:
    """Return the scenario with its options applied to its budgets and tables.

    Mines, dummies or camouflage in the forces switch their option on. If such an option is on and no side has
    any, the defender's set-up is given them.
    """
    if FACE_UP in scenario.options:
        scenario = _face_up(scenario)
    present = {option for side in scenario.sides for option in _hidden_in(scenario, side)}
    roles = set(map(role_of, scenario.options))
    wanted = roles - present
    scenario = replace(scenario, options=(*scenario.options, *sorted(present - roles)))
    if "superheavy-damage" in scenario.options:  # 13.07
        tank = scenario.tables.units["SHVY"]
        tank = replace(
            tank, treads=tank.ramming_treads, weapons={"gun": tank.guns} | tank.weapons, cost=3, points=18
        )
        scenario = replace(
            scenario, tables=replace(scenario.tables, units=scenario.tables.units | {"SHVY": tank})
        )
    placers = [side for side in reversed(scenario.sides) if side.setup and not side.setup.reserve]
    defender = next(iter(placers), None)
    sides = (
        replace(side, setup=_setup(scenario, side.setup, wanted if side is defender else set()))
        if side.setup
        else side
        for side in scenario.sides
    )
    return replace(scenario, sides=tuple(sides))


def _face_up(scenario: Scenario) -> Scenario:
    """Return the scenario without its screen, camouflage and dummies. Its mines stay, to be laid in view."""
    kinds = scenario.tables.units
    sides = (
        replace(
            side,
            units=tuple(replace(u, camouflaged=False) for u in side.units if kinds[u.type].kind != "dummy"),
            setup=side.setup and replace(side.setup, camouflaged=False, uncovered=False, dummies=0),
        )
        for side in scenario.sides
    )
    options = tuple(id for id in scenario.options if role_of(id) not in ("camouflage", "dummies"))
    return replace(scenario, sides=tuple(sides), options=options, screened=False)


def _hidden_in(scenario: Scenario, side: Side) -> list[str]:
    """Return which of "mines", "camouflage" and "dummies" the side uses."""
    setup = side.setup or Setup()
    found = {
        "mines": side.mines or side.road_mines or setup.mines,
        "camouflage": setup.camouflaged or any(unit.camouflaged for unit in side.units),
        "dummies": setup.dummies or any(scenario.tables.units[u.type].kind == "dummy" for u in side.units),
    }
    return [option for option, used in found.items() if used]


def _stocked(scenario: Scenario, budget: AnyAllowance) -> AnyAllowance:
    """The budget with every type that it may buy listed."""
    units = scenario.tables.units
    usual = (code for code, kind in units.items() if kind.cost and kind.kind != "ogre" and not kind.launched)
    types = [*(budget.types or budget.prices or usual), *budget.also]
    if scenario.stock:
        types = [code for code in types if code in scenario.stock or units[code].kind not in _TROOPS]
    special = isinstance(budget, Setup) or not (budget.types or budget.prices)
    if "ogre-equivalents" in scenario.options and special:  # 13.03
        types += [code for code, kind in units.items() if kind.kind == "ogre"]
    if budget.reserve:  # an immobile unit cannot enter
        types = [code for code in types if units[code].move]
    if "buy-by-points" in scenario.options and not budget.prices:
        points = budget.points + ARMOR_POINTS * budget.armor + SQUAD_POINTS * budget.infantry
        budget = replace(budget, armor=0, infantry=0, points=points)
    return replace(budget, types=tuple(dict.fromkeys(types)), also=())


def with_handicap(scenario: Scenario, side_name: str, armor: float = 0, infantry: int = 0) -> Scenario:
    """The scenario with so many armor units and squads added to a side's main budget (1.04)."""
    side = scenario.side(side_name)
    if not (side.setup and side.setup.funded):
        buyers = [other.name for other in scenario.sides if other.setup and other.setup.funded]
        raise InputError(
            f"{side.name} has no budget to change. The sides with one: {listed(buyers) or 'none'}."
        )
    old = side.setup
    if old.points:
        setup = replace(old, points=old.points + ARMOR_POINTS * armor + SQUAD_POINTS * infantry)
    else:
        setup = replace(old, armor=old.armor + armor, infantry=old.infantry + infantry)
    if not all(0 <= amount <= 999 for amount in (setup.armor, setup.infantry, setup.points / ARMOR_POINTS)):
        raise InputError(f"That would leave {side.name} a budget below nothing, or above 999.")
    sides = tuple(replace(side, setup=setup) if other is side else other for other in scenario.sides)
    return replace(scenario, sides=sides)


def _setup(scenario: Scenario, setup: Setup, wanted: set[str]) -> Setup:
    """Return the set-up with its budgets' types listed, and any mines, dummies or camouflage `wanted`."""
    dummies = DEFAULT_DUMMIES if "dummies" in wanted else setup.dummies
    return replace(
        _stocked(scenario, setup),
        allowances={name: _stocked(scenario, budget) for name, budget in setup.allowances.items()},
        mines=DEFAULT_MINES if "mines" in wanted else setup.mines,
        dummies=dummies,
        camouflaged=setup.camouflaged or bool(dummies) or "camouflage" in wanted,  # 13.06
    )
