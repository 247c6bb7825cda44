"""The section of a campaign battle's first report that lists survivors, repairs and replacements."""

from pbem.game.loading.apply_options import ARMOR_POINTS, SQUAD_POINTS
from pbem.game.scenario.forces import Setup
from pbem.game.state import State
from pbem.report.document.blocks import Block, Item, Paragraph, Section
from pbem.rules.setup.veterans import damage_of, repair_cost, veteran
from pbem.text import counted, listed


def survivors(view: State, side: str, setup: Setup) -> Section:
    """Return the section on the units that a side brings from earlier battles, and its points to spend."""
    scenario, blocks = view.scenario, list[Block]()
    units = [veteran(scenario, side, spec) for spec in setup.carried]
    if units:
        names = listed(
            f"{unit.id} ({counted(unit.squads, 'squad')})" if unit.squads else unit.id for unit in units
        )
        how = (
            ", waiting off the map to enter by `move`."
            if units[0].id in view.units
            else ". Place them all, free, by type or by id. Infantry may be regrouped."
        )
        blocks.append(Paragraph(f"You bring {names}{how}"))
    damaged = [(unit, lost) for unit in units if (lost := damage_of(scenario, unit))]
    if damaged:
        example = f" Write, for example: repair {damaged[0][0].id} 1 {next(iter(damaged[0][1]))}"
        points = counted(setup.repair, "repair point")
        blocks.append(Paragraph(f"You have {points}, for this sheet only.{example * bool(setup.repair)}"))
    for unit, lost in damaged:
        details = [
            f"{count} {part}" + f", at {counted(repair_cost(setup, part), 'point')} each" * bool(setup.repair)
            for part, count in lost.items()
        ]
        blocks.append(Item(f"{unit.id}, {scenario.tables.units[unit.type].name}, lacks:", details))
    if budget := setup.allowances.get("replacements"):
        prices = f"An armor unit costs {ARMOR_POINTS} and a squad {SQUAD_POINTS}"
        verb = "reserve" if budget.reserve else "place"
        blocks.append(
            Paragraph(
                f"You have {counted(budget.points, 'replacement point')}, for this sheet only. {prices}. "
                f"Buy {listed(budget.types, 'or')} with `{verb}`."
            )
        )
    return Section("Your set-up: survivors, repairs and replacements", blocks)
