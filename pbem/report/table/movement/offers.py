"""The moves that the table offers."""

from collections.abc import Callable

from pbem.game.units import Unit
from pbem.report.table.answers import Offer, Pick
from pbem.report.table.draft import Draft

PICKS: dict[str, Callable[[Draft, Pick], Offer]] = {}


def can_move(draft: Draft, unit: Unit) -> bool:
    """Return whether the unit can still move, or enter the map, in the draft's phase."""
    return False


def has_second_moves(draft: Draft) -> bool:
    """Return whether any unit could move in the second movement phase, if the draft went on to it."""
    return False


def moves_of(draft: Draft, units: list[Unit]) -> Offer:
    """Return where these units can go together. They share a hex, or are all waiting to enter."""
    return Offer()
