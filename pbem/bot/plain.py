"""The plain computer player. It looks no further than the present turn, and writes only legal orders.

It keeps a plan: a copy of its view to which each order is applied as it is written, so that later ones fit.
"""

import random
from typing import NamedTuple

from pbem.bot.cruise_missiles import launch_orders
from pbem.bot.destinations import Navigator
from pbem.bot.ending import should_resign, wants_ceasefire
from pbem.bot.fire import FirePlan
from pbem.bot.goals import Goals
from pbem.bot.movement import move_orders
from pbem.bot.ogre import ogre_order
from pbem.bot.overruns import overrun_orders
from pbem.bot.setup import PlainChoices
from pbem.bot.train import train_orders
from pbem.game.apply import apply
from pbem.game.events import PhaseBegan
from pbem.game.state import State
from pbem.orders.model import Problem, Sheet
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import check
from pbem.rules.movement.train import trains_of
from pbem.rules.setup.sample_setup import draft_setup
from pbem.rules.turn.arrivals import sides_to_uncover


class CheckedSheet(NamedTuple):
    """A sheet that the computer wrote, with the result of checking it."""

    text: str
    sheet: Sheet
    accepted: bool  # whether the sheet passed a check against the side's view
    dropped: tuple[Problem, ...]  # why lines had to be left out


def write_sheet(view: State, side: str, rng: random.Random, game: str | None = None) -> str:
    """Return the text of the side's set-up, or of the rest of its turn. It has no salt and never pauses.

    The computer resigns to end a stand-off, but only if `game` gives the game's name.
    """
    return compose(view, side, rng, game).text


def compose(view: State, side: str, rng: random.Random, game: str | None = None) -> CheckedSheet:
    """Write a sheet as `write_sheet` does, and return it with the result of its check."""
    if view.phase == "setup":
        return checked_sheet(view, side, draft_setup(view, side, PlainChoices(view, side, rng)))
    goals = Goals(view.copy(), side)
    orders = _turn(goals, rng)
    if game and should_resign(view, side, orders):
        orders = [f"resign {game}"]
    elif wants_ceasefire(Navigator(view, Goals(view, side)), orders):
        orders.append("ceasefire")
    return checked_sheet(view, side, orders)


def _turn(goals: Goals, rng: random.Random) -> list[str]:
    plan, orders = goals.view, []
    shaken: set[str] = set()
    beaten: set[str] = set()
    if plan.phase == "movement":
        orders += _moves(Navigator(plan, goals), rng, shaken, beaten)
        if orders and sides_to_uncover(plan, goals.side):
            return orders  # the judge stops the turn here, and asks again
    fired = {unit.id for unit in plan.force(goals.side) if unit.activity.fired}
    if plan.phase != "second movement":
        fire = FirePlan(plan, goals, shaken, beaten)
        orders += fire.orders() + launch_orders(goals)
        fired |= fire.fired
        apply(plan, PhaseBegan("second movement"))
    return orders + move_orders(Navigator(plan, goals), rng, (), fired)


def _moves(navigator: Navigator, rng: random.Random, shaken: set[str], beaten: set[str]) -> list[str]:
    plan, side = navigator.view, navigator.goals.side
    done: set[str] = set()
    if plan.scenario.uses_overruns:
        orders = overrun_orders(navigator, done, beaten)
    else:
        ogres = [unit for unit in plan.force(side) if plan.type_of(unit).kind == "ogre"]
        orders = [order for ogre in ogres if (order := ogre_order(plan, navigator, ogre, shaken, rng))]
        done.update(ogre.id for ogre in ogres)
    orders += move_orders(navigator, rng, done)
    return orders + [order for train in trains_of(plan, side) for order in train_orders(plan, train)]


def checked_sheet(view: State, side: str, orders: list[str]) -> CheckedSheet:
    """Make a sheet of the orders, leaving out any that a check refuses.

    This is the safety net for rules that the computer does not know.
    """
    dropped: list[Problem] = []
    while True:
        text = "\n".join(orders or ["pass"]) + "\n"
        problems = check(view, side, sheet := read_sheet(text)).problems
        if not problems or not orders:
            return CheckedSheet(text, sheet, not problems, tuple(dropped))
        dropped += problems
        faulty = {problem.line for problem in problems if problem.line} or {len(orders)}
        kept = [order for number, order in enumerate(orders, 1) if number not in faulty]
        orders = kept if kept != orders else []
