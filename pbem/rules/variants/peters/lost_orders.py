"""Lost orders: a unit that loses its orders can neither move nor fire for one turn."""

from collections.abc import Callable

from pbem.game.markers import words_at
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.engine.names import able_to
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.turn.sequence import before_victory_check
from pbem.rules.variants.peters.marking import mark, places_of, unmark

NO_ORDERS = "no orders"


def lose_orders(play: Play, unit: Unit) -> None:
    """Stop the unit from acting for the rest of this turn if it is its side's, or else in its side's next."""
    turn = play.state.turn if unit.side == play.side else damage.next_turn(play, unit.side)
    mark(play, NO_ORDERS, unit.id, f"turn {turn}")


@able_to.modify("peters-size")
def _able_to(rule: Callable[[Play, Unit, str], Unit], play: Play, unit: Unit, verb: str) -> Unit:
    unit = rule(play, unit, verb)
    if when := words_at(play.state, NO_ORDERS, unit.id):
        raise Illegal(None, f"{unit.id} has lost its orders for {when[0]}, and cannot {verb}.")
    return unit


@before_victory_check.modify("peters-size")
def _wind_up(rule: Callable[[Play], None], play: Play) -> None:
    rule(play)
    for unit_id in places_of(play.state, NO_ORDERS):
        unit = play.state.units.get(unit_id)  # A moderator may have removed it.
        if not unit or unit.side == play.side:
            unmark(play, NO_ORDERS, unit_id)
