"""Plans the strong player's turn, phase by phase, from wherever in the turn the game stands."""

import random
from collections.abc import Iterator

from pbem.bot.strong.aims import Aims
from pbem.bot.strong.missiles import launch_orders
from pbem.bot.strong.missions.errands import Missions
from pbem.bot.strong.moves import Moves
from pbem.bot.strong.overruns import overrun_orders
from pbem.bot.strong.riders import dismount_orders, mount_orders
from pbem.bot.strong.trains import drive
from pbem.bot.strong.volleys import Volleys
from pbem.game.apply import apply
from pbem.game.events import PhaseBegan
from pbem.game.state import State
from pbem.rules.movement.train import trains_of
from pbem.rules.turn.arrivals import sides_to_uncover

_PAUSE = "pause"


class TurnPlan:
    """The orders for the rest of one turn. With `die_by_die`, they stop at the first that rolls."""

    def __init__(self, plan: State, side: str, rng: random.Random, die_by_die: bool) -> None:
        self.plan, self.side, self.die_by_die = plan, side, die_by_die
        self.aims = Aims(plan, side)
        self.missions = Missions(self.aims, rng)
        self.shaken: set[str] = set()  # the enemies that a ram may have destroyed
        self.survival: dict[str, float] = {}  # by target, how much of it the orders so far should leave

    def orders(self) -> list[str]:
        orders: list[str] = []
        for lines, rolls in self._steps():
            orders += lines
            if lines and rolls and self.die_by_die:
                return [*orders, _PAUSE]
        return orders

    def _steps(self) -> Iterator[tuple[list[str], bool]]:
        """Yield the orders in groups, each with whether it rolls dice. None is planned until needed."""
        plan = self.plan
        if plan.phase == "movement":
            moved = False
            for lines, rolls in self._first_moves():
                moved |= bool(lines)
                yield lines, rolls
            if moved and sides_to_uncover(plan, self.side):
                return  # the judge stops the turn here, and asks again
        if plan.phase != "second movement":
            fire = Volleys(self.aims, self.shaken, set(self.survival))
            yield fire.next_order() if self.die_by_die else fire.orders(), True
            self.survival |= fire.survival()
            yield launch_orders(self.aims), True
            apply(plan, PhaseBegan("second movement"))
        if any(plan.type_of(unit).second_move and unit.hex for unit in plan.force(self.side)):
            yield from Moves(self.missions, self.survival).orders()

    def _first_moves(self) -> Iterator[tuple[list[str], bool]]:
        plan, missions = self.plan, self.missions
        yield mount_orders(missions), False
        for lines in overrun_orders(missions, self.survival) if plan.scenario.uses_overruns else ():
            yield lines, True
        moves = Moves(missions, self.survival)
        yield from moves.orders()
        self.shaken = moves.shaken
        yield dismount_orders(missions), False
        for train in trains_of(plan, self.side):
            yield drive(plan, train), False
