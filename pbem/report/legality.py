"""Trying orders against the rules, so that a page offers only legal ones."""

from pbem.game.state import State
from pbem.game.trains import REAR, halves
from pbem.game.units import Unit
from pbem.orders.model import Order, Pause, Sheet
from pbem.orders.sheet import read_sheet
from pbem.rules.engine.play import Play
from pbem.rules.sheet import play_sheet


def paused(*lines: str) -> Sheet:
    return read_sheet("\n".join((*lines, "pause")))


def checked_on(play: Play, *lines: str) -> Play:
    """Carry a check on through these lines, without ending the turn. Any problems are in the result."""
    return _checked(play, paused(*lines))


def _checked(play: Play, sheet: Sheet) -> Play:
    play.problems += sheet.problems
    play_sheet(play, sheet, plays=True)
    return play


def tried(view: State, side: str, *lines: str) -> Play | None:
    """Check these order lines, without rolling dice or ending the turn.

    Return the resulting `Play`, or None if the lines are refused.
    """
    play = checked_on(Play(view, side, None), *lines)
    return None if play.problems else play


def tried_order(view: State, side: str, order: Order) -> Play | None:
    """Do as `tried` does, for an order that need not be read first."""
    play = _checked(Play(view, side, None), Sheet((order, Pause(line=order.line + 1, text="pause"))))
    return None if play.problems else play


def with_unit(view: State, unit: Unit) -> State:
    """Return a copy of the view in which `unit` replaces the unit with the same id."""
    supposed = view.copy()
    supposed.put(unit)
    return supposed


def name_in_fire(view: State, unit: Unit) -> str:
    """Return the unit's name in a fire order, which has to say which half of a train it means."""
    front = not unit.id.endswith(REAR) and len(halves(view, unit)) == 2
    return f"{unit.id} front" if front else unit.id
