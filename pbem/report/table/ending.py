"""Ending the turn at the table, after asking about whatever the player may have overlooked."""

from pbem.report.table.answers import Choice, Offer, Pick
from pbem.report.table.draft import Draft


def way_on(draft: Draft) -> Choice:
    """Return the button that leads on from the draft's phase."""
    return Choice("End turn", pick=("end",))


def ending(draft: Draft, pick: Pick) -> Offer:
    """Answer that button."""
    return Offer(now=Choice("End turn", add=() if draft.lines else ("pass",), sends="turn"))
