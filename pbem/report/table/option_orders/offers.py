"""Standing orders, and the orders that only an option or a scenario allows."""

from collections.abc import Callable

from pbem.game.units import Unit
from pbem.report.table.answers import Choices, Offer, Pick
from pbem.report.table.draft import Draft
from pbem.report.table.option_orders import ceasefire, ordering, standing

PICKS: dict[str, Callable[[Draft, Pick], Offer]] = {
    standing.STANDING: standing.standing_picked,
    ordering.OPTION: ordering.option_picked,
    ceasefire.CEASEFIRE: ceasefire.ceasefire_picked,
}


def orders_for(draft: Draft, units: list[Unit]) -> Offer:
    """Return the buttons that the game's options give these units now."""
    buttons = tuple(ordering.buttons_for(draft, units))
    return Offer(blocks=[Choices(buttons, layout="strip")] if buttons else [])


def orders_for_side(draft: Draft) -> Offer:
    """Return the buttons for orders that name no unit, such as a ceasefire."""
    buttons = tuple(ceasefire.ceasefire_button(draft))
    return Offer(blocks=[Choices(buttons)] if buttons else [])
