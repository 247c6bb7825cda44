"""Asking the rules what an order would do, for the pad to offer only those that are legal."""

from pbem.game.state import State
from pbem.game.trains import REAR, halves
from pbem.game.units import Unit
from pbem.orders.sheet import read_sheet
from pbem.rules.engine.play import Play
from pbem.rules.sheet import play_sheet


def tried(view: State, side: str, *lines: str) -> Play | None:
    """The check of these lines, stopped short of the turn's end. None if it refuses them."""
    play, sheet = Play(view, side, None), read_sheet("\n".join((*lines, "pause")))
    play_sheet(play, sheet, plays=True)
    return None if sheet.problems or play.problems else play


def with_unit(view: State, unit: Unit) -> State:
    """The view, were the unit so."""
    supposed = view.copy()
    supposed.put(unit)
    return supposed


def name_in_fire(view: State, unit: Unit) -> str:
    """A fire order has to say which half of a train it means."""
    front = not unit.id.endswith(REAR) and len(halves(view, unit)) == 2
    return f"{unit.id} front" if front else unit.id
