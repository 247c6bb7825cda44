"""The set-up at the table."""

from pbem.report.table.answers import Choice, Offer, Pick
from pbem.report.table.draft import Draft


def set_up(draft: Draft, pick: Pick) -> tuple[Offer, Choice]:
    """Answer any pick while the reader sets up. Return also the button that finishes the set-up."""
    return Offer(), Choice("Finish", sends="turn")
