"""Writes the strong player's sheet, falling back on the plain player in positions that it does not know."""

import random

from pbem.bot import plain
from pbem.bot.goals import LATE, Goals
from pbem.bot.movement import can_move
from pbem.bot.strong.attack import attack_orders
from pbem.bot.strong.defense import defense_orders
from pbem.bot.strong.ogre_route import besieger, siege_of
from pbem.bot.strong.setup import StrongTaste
from pbem.game.state import State
from pbem.game.units import Activity, Unit
from pbem.rules.setup.sample_setup import draft_setup


def write_sheet(view: State, side: str, rng: random.Random, game: str | None = None) -> str:
    """Return the text of the side's set-up, or of the rest of its turn.

    The strong player resigns only when the plain player would.
    """
    written = _own_sheet(view, side, rng)
    return written.text if written else plain.write_sheet(view, side, rng, game)


def write_step(view: State, side: str, rng: random.Random, game: str | None = None) -> str:
    """Write a sheet as `write_sheet` does, but pause after the first attack if there is more to do."""
    lines = write_sheet(view, side, rng, game).splitlines()
    for count, line in enumerate(lines[:-1], 1):
        if line.startswith(("fire", "overrun", "launch")):
            return plain.checked_sheet(view, side, [*lines[:count], "pause"]).text
    return "\n".join(lines) + "\n"


def compose(view: State, side: str, rng: random.Random, game: str | None = None) -> plain.CheckedSheet:
    """Write a sheet as `write_sheet` does, and return it with the result of its check."""
    return _own_sheet(view, side, rng) or plain.compose(view, side, rng, game)


def _own_sheet(view: State, side: str, rng: random.Random) -> plain.CheckedSheet | None:
    orders = _setup(view, side, rng) if view.phase == "setup" else _turn(view.copy(), side, rng)
    written = None if orders is None else plain.checked_sheet(view, side, orders)
    return written if written and written.accepted else None


def _setup(view: State, side: str, rng: random.Random) -> list[str] | None:
    ogre, setup = besieger(view), view.scenario.side(side).setup
    if not ogre or not setup or [given.type for given in setup.given] != ["CP"]:
        return None
    if not Goals(view, ogre.side).is_prize(Unit("", side, "CP")):
        return None
    return draft_setup(view, side, StrongTaste(view, ogre, rng))


def _turn(plan: State, side: str, rng: random.Random) -> list[str] | None:
    """Return the orders for a whole turn, or None to leave the turn to the plain player.

    The plain player takes a turn that has already begun, and one so late that the game may be a stand-off.
    """
    usual = all(unit.activity == Activity() and not unit.riding for unit in plan.force(side))
    if plan.phase != "movement" or plan.turn >= LATE or not usual or not (siege := siege_of(plan)):
        return None
    if side == siege.ogre.side:
        return attack_orders(siege, rng) if can_move(plan, siege.ogre) else None
    return (
        defense_orders(siege, side, rng) if siege.ogre.hex and all(u.hex for u in plan.force(side)) else None
    )
