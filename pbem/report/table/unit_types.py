"""The types of unit that a side may have, as far as the reader can tell."""

from pbem.game.scenario.tables import UNKNOWN, UnitType
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit
from pbem.report.document.phrases import units_of


def possible_types(view: State, sides: list[str]) -> dict[str, UnitType]:
    """Return the types that these sides have, or may turn out to have."""
    codes = []
    for side in map(view.scenario.side, sides):
        force = [unit.type for unit in units_of(view, side.name) if not unit.fate]
        codes += force
        if side.setup and (not view.turn or UNKNOWN in force):
            codes += [one.type for one in side.setup.given] + [one.type for one in side.setup.carried]
            codes += [code for budget in side.setup.budgets.values() for code in budget.types]
        if UNKNOWN in force:
            codes += [spec.type for spec in side.units]
        codes += [one.type for one in side.reinforcements.units] if side.reinforcements else []
    known = view.scenario.tables.units
    return {code: known[code] for code in codes if code in known and code not in ("DUMMY", UNKNOWN)}


def bulk(view: State, unit: Unit) -> int:
    """Return the room that a unit takes in a hex, counted in squads (5.02, 9.023, 11.05)."""
    return 0 if view.type_of(unit).kind in ("train", "building") else unit.squads or COUNTER_SQUADS
