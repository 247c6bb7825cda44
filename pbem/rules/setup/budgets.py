"""Paying for a force out of a side's budgets."""

from collections import Counter

from pbem.board.hexes import Hex
from pbem.game.loading.apply_options import ARMOR_POINTS, SQUAD_POINTS
from pbem.game.scenario.forces import Allowance, Setup
from pbem.game.scenario.limits import BOUGHT
from pbem.game.scenario.model import Scenario
from pbem.game.scenario.tables import UnitType
from pbem.rules.engine.play import Illegal
from pbem.text import counted, listed

RULE = "1.01"
_NOUNS = {"armor": "armor unit", "infantry": "squad", "points": "point"}


def price(budget: Allowance, code: str, kind: UnitType) -> tuple[str, float]:
    """Return which of a budget's sums pays for one unit or squad of this type, and the price.

    The sum is "armor", "infantry" or "points".
    """
    cost, infantry = budget.prices.get(code, kind.cost), kind.kind == "infantry"
    if budget.points:
        return "points", cost * (SQUAD_POINTS if infantry else ARMOR_POINTS)
    return "infantry" if infantry else "armor", cost


def sum_in_words(sum: str, amount: float) -> str:
    """Return an amount of one of a budget's sums in words, such as "3 armor units"."""
    return counted(amount, _NOUNS[sum])


def area(scenario: Scenario, zones: tuple[str, ...]) -> frozenset[Hex] | None:
    """Return the hexes of these zones. With no zones return None, which means anywhere."""
    hexes = [scenario.zone(name) for name in zones]
    return hexes[0].union(*hexes[1:]) if len(hexes) > 1 else hexes[0] if hexes else None


class Budgets:
    """What is left of a side's budgets during its set-up. The main budget's name is the empty string."""

    def __init__(self, scenario: Scenario, setup: Setup) -> None:
        self.scenario = scenario
        self.budgets = setup.budgets
        self.left = {
            (name, sum): float(getattr(one, sum)) for name, one in self.budgets.items() for sum in _NOUNS
        }
        self._bought: Counter[tuple[str, str]] = Counter()

    def sellers(self, code: str, reserve: bool) -> list[str]:
        """Return the names of the budgets that may buy this type, to place or to hold in reserve."""
        return [name for name, one in self.budgets.items() if code in one.types and one.reserve == reserve]

    def zones(self, name: str, code: str) -> tuple[str, ...]:
        """Return the zones in which this budget may place this type. An empty tuple means anywhere."""
        budget = self.budgets[name]
        return (
            (*budget.zones, budget.also_in[code]) if budget.zones and code in budget.also_in else budget.zones
        )

    def cost(self, name: str, code: str, squads: int) -> tuple[str, float]:
        """Return which of this budget's sums pays for the counter, and its cost."""
        sum, each = price(self.budgets[name], code, self.scenario.tables.units[code])
        return sum, each * (squads or 1)

    def cannot_pay(self, name: str, code: str, squads: int) -> str:
        """Return the reason why this budget cannot buy the counter, or "" if it can."""
        (sum, cost), budget = self.cost(name, code, squads), self.budgets[name]
        if cost > self.left[name, sum]:
            whole = f"your {getattr(budget, sum):g}{f' ({name})' if name else ''}"
            return f"costs {sum_in_words(sum, cost)}, and you have {self.left[name, sum]:g} of {whole} left"
        if self._bought.total() >= BOUGHT:
            return f"would pass the limit of {BOUGHT:,} counters in one set-up"
        if self._bought[name, code] >= budget.most.get(code, BOUGHT):
            return f"would be one more than the {budget.most[code]} that you may take"
        return ""

    def pay(self, name: str, code: str, squads: int) -> None:
        sum, cost = self.cost(name, code, squads)
        self.left[name, sum] -= cost
        self._bought[name, code] += 1

    def spend_armor(self, units: int) -> None:
        """Spend armor units from the main budget on something other than a unit, such as train guns."""
        sum = "points" if self.left.get(("", "points")) else "armor"
        cost = units * (ARMOR_POINTS if sum == "points" else 1)
        if cost > (left := self.left.get(("", sum), 0)):
            raise Illegal(RULE, f"That costs {sum_in_words(sum, cost)}, and you have {left:g} left.")
        self.left["", sum] -= cost

    def not_for_sale(self, code: str, reserve: bool) -> Illegal:
        """Return the error for a type that no budget may place, or with `reserve` hold in reserve."""
        name = self.scenario.tables.units[code].name
        if self.sellers(code, not reserve):
            advice = f"place {code} at HEX" if reserve else f"reserve 1 {code}"
            return Illegal(
                RULE, f"Your {name} must {'start on' if reserve else 'wait off'} the map. Write: {advice}"
            )
        types = dict.fromkeys(
            code for one in self.budgets.values() if one.reserve == reserve for code in one.types
        )
        offer = f" You may {'reserve' if reserve else 'buy'} {listed(types)}." if types else ""
        return Illegal(
            RULE, f"This scenario gives you no more {name} to {'reserve' if reserve else 'place'}.{offer}"
        )

    def unspent(self) -> list[str]:
        """Return each amount that is still unspent, in words."""
        left = ((name, sum, amount) for (name, sum), amount in self.left.items() if amount > 0)
        return [sum_in_words(sum, amount) + (f" ({name})" if name else "") for name, sum, amount in left]
