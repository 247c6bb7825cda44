"""The strong computer player. Like the plain one, it keeps a plan: its view, with each order applied."""

import random

from pbem.bot.destinations import Navigator
from pbem.bot.ending import should_resign, wants_ceasefire
from pbem.bot.goals import Goals
from pbem.bot.plain import CheckedSheet, checked_sheet
from pbem.bot.strong.missiles import interception_orders
from pbem.bot.strong.setup.placing import StrongChoices
from pbem.bot.strong.trains import has_goal_ahead
from pbem.bot.strong.turn import TurnPlan
from pbem.game.state import State
from pbem.game.units import RESTED
from pbem.rules.adjudicate import plays
from pbem.rules.movement.train import trains_of
from pbem.rules.setup.sample_setup import draft_setup


def write_sheet(view: State, side: str, rng: random.Random, game: str | None = None) -> str:
    """Return the text of the side's set-up, or of the rest of its turn. It has no salt and never pauses.

    The computer resigns to end a stand-off, but only if `game` gives the game's name.
    """
    return compose(view, side, rng, game).text


def write_step(view: State, side: str, rng: random.Random, game: str | None = None) -> str:
    """Write a sheet as `write_sheet` does, but pause after the first ram, overrun, attack or launch."""
    return compose(view, side, rng, game, die_by_die=True).text


def compose(
    view: State, side: str, rng: random.Random, game: str | None = None, die_by_die: bool = False
) -> CheckedSheet:
    """Write a sheet as `write_sheet` or `write_step` does, and return it with the result of its check."""
    if view.phase == "setup":
        return checked_sheet(view, side, draft_setup(view, side, StrongChoices(view, side, rng)))
    orders = TurnPlan(view.copy(), side, rng, die_by_die).orders()
    if not view.launched and all(unit.activity == RESTED for unit in view.force(side)):  # the turn is whole
        orders = _with_ending(view, side, orders, game)
    standing = interception_orders(view, side)
    written = checked_sheet(view, side, [*standing, *(orders or ["pass"])])
    if written.dropped and "pause" in orders:  # the refused order would come up at every step
        return compose(view, side, rng, game)
    if not plays(written.sheet):  # only the standing order is left, and that alone does not end the turn
        return checked_sheet(view, side, [*standing, "pass"])._replace(dropped=written.dropped)
    return written


def _with_ending(view: State, side: str, orders: list[str], game: str | None) -> list[str]:
    """Return a whole turn's orders with an offer of a ceasefire if one is due, or a resignation instead."""
    if game and should_resign(view, side, orders):
        return [f"resign {game}"]
    busy = "pause" in orders or any(has_goal_ahead(view, train) for train in trains_of(view, side))
    return orders + ["ceasefire"] * (not busy and wants_ceasefire(Navigator(view, Goals(view, side)), orders))
