"""Where the enemy can reach and fire in its next turn."""

from pbem.report.table.answers import Offer, Pick
from pbem.report.table.draft import Draft


def danger(draft: Draft, pick: Pick) -> Offer:
    """Answer ("danger",) for all the enemy, or ("danger", UNIT) for one unit."""
    return Offer()
