"""The attacks that the table offers."""

from collections.abc import Callable

from pbem.board.hexes import Hex
from pbem.game.units import Unit
from pbem.report.table.answers import Offer, Pick
from pbem.report.table.draft import Draft

PICKS: dict[str, Callable[[Draft, Pick], Offer]] = {}


def open_fire(draft: Draft) -> tuple[set[str], Offer]:
    """Return the units that have a shot, and an offer that marks their targets and leads to the first."""
    return set(), Offer()


def attacks_by(draft: Draft, units: list[Unit]) -> Offer:
    """Return the targets of these units, and their buttons for missiles and for fire at the ground."""
    return Offer()


def attack_on(draft: Draft, hex: Hex) -> Offer:
    """Return the panel for attacking the enemy in a hex, with its title; or else only buttons and reasons."""
    return Offer()
