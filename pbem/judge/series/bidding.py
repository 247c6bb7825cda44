"""Bidding for the defense: whoever will hold it with the fewest armor units gets it, with that many."""

from collections.abc import Sequence

from pbem.errors import InputError
from pbem.game.loading.apply_options import with_handicap
from pbem.game.scenario.model import Scenario


def settle_bids(
    scenario: Scenario, bids: Sequence[tuple[str, float]]
) -> tuple[Scenario, list[tuple[str, str]]]:
    """Return the scenario with the lower bid as the defender's armor, and each side's address.

    Each of the two `bids` is an address and a number of armor units.
    """
    defenders = [
        side for side in scenario.sides if side.setup and side.setup.armor and not side.setup.reserve
    ]
    if len(scenario.sides) != 2 or len(defenders) != 1:
        raise InputError(
            "Bidding needs a scenario of two sides, in which one sets up a defense with armor units."
        )
    if len(bids) != 2:
        raise InputError("Give two bids, one for each player, as --bid ann@example.org=10.")
    (low_bidder, low), (other, high) = sorted(bids, key=lambda bid: bid[1])
    if low == high:
        raise InputError(f"Both players bid {low:g}. Ask them to bid again.")
    defender = defenders[0]
    attacker = next(side for side in scenario.sides if side is not defender)
    assert defender.setup
    scenario = with_handicap(scenario, defender.name, low - defender.setup.armor)
    return scenario, [(defender.name, low_bidder), (attacker.name, other)]
