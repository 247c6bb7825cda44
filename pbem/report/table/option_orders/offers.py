"""Standing orders, and the orders that only an option or a scenario allows."""

from collections.abc import Callable

from pbem.game.units import Unit
from pbem.report.table.answers import Offer, Pick
from pbem.report.table.draft import Draft

PICKS: dict[str, Callable[[Draft, Pick], Offer]] = {}


def orders_for(draft: Draft, units: list[Unit]) -> Offer:
    """Return the buttons that the game's options give these units now."""
    return Offer()


def orders_for_side(draft: Draft) -> Offer:
    """Return the buttons for orders that name no unit, such as a ceasefire."""
    return Offer()
