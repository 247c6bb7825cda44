"""The units that a side brings from an earlier battle of a campaign, and their repairs."""

from collections import Counter
from collections.abc import Container, Iterator

from pbem.errors import suggestion
from pbem.game.events import Refitted
from pbem.game.scenario.forces import Setup, UnitSpec
from pbem.game.scenario.model import Scenario
from pbem.game.units import Unit, id_order, new_unit
from pbem.orders.model import Special
from pbem.rules.engine.play import Illegal, Play
from pbem.text import counted, listed

REPAIR_COSTS = {
    "main": 8,
    "secondary": 4,
    "gun": 4,
    "missile": 4,
    "rack": 6,
    "internal": 4,
    "treads": 1,
    "ap": 1,
}
"""The repair points that one of each part costs, in the order that a sample set-up repairs them."""


def veteran(scenario: Scenario, side: str, spec: UnitSpec) -> Unit:
    """Return a unit carried over from an earlier battle, with its damage, and not yet on the map."""
    unit = new_unit(scenario.tables.units[spec.type], spec.id, side, spec.type, None)
    return unit.with_figures(**spec.figures)


def damage_of(scenario: Scenario, unit: Unit) -> dict[str, int]:
    """Return how many of each part the unit's record sheet has lost."""
    kind = scenario.tables.units[unit.type]
    whole, left = kind.weapons | {"treads": kind.treads}, unit.weapons | {"treads": unit.treads}
    return {part: lost for part in REPAIR_COSTS if (lost := whole.get(part, 0) - left.get(part, 0)) > 0}


def repair_cost(setup: Setup, part: str) -> int:
    return setup.repair_costs.get(part, REPAIR_COSTS[part])


def unused_id(scenario: Scenario, id: str, held: Container[str] = ()) -> str:
    """Return `id`, or the next id after it that is neither a veteran's nor in `held`.

    A veteran keeps its id, although it is not in the game until its side has set up.
    """
    kept = {spec.id for side in scenario.sides if side.setup for spec in side.setup.carried}
    while id in kept or id in held:
        stem, number, _ = id_order(id)
        id = f"{stem}{number + 1}"
    return id


class Veterans:
    """One side's veterans and repair points, during its set-up.

    Veterans that the scenario also lists in the side's `units` wait off the map, and need not be placed.
    """

    def __init__(self, play: Play, setup: Setup) -> None:
        self._scenario, self._setup = play.scenario, setup
        self.points = setup.repair
        self.units = {spec.id: veteran(play.scenario, play.side, spec) for spec in setup.carried}
        entering = {spec.id for spec in play.scenario.side(play.side).units}
        pending = [unit for unit in self.units.values() if unit.id not in entering]
        self.unplaced = [unit.id for unit in pending if not unit.squads]
        self.squads: Counter[str] = Counter()  # the squads to place, by type; they may be regrouped
        for unit in pending:
            self.squads[unit.type] += unit.squads

    @property
    def can_repair(self) -> bool:
        """Whether the points that are left would pay for any repair."""
        lost = (part for unit in self.units.values() for part in damage_of(self._scenario, unit))
        return any(repair_cost(self._setup, part) <= self.points for part in lost)

    def next_of(self, code: str) -> Unit | None:
        """Return the next unplaced veteran of this type, or None. Infantry is counted in `squads` instead."""
        return next((self.units[id] for id in self.unplaced if self.units[id].type == code), None)

    def repair(self, play: Play, order: Special) -> None:
        """Carry out a `repair` line."""
        name, *words = order.words
        if not (unit := self.units.get(name)):
            damaged = [id for id, one in self.units.items() if damage_of(self._scenario, one)]
            offer = f"You can repair {listed(damaged)}." if damaged else "None of yours is damaged."
            raise Illegal(None, f"{name} is not a unit that you brought to this battle. {offer}")
        if not (parts := list(_parts(words))):
            raise Illegal(None, f"Say what to repair. {self._offer(unit)}")
        for part, count in parts:
            self._mend(play, name, part, count)

    def mend_all(self, play: Play) -> list[str]:
        """Spend the repair points, first on speed and then on the heaviest weapons, and return the orders."""
        done: dict[str, Counter[str]] = {id: Counter() for id in self.units}
        for part, spared in (("treads", 3), *((part, 0) for part in REPAIR_COSTS)):
            for id, unit in self.units.items():
                # An Ogre has its full move as long as it has more than two thirds of its treads.
                slack = self._scenario.tables.units[unit.type].treads // spared - 1 if spared else 0
                cost = repair_cost(self._setup, part)
                count = damage_of(self._scenario, unit).get(part, 0) - max(slack, 0)
                if (count := min(count, 99, self.points // cost if cost else count)) > 0:
                    self._mend(play, id, part, count)
                    done[id][part] += count
        return [f"repair {id} {min(n, 99)} {part}" for id, parts in done.items() for part, n in parts.items()]

    def _mend(self, play: Play, id: str, part: str, count: int) -> None:
        unit, cost = self.units[id], repair_cost(self._setup, part) * count
        lost = damage_of(self._scenario, unit).get(part, 0)
        if not 0 < count <= lost:
            raise Illegal(
                None, f"{id} lacks {lost or 'no'} {part}, so {count} cannot be repaired. {self._offer(unit)}"
            )
        if cost > self.points:
            most = self.points // repair_cost(self._setup, part)
            advice = f" That pays for {most}: repair {id} {most} {part}" if most else ""
            have = f"you have {self.points} of your {self._setup.repair} left"
            raise Illegal(
                None, f"{count} {part} would cost {counted(cost, 'repair point')}, and {have}.{advice}"
            )
        self.points -= cost
        total = count + (unit.treads if part == "treads" else unit.weapons[part])
        self.units[id] = unit.with_figures(**{part: total})
        play.emit(Refitted(id, part, count, total))

    def _offer(self, unit: Unit) -> str:
        """Return a sentence on what the unit lacks, with a sample `repair` line."""
        if not (lost := damage_of(self._scenario, unit)):
            return f"{unit.id} is undamaged."
        lacks = listed(f"{count} {part}" for part, count in lost.items())
        return f"It lacks {lacks}. Write, for example: repair {unit.id} 1 {next(iter(lost))}"


def _parts(words: list[str]) -> Iterator[tuple[str, int]]:
    """Yield each part and its count from the words of `10 treads, main` or of `treads 10, main 1`."""
    words = [word.lower() for word in words if word not in ("AND", "WITH")]
    count = None
    for word in reversed(words) if words and words[-1].isdigit() else words:
        if word in REPAIR_COSTS:
            yield word, 1 if count is None else count
            count = None
        elif not word.isdigit():
            hint = suggestion(word, REPAIR_COSTS) or f" The parts are {listed(REPAIR_COSTS)}."
            raise Illegal(None, f"`{word}` is not a part. Repair one unit to a line.{hint}")
        elif count is None:
            count = int(word)
        else:
            break
    if count is not None:
        raise Illegal(None, "Put each number before its part, as: repair O1 10 treads, 2 secondary")
