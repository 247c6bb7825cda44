"""The interface through which the rules roll dice, and two simple sources of dice."""

from collections.abc import Iterable
from random import Random
from typing import Protocol

from pbem.errors import InputError
from pbem.text import counted

SHUFFLE = 256
"""The number of sides of the secret die that shuffles face-down counters.

A shuffle is not a roll of the game, so it uses up none of the rolls in a `GivenDice`.
"""


class Dice(Protocol):
    """A source of dice for one sheet."""

    def roll(self, sides: int = 6) -> int:
        """Roll the next public die, and return a number from 1 to `sides`."""

    def secret(self, sides: int = 6) -> int:
        """Roll the next secret die. The players are not even told that it was rolled."""


class GivenDice:
    """Dice that are read from a list chosen beforehand. Secret dice come from the same list."""

    def __init__(self, rolls: Iterable[int]) -> None:
        self._rolls = list(rolls)
        self.used = 0

    def roll(self, sides: int = 6) -> int:
        if self.used == len(self._rolls):
            need = f"more than {counted(self.used, 'die', 'dice')}" if self.used else "at least one"
            raise InputError(f"Too few dice: these orders need {need}.")
        self.used += 1
        return self._rolls[self.used - 1]

    def secret(self, sides: int = 6) -> int:
        return 1 if sides == SHUFFLE else self.roll(sides)


class RandomDice:
    """Pseudo-random dice that nobody can verify, for practice and self-play."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.used = 0

    def roll(self, sides: int = 6) -> int:
        self.used += 1
        return self._rng.randint(1, sides)

    def secret(self, sides: int = 6) -> int:
        return self._rng.randint(1, sides) if sides == SHUFFLE else self.roll(sides)
