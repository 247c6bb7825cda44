"""Who meets whom in a round robin."""

from collections.abc import Sequence
from typing import NamedTuple


class Round(NamedTuple):
    """One round of a tournament: the pairs who meet, and the player who sits out, if any."""

    pairs: list[tuple[str, str]]
    bye: str | None


def round_robin(names: Sequence[str]) -> list[Round]:
    """Return rounds in which every player meets every other once.

    This is the circle method: the first seat stays and the others rotate. With an odd number of players the
    first seat is empty, and whoever faces it has the bye.
    """
    seats: list[str | None] = [None] * (len(names) % 2)
    seats += names
    rounds = []
    for _ in seats[1:]:
        facing = [(seats[at], seats[-1 - at]) for at in range(len(seats) // 2)]
        bye = next((other for one, other in facing if one is None), None)
        rounds.append(Round([(one, other) for one, other in facing if one and other], bye))
        seats.insert(1, seats.pop())
    return rounds
